/** A sketch has one scope for a whole function. So a name that a nested block declares anew gets its value back after it. */
import type { Block, Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher } from "../../../read/syntax/sketcher.ts";

export function nestedScope(sketcher: Sketcher, node: Node): Term {
  const statements = node.parts.flatMap((part) => (part.is("statement_list") ? part.parts : part));
  // What a function returns is read at its end, where it must still have the inner value.
  const isFunctionBody = node.fieldName === "body" && !node.holder.is("for_statement");
  const hasCodeAfter = !isFunctionBody && !statements.at(-1)?.is("return_statement");
  const declared = hasCodeAfter ? statements.flatMap(namesDeclaredBy) : [];
  const shadowed = declared.filter((name) => isVisible(name, sketcher.block, sketcher.blocks));
  const copyOf = (name: string): string => `<${name} before ${node.start}>`;

  for (const name of shadowed) sketcher.block.bindings.push([copyOf(name), name, node.start]);
  sketcher.all(statements);
  for (const name of shadowed) sketcher.block.bindings.push([name, copyOf(name), node.end]);
  return null;
}

function namesDeclaredBy(statement: Node): string[] {
  if (statement.is("short_var_declaration")) return statement.partsOf("left").map(({ text }) => text);
  const specs = statement.is("var_declaration", "const_declaration") ? statement.parts : [];
  return specs.flatMap((spec) => spec.fields("name")).map(({ text }) => text);
}

function isVisible(name: string, block: Block | undefined, blocks: Block[]): boolean {
  if (!block) return false;
  const isOwn = [...(block.parameters ?? []), ...block.bindings].some(([each]) => each === name);
  return isOwn || isVisible(name, blocks[block.parent], blocks);
}
