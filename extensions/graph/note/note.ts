/** After an edit that changes a signature or removes a definition, names the callers that have yet to follow. */

import type { CallSite, Definition } from "../../code/link/model.ts";
import { type FileFacts, failedToParse } from "../../code/read/facts.ts";
import { plural } from "../../text.ts";
import { waitFor } from "../../waiting.ts";
import { pathWithin } from "../../workspace/paths.ts";
import { findRemovals, lostFrom } from "../impact/removals.ts";
import { isCallable, isType, testsLast } from "../kinds.ts";
import { inline, placeOf, siteRow, textOf } from "../layout.ts";
import { realPathOf } from "../live/files.ts";
import type { LiveGraph } from "../live/live.ts";
import { readBytes } from "../live/texts.ts";
import type { View } from "../live/view.ts";
import { History, withoutLayout } from "./history.ts";

/** The promise is 300 ms. The rest is for a slice of work that is under way when the timer falls due. */
const BUDGET_MS = 250;
const MAX_LINES = 5;

interface Version {
  bytes: string;
  facts: Promise<FileFacts | undefined>;
}

interface Finding {
  what: string;
  sites: CallSite[];
}

export class Notes {
  readonly #live: LiveGraph;
  readonly #history = new History();
  readonly #underWay = new Map<string, { file: string; path: string; before: Version }>();

  constructor(live: LiveGraph) {
    this.#live = live;
  }

  /** Does not wait: the old text is in hand, and is parsed while the edit runs if it has to be. */
  beforeEdit(id: string, typed: string): void {
    const file = realPathOf(typed);
    const path = pathWithin(this.#live.scope.root, file);
    const before = path ? this.#versionOf(file, path) : undefined;
    if (path && before?.bytes) this.#underWay.set(id, { file, path, before });
  }

  async afterEdit(id: string, succeeded: boolean, closed: AbortSignal): Promise<string | undefined> {
    const edit = this.#underWay.get(id);
    this.#underWay.delete(id);
    if (!edit || !succeeded) return undefined;
    const { file, path, before } = edit;
    this.#history.record(path, before.bytes);
    const note = this.#note(path, before, this.#versionOf(file, path), closed);
    // An edit that worked must not be spoilt by a note that is late or fails. The next graph call reports any fault.
    return waitFor(note, BUDGET_MS, closed).catch(() => undefined);
  }

  /** Edits that were blocked or aborted never get a result. */
  forget(): void {
    this.#underWay.clear();
  }

  #versionOf(file: string, path: string): Version | undefined {
    const parser = this.#live.warmParser;
    if (!parser?.languageOf(path)) return undefined;
    const bytes = readBytes(file);
    const facts = parser.factsOf(new Map([[path, Buffer.from(bytes, "latin1")]])).then((found) => found.get(path));
    return { bytes, facts: facts.catch(() => undefined) };
  }

  async #note(path: string, before: Version, after: Version | undefined, signal: AbortSignal) {
    const [old, now] = await Promise.all([before.facts, after?.facts]);
    // Half-written code loses definitions that the next edit brings back.
    if (!old || !now || failedToParse(old) || failedToParse(now)) return undefined;
    if (now.syntaxErrorLine && !old.syntaxErrorLine) return undefined;
    const [was, is] = [this.#live.outline(path, old), this.#live.outline(path, now)];
    if (lostFrom(was, is).length + resigned(was, is).length === 0) return undefined;
    const lines = await this.#live.read({ signal }, async (view) =>
      noteLines(view, await this.#findings(view, path, old)),
    );
    return lines.length > 0 ? textOf(lines) : undefined;
  }

  async #findings(view: View, path: string, old: FileFacts): Promise<Finding[]> {
    const { graph, facts } = view;
    if (!facts.has(path)) return [];
    const removals = await findRemovals(view, new Map([[path, old]]));
    const findings = removals.map(({ definition, callers }) => ({
      what: `${definition.qualifiedName} is gone`,
      sites: callers,
    }));
    for (const definition of resigned(graph.outline(path, old), graph.inFile(path))) {
      const { linked, indirect } = await graph.callers(definition);
      const calls = [...linked, ...indirect.flatMap(({ via, sites }) => (isType(via) ? sites : []))];
      const key = `${path}:${definition.qualifiedName}`;
      const sites = this.#history.outdated(view, calls, key);
      this.#history.settle(key);
      findings.push({ what: `${definition.qualifiedName} has a new signature`, sites });
    }
    return findings.filter(({ sites }) => sites.length > 0);
  }
}

/** The functions that replace a signature. An overload that is only added breaks no call. */
function resigned(before: Definition[], after: Definition[]): Definition[] {
  const signed = ({ qualifiedName, signature }: Definition): string => `${qualifiedName} ${withoutLayout(signature)}`;
  const [was, is] = [new Set(before.map(signed)), new Set(after.map(signed))];
  const replaced = new Set(before.filter((each) => !is.has(signed(each))).map(({ qualifiedName }) => qualifiedName));
  return after.filter((each) => isCallable(each) && replaced.has(each.qualifiedName) && !was.has(signed(each)));
}

function noteLines(view: View, findings: Finding[]): string[] {
  const all = new Map(findings.flatMap(({ sites }) => sites).map((site) => [placeOf(view, site), site]));
  const sites = view.generated.last(testsLast([...all.values()]));
  if (sites.length === 0) return [];
  const inFull = sites.length < MAX_LINES ? sites : sites.slice(0, MAX_LINES - 2);
  const rest = sites.slice(inFull.length).map((site) => placeOf(view, site));
  const whats = findings.map(({ what }) => what);
  const where = view.narrowedBecause ? " in this folder" : "";
  return [
    `Graph: ${inline(whats, 3)}. ${plural(sites.length, "caller")}${where} not yet updated:`,
    ...inFull.map((site) => `  ${siteRow(view, site)}`),
    ...(rest.length > 0 ? [`  ${inline(rest, 5)} (graph_impact lists them)`] : []),
  ];
}
