/**
 * The grammar misreads some everyday Kotlin, often without reporting an error. It is therefore given a masked copy in
 * which every position is kept, while the nodes take their text from the real source.
 */
import type { Grammar, Tree } from "../../../read/syntax/grammar.ts";
import {
  excessAnnotations,
  misreadAnnotations,
  namesWithin,
  onlyAnnotations,
  withoutAnnotations,
} from "./annotations.ts";
import { masked } from "./masks.ts";
import { withTypeArgumentsMasked } from "./type-arguments.ts";

/** One misreading may hide another. */
const MAX_ROUNDS = 4;

export function parse(grammar: Grammar, source: string): Tree {
  // The grammar wants a line to end after the last statement.
  let text = `${masked(source)}\n`;
  const excess = excessAnnotations(text);
  // The names in masked annotations are still uses.
  let maskedNames =
    excess.length > 0 ? namesWithin(excess, grammar.parse(onlyAnnotations(text, excess), source).nodes) : [];
  text = withoutAnnotations(text, excess);
  let tree = grammar.parse(text, source);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const annotations = misreadAnnotations(text, tree.nodes);
    const corrected = withoutAnnotations(withTypeArgumentsMasked(text, tree.nodes), annotations);
    if (corrected === text) break;
    maskedNames = maskedNames.concat(namesWithin(annotations, tree.nodes));
    text = corrected;
    tree = grammar.parse(text, source);
  }
  return { ...tree, nodes: tree.nodes.concat(maskedNames).sort((a, b) => a.start - b.start) };
}
