/** Says why a name found nothing, and what would. */
import { isField } from "../../code/link/model.ts";
import { definitionRow, titledList } from "../layout.ts";
import { scopeOf, whyAbsent } from "../live/gaps.ts";
import { searchLeftOut } from "../live/left-out.ts";
import { displayPath, type View } from "../live/view.ts";
import { findMentions, mentionLines } from "../mentions.ts";
import { nearNames } from "./near.ts";
import type { NameResolution } from "./resolve.ts";
import { plainName } from "./syntax.ts";

const MAX_NEAR = 8;
const MAX_LEFT_OUT = 3;

function searchedFiles(view: View, paths: readonly string[] = []): string {
  const [first] = paths;
  if (first === undefined) return scopeOf(view);
  return paths.length === 1 ? displayPath(view, first) : "those files";
}

export async function explainMiss(
  view: View,
  miss: NameResolution & { kind: "miss" | "unanswerable" },
): Promise<string[]> {
  if (miss.kind === "unanswerable") return [miss.reason, ...(miss.details ?? [])];
  const { graph, signal } = view;
  const word = plainName(miss.symbol);
  const scope = searchedFiles(view, miss.paths);
  const similar = (await nearNames(word, graph.names(), signal)).flatMap((name) => graph.named(name));
  // Fields are many, so they come last unless a member was asked for.
  const near = miss.symbol === word ? similar.toSorted((a, b) => Number(isField(a)) - Number(isField(b))) : similar;
  const lines = [
    `No definition of ${miss.symbol} in ${scope}.`,
    ...titledList("Near matches", view.generated.last(near), MAX_NEAR, (each) => definitionRow(view, each)),
  ];
  if (graph.named(word).length > 0) return lines;

  const leftOut = await searchLeftOut(view, word);
  return [
    ...lines,
    ...titledList("Left out of the graph", leftOut, MAX_LEFT_OUT, ({ path, line }) => {
      return `${displayPath(view, path)}:${line} is in ${whyAbsent(view, path)}`;
    }),
    ...mentionLines(view, word, await findMentions(view, word), MAX_NEAR),
  ];
}
