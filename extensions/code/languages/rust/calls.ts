/** Rust's calls, and the type that is wanted of one, which may be all that tells whose function it calls. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { inside } from "./paths.ts";
import { wantedAt } from "./vocabulary.ts";

/** A macro is told from a function as a construction is. */
export function readCall(reader: Reader, node: Node): void {
  const callee = node.field("function") ?? node.get("macro");
  const name = callee.field("function") ?? callee;
  const written = reader.expression(callee);
  reader.call(node, name, node.field("macro") ? ["new", written] : written, reader.each(node.field("arguments")));
  const mayNameTrait = name.is("scoped_identifier") && /(?:^|::)\p{Lu}\w*::\p{Ll}\w*$/u.test(name.text);
  const wanted = mayNameTrait ? wantedOf(reader, node) : null;
  if (wanted !== null) reader.bind(wantedAt(name.end - 1), "value", wanted, node);
}

function wantedOf(reader: Reader, node: Node): Expression {
  const { holder, fieldName } = node;
  switch (holder.type) {
    case "let_declaration":
      return holder.field("type") ? ["is", reader.of(holder, "type")] : null;
    case "field_initializer":
      return inside(reader.of(holder.holder.holder, "name"), holder.textOf("field"));
    case "base_field_initializer":
      return reader.expression(holder.holder.holder);
    case "function_item":
      return ["is", reader.of(holder, "return_type")];
    case "return_expression":
      return reader.innermost.kind === "function" ? ["is", reader.innermost.returns ?? null] : null;
    case "arguments":
      return wantedArgument(reader, node);
    case "block":
      return holder.parts.at(-1) === node ? wantedOf(reader, holder) : null;
    case "expression_statement":
      return holder.has(";") ? null : wantedOf(reader, holder);
    case "match_arm":
      return wantedOf(reader, holder.holder.holder);
    case "if_expression":
    case "else_clause":
      return fieldName === "condition" ? null : wantedOf(reader, holder);
    default:
      return null;
  }
}

function wantedArgument(reader: Reader, argument: Node): Expression {
  const call = argument.holder.holder;
  switch (call.textOf("function")) {
    case "Ok":
    case "Some":
      return ["unwrap", wantedOf(reader, call)];
    case "Err":
      return ["item", wantedOf(reader, call), 1];
    default:
      return reader.expectedArgument(argument) ?? null;
  }
}
