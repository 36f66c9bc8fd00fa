/** What a method takes and what a call passes. */
import type { ArgumentShape, ParameterShape } from "../../../read/signatures.ts";
import type { Node } from "../../../read/syntax/node.ts";
import { matcherAfter } from "./assertions.ts";
import { isTarget } from "./locals.ts";
import { literalTextOf } from "./nodes.ts";
import { isSent } from "./symbols.ts";

export function takes(node: Node): ParameterShape | undefined {
  if (!node.is("method", "singleton_method")) return undefined;
  const parameters = node.partsOf("parameters");
  const count = (...types: string[]): number => parameters.filter((each) => each.is(...types)).length;
  const least = count("identifier", "destructured_parameter");
  const most = count("splat_parameter", "forward_parameter") > 0 ? -1 : least + count("optional_parameter");
  const keywords = parameters.filter((each) => each.is("keyword_parameter"));
  const takesAny = count("hash_splat_parameter", "forward_parameter") > 0;
  if (keywords.length === 0 && !takesAny) return { least, most, gathersKeywords: true };
  const namesOf = (hasDefault: boolean): string[] =>
    keywords.filter((each) => Boolean(each.field("value")) === hasDefault).map((each) => each.textOf("name"));
  return { least, most, required: namesOf(false), optional: namesOf(true), ...(takesAny ? { anyKeyword: true } : {}) };
}

export function passes(node: Node): ArgumentShape {
  const matcher = matcherAfter(node);
  if (matcher) return passes(matcher);
  if (node.is("identifier", "hash_key_symbol")) return 0;
  if (node.is("call")) return isTarget(node) ? 1 : passed(node.partsOf("arguments"));
  if (node.holder.is("block_argument")) return 0;
  // A bare `super`, a callback and a delegation pass what they were given.
  return isSent(node) ? passed(node.holder.parts.slice(1)) : null;
}

function passed(args: Node[]): ArgumentShape {
  if (args.some((each) => each.is("splat_argument", "hash_splat_argument", "forward_argument"))) return null;
  const count = args.filter((each) => !each.is("pair", "block_argument", "heredoc_body")).length;
  const keywords = args.filter((each) => each.is("pair")).map((pair) => literalTextOf(pair.field("key")));
  if (keywords.includes("")) return null;
  return keywords.length > 0 ? [count, ...keywords] : count;
}
