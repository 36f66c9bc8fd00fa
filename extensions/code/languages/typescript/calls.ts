/** Calls, and the modules that some of them load. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { importedBy, unquoted } from "./expressions.ts";
import { optionsOfCall } from "./import-timing.ts";
import { lazyImport } from "./wrappers.ts";

const MOCKING = /^(jest|vi)\.(mock|doMock|unmock|requireActual|importActual)$/;

/** A test runner fails on a mock of a module that is not there. */
function mockedBy(call: Node): string | undefined {
  const callee = call.field("function");
  const isMock = callee?.is("member_expression") && MOCKING.test(callee.text);
  const specifier = isMock ? call.field("arguments")?.part() : undefined;
  return specifier?.is("string") ? unquoted(specifier) : undefined;
}

export function readCall(reader: Reader, node: Node): void {
  let callee = node.field("function") ?? node.get("constructor");
  // The grammar takes `await f<T>()` and `!f<T>()` for calls of `await f` and `!f`.
  while (callee.is("await_expression", "unary_expression")) callee = required(callee.part());
  const specifier = importedBy(node) ?? mockedBy(node);
  if (specifier !== undefined) reader.imported(specifier, optionsOfCall(node));
  const loaded = lazyImport(node);
  if (loaded) reader.use(loaded.call, "import", reader.expression(node));

  let target: Expression = reader.expression(callee);
  if (callee.is("super")) target = [".", target, "constructor"];
  const typeArguments = reader.each(node.field("type_arguments"));
  if (typeArguments.length > 0) target = ["<>", target, ...typeArguments];
  if (node.is("new_expression")) target = ["new", target];
  // A tagged template has its text in place of arguments.
  const given = node.field("arguments");
  reader.call(node, callee, target, given?.is("arguments") ? reader.each(given) : []);
}
