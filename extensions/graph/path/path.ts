/** `graph_path`: the shortest chain of calls between two names, else of calls and references, or where it breaks. */
import type { Definition } from "../../code/link/model.ts";
import { plural } from "../../text.ts";
import type { Requests } from "../declarations.ts";
import { isType, membersOf } from "../kinds.ts";
import { formatDefinition, siteRow, type ToolAnswer } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import type { View } from "../live/view.ts";
import { explainMiss } from "../names/miss.ts";
import { resolveNameOrRoute } from "../names/routes.ts";
import { routeAsDefinition } from "../routes/definitions.ts";
import { deadEndLines } from "./dead-ends.ts";
import { search } from "./search.ts";
import type { PathStep } from "./steps.ts";

export async function answerPath(view: View, { from, to }: Requests["path"]): Promise<ToolAnswer> {
  const starts = await endpointOf(view, from);
  const goals = await endpointOf(view, to);
  const misses = [...starts.miss, ...goals.miss];
  if (misses.length > 0) return { lines: misses };

  // Each search may follow more than the last: calls alone, then HTTP requests, then references.
  let linked = await search(view, starts.all, goals.all);
  const requests = !linked.chain && (await view.graph.routes()).routes.length > 0;
  if (requests) linked = await search(view, starts.all, goals.all, { requests });
  if (!linked.chain) linked = await search(view, starts.all, goals.all, { requests, references: true });
  if (linked.chain) {
    return {
      lines: [
        ...starts.remarks,
        ...goals.remarks,
        `${from} reaches ${to} in ${lengthOf(linked.chain)}:`,
        ...chainLines(view, linked.chain),
      ],
      subjects: [],
    };
  }
  const limit = linked.isComplete ? `in ${scopeOf(view)}` : "as far as the search went before it met its limit";
  const lines = [`No linked call chain from ${from} to ${to} ${limit}.`];
  const guessed = await search(view, starts.all, goals.all, { requests, references: true, linked: linked.reached });
  if (guessed.chain) {
    lines.push(
      'It may break at the "may call" of this one, where only the name matches:',
      ...chainLines(view, guessed.chain),
    );
  }
  const reverse = await search(view, goals.all, starts.all, { requests });
  if (reverse.chain) lines.push("There is one the other way:", ...chainLines(view, reverse.chain));
  return { lines: [...lines, ...(await deadEndLines(view, { from, to }, linked, goals.all))] };
}

/** For instance "2 calls, 1 HTTP request and 1 reference". */
function lengthOf(chain: PathStep[]): string {
  const countOf = (wanted: PathStep["how"]): number => chain.filter(({ how }) => how === wanted).length;
  const calls = countOf("calls");
  const requests = countOf("sends a request");
  const references = countOf("uses the name");
  const counts: string[] = [];
  if (calls > 0) counts.push(plural(calls, "call"));
  if (requests > 0) counts.push(plural(requests, "HTTP request"));
  if (references > 0) counts.push(`${plural(references, "reference")} (a name that is used, not called)`);
  const last = counts.pop() ?? "0 calls";
  return counts.length > 0 ? `${counts.join(", ")} and ${last}` : last;
}

/** One end of a path. */
interface Endpoint {
  /** The definitions that its name stands for. A type or a file stands for all that it holds. */
  all: Definition[];
  /** For a name that was not found, the lines that say why. */
  miss: string[];
  remarks: string[];
}

async function endpointOf(view: View, name: string): Promise<Endpoint> {
  const { graph } = view;
  const found = await resolveNameOrRoute(view, name);
  if (found.kind === "routes")
    return { all: found.routes.map((route) => routeAsDefinition(route)), miss: [], remarks: found.remarks };
  if (found.kind === "files") return { all: found.paths.flatMap((path) => graph.inFile(path)), miss: [], remarks: [] };
  if (found.kind !== "definitions") return { all: [], miss: await explainMiss(view, found), remarks: [] };
  const members = found.definitions.filter(isType).flatMap((type) => membersOf(view.graph, type));
  return { all: [...found.definitions, ...members], miss: [], remarks: [] };
}

function chainLines(view: View, chain: PathStep[]): string[] {
  return chain.flatMap(({ from, to, how, site, remark }, at) => [
    ...(at === 0 ? [formatDefinition(view, from)] : []),
    site ? `  ${how} at ${siteRow(view, { ...site, enclosing: undefined }, remark)}` : `  ${how}`,
    formatDefinition(view, to),
  ]);
}
