/**
 * Rust's calls. In `let a: Config = Default::default()`, only the type that is expected of the result tells which
 * function is called, so that is recorded too.
 */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { pathMember } from "./paths.ts";
import { expectedValueKey } from "./vocabulary.ts";

/** A macro's invocation is recorded with `new`, which tells it from a call of a function of the same name. */
export function readCall(reader: Reader, node: Node): void {
  const callee = node.field("function") ?? node.get("macro");
  const name = callee.field("function") ?? callee;
  const written = reader.expression(callee);
  reader.call(node, name, node.field("macro") ? ["new", written] : written, reader.each(node.field("arguments")));
  const mayNameTrait = name.is("scoped_identifier") && /(?:^|::)\p{Lu}\w*::\p{Ll}\w*$/u.test(name.text);
  const expected = mayNameTrait ? expectedValueOf(reader, node) : null;
  if (expected !== null) reader.bind(expectedValueKey(name.end - 1), "value", expected, node);
}

/** A value of the type that the surrounding code expects of this expression. Null if that is unknown. */
function expectedValueOf(reader: Reader, node: Node): Expression {
  const { holder, fieldName } = node;
  switch (holder.type) {
    case "let_declaration":
      return holder.field("type") ? ["is", reader.of(holder, "type")] : null;
    case "field_initializer":
      return pathMember(reader.of(holder.holder.holder, "name"), holder.textOf("field"));
    case "base_field_initializer":
      return reader.expression(holder.holder.holder);
    case "function_item":
      return ["is", reader.of(holder, "return_type")];
    case "return_expression":
      return reader.innermost.kind === "function" ? ["is", reader.innermost.returns ?? null] : null;
    case "arguments":
      return expectedOfArgument(reader, node);
    case "block":
      return holder.parts.at(-1) === node ? expectedValueOf(reader, holder) : null;
    case "expression_statement":
      return holder.has(";") ? null : expectedValueOf(reader, holder);
    case "match_arm":
      return expectedValueOf(reader, holder.holder.holder);
    case "if_expression":
    case "else_clause":
      return fieldName === "condition" ? null : expectedValueOf(reader, holder);
    default:
      return null;
  }
}

function expectedOfArgument(reader: Reader, argument: Node): Expression {
  const call = argument.holder.holder;
  switch (call.textOf("function")) {
    case "Ok":
    case "Some":
      return ["unwrap", expectedValueOf(reader, call)];
    case "Err":
      return ["item", expectedValueOf(reader, call), 1];
    default:
      return reader.expectedArgument(argument) ?? null;
  }
}
