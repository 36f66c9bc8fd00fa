/**
 * The grammar reads C++ without macros. Those of other files cannot be expanded, since facts depend on one file alone,
 * so the grammar is given the source with its directives and its odd macros masked.
 */
import type { Grammar, Tree } from "../../../read/syntax/grammar.ts";
import { chooseBranches } from "./conditionals.ts";
import { maskDeclarations } from "./declarations.ts";
import { maskKeywordsUsedAsNames } from "./keywords.ts";
import { Mask } from "./mask.ts";
import { ExtraNodes } from "./nodes.ts";
import { withoutObjectiveC } from "./objective-c.ts";
import type { Region } from "./regions.ts";
import { maskCode, maskEnumerators } from "./statements.ts";
import { type Directive, nested, type Token, tokenize } from "./tokens.ts";
import { maskUnsupported } from "./unsupported.ts";

export function parse(grammar: Grammar, source: string): Tree {
  const mask = new Mask(source);
  const { code: chosen, directives } = chooseBranches(tokenize(source), mask);
  const { code, firstDropped } = withoutObjectiveC(chosen, mask);
  maskKeywordsUsedAsNames(code, mask);
  maskUnsupported(code, mask);
  maskMacros(nested(code), mask);
  const tree = grammar.parse(mask.text, source);

  const extra = new ExtraNodes(source);
  for (const [at, directive] of directives.entries()) {
    if (!isIncludeGuard(directive, directives[at - 1])) extra.addDirective(directive);
  }
  for (const tokens of mask.unparsed) extra.addNames(tokens);
  const nodes = [extra.root, ...tree.nodes, ...extra.all].sort((a, b) => a.start - b.start);
  const droppedLine = firstDropped === undefined ? undefined : source.slice(0, firstDropped).split("\n").length;
  return { ...tree, nodes, errorLine: tree.errorLine ?? droppedLine };
}

function isIncludeGuard({ name, tokens }: Directive, previous: Directive | undefined): boolean {
  const [macro, value] = tokens;
  return name === "define" && !value && previous?.name === "ifndef" && previous.tokens[0]?.text === macro?.text;
}

function maskMacros(file: Token[], mask: Mask): void {
  const pending: Region[] = [{ holds: "declarations", tokens: file, owner: "" }];
  for (const region of pending) {
    for (const inner of maskRegion(region, mask)) pending.push(inner);
  }
}

/** Returns the regions inside it. */
function maskRegion(region: Region, mask: Mask): Region[] {
  switch (region.holds) {
    case "declarations":
      return maskDeclarations(region.tokens, region.owner, mask);
    case "code":
      return maskCode(region.tokens, mask);
    case "enumerators":
      maskEnumerators(region.tokens, mask);
      return [];
  }
}
