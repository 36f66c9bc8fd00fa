/** A macro with a body after it defines a function, as `TEST(Suite, Name) {…}` and `TEST_CASE("name") {…}` do. */
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { compactLine, memberChain } from "../../../read/tables.ts";
import { nameOfDefinition } from "./scopes.ts";
import { parameterListOf } from "./signatures.ts";

const GOOGLE_TEST = /^(?:TYPED_|GTEST_)?TEST(?:_[FP])?$/;
/** Which argument names the class whose members the body may use. */
const FIXTURE_AT: [RegExp, number][] = [
  [/^(?:TEST_[FP]|TYPED_TEST(?:_P)?|BENCHMARK(?:_DEFINE)?_F)$/, 0],
  [/(?:TEST_CASE|SCENARIO)_(?:METHOD|FIXTURE)$/, 0],
  [/^BOOST_FIXTURE_TEST_CASE$/, 1],
];

/** A function with no return type is a macro's block, unless it is a constructor or is written in pre-standard C. */
export function isMacroBlock(reader: Reader, node: Node, name: Node): boolean {
  const { definition } = reader.innermost;
  const isConstructor = definition !== undefined && nameOfDefinition(reader, definition) === name.text;
  const hasNoType = node.is("function_definition") && !node.field("type");
  return hasNoType && name.is("identifier") && !isConstructor && /[A-Z]{2}/.test(name.text);
}

/** A test's block is named as its runner names it, and no code can call it by that name. */
export function readMacroBlock(reader: Reader, node: Node, macro: Node): void {
  const written = parameterListOf(node)?.text ?? "()";
  const args = written.slice(1, -1).split(",").map(compactLine);
  const title = /"((?:\\.|[^"\\])+)"/.exec(written)?.[1];
  let name = title ?? `${macro.text}${compactLine(written)}`;
  if (!title && GOOGLE_TEST.test(macro.text)) name = args.join(".");
  else if (/^BOOST_\w*TEST_CASE/.test(macro.text) && args[0]) name = args[0];
  reader.define(node, name, "function", node.field("body"));

  const [, at = -1] = FIXTURE_AT.find(([pattern]) => pattern.test(macro.text)) ?? [];
  const fixture = /^[\w:]+/.exec(args[at] ?? "")?.[0];
  if (!fixture) return;
  const type = memberChain(fixture.split("::").filter(Boolean));
  reader.rowOf(node).target = type;
  reader.use(macro.next ?? macro, "base", type);
}
