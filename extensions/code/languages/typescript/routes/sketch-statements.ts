/** The sketch of the statements that give a JavaScript name its value. */
import type { Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { unquoted } from "../expressions.ts";

export const statements: SketchSyntax["terms"] = {
  variable_declarator(sketcher, node) {
    const value = sketcher.of(node, "value");
    const type = sketcher.of(node, "type");
    const target = node.get("name");
    bindPattern(sketcher, target, type === null ? value : ["or", value, ["typed", type]], node);
    return null;
  },
  assignment_expression(sketcher, node) {
    const value = sketcher.of(node, "right");
    assign(sketcher, node.get("left"), value, node);
    return value;
  },
  augmented_assignment_expression(sketcher, node) {
    const target = node.get("left");
    const value = sketcher.of(node, "right");
    const operator = node.has("+=") ? "+" : "or";
    if (target.is("identifier")) sketcher.bind(target.text, [operator, target.text, value], node);
    return null;
  },
  return_statement(sketcher, node) {
    if (node.part()) sketcher.returns(sketcher.term(node.part()));
    return null;
  },
  for_in_statement(sketcher, node) {
    const items = sketcher.of(node, "right");
    const over = node.textOf("operator") === "of" ? items : keysOf(sketcher, node.get("right"), items);
    return loop(sketcher, node, node.get("left"), over);
  },
  for_statement(sketcher, node) {
    const counter = node.field("initializer")?.part("variable_declarator");
    const bound = node.field("condition")?.field("right");
    const isOverIndexes = counter?.textOf("value") === "0" && bound?.textOf("property") === "length";
    if (isOverIndexes) {
      const indexes = keysOf(sketcher, bound, sketcher.of(bound, "object"));
      return loop(sketcher, node, counter.get("name"), indexes);
    }
    sketcher.all(node.parts);
    return null;
  },
  /** A counter does not keep its first value. */
  update_expression(sketcher, node) {
    const target = node.get("argument");
    if (target.is("identifier")) sketcher.bind(target.text, null, node);
    return null;
  },
  import_statement: readImport,
  export_statement: readExport,
};

function loop(sketcher: Sketcher, node: Node, variable: Node, over: Term): Term {
  return sketcher.open("loop", node, undefined, (block) => {
    block.over = over;
    block.parameters = [["#0"]];
    bindPattern(sketcher, variable, "#0", variable);
    sketcher.of(node, "body");
  });
}

function keysOf(sketcher: Sketcher, node: Node, whole: Term): Term {
  return sketcher.call(node, node, [".", "Object", "keys"], [whole]);
}

export function bindPattern(sketcher: Sketcher, pattern: Node, value: Term, statement: Node): void {
  const bind = (inner: Node | undefined, item: Term): void => inner && bindPattern(sketcher, inner, item, statement);
  if (pattern.is("identifier", "shorthand_property_identifier_pattern")) {
    sketcher.bind(pattern.text, value, statement);
  } else if (pattern.is("assignment_pattern", "object_assignment_pattern")) {
    bind(pattern.field("left"), ["or", value, sketcher.of(pattern, "right")]);
  } else if (pattern.is("array_pattern")) {
    for (const [index, item] of pattern.parts.entries()) bind(item, [".", value, String(index)]);
  } else if (pattern.is("object_pattern")) {
    for (const entry of pattern.parts) {
      const key = unquoted(entry.field("key") ?? entry.field("left") ?? entry);
      if (entry.is("rest_pattern")) bind(entry.part(), value);
      else bind(entry.field("value") ?? entry, [".", value, key]);
    }
  }
}

function assign(sketcher: Sketcher, target: Node, value: Term, node: Node): void {
  if (target.text === "module.exports") sketcher.bind(".export=", value, node);
  else if (!target.is("member_expression")) bindPattern(sketcher, target, value, node);
  else if (["this", "exports", "module.exports"].includes(target.textOf("object"))) {
    sketcher.bind(`.${target.textOf("property")}`, value, node);
  }
}

function readImport(sketcher: Sketcher, node: Node): Term {
  const legacy = node.part("import_require_clause");
  const module: Term = ["import", unquoted((legacy ?? node).field("source"))];
  if (legacy) sketcher.bind(legacy.part()?.text ?? "", ["or", [".", module, "export="], module], node);
  for (const clause of node.part("import_clause")?.parts ?? []) {
    if (clause.is("identifier")) sketcher.bind(clause.text, [".", module, "default"], node);
    else if (clause.is("namespace_import")) sketcher.bind(clause.part()?.text ?? "", module, node);
    else {
      for (const entry of clause.parts) {
        const original = unquoted(entry.field("name"));
        sketcher.bind(entry.textOf("alias") || original, [".", module, original], node);
      }
    }
  }
  return null;
}

function readExport(sketcher: Sketcher, node: Node): Term {
  const source = node.field("source");
  const module: Term = source ? ["import", unquoted(source)] : null;
  const clause = node.part("export_clause");
  const declaration = node.field("declaration");
  if (clause) {
    for (const entry of clause.parts) {
      const original = unquoted(entry.field("name"));
      const exported = unquoted(entry.field("alias")) || original;
      sketcher.bind(`.${exported}`, module ? [".", module, original] : original, node);
    }
  } else if (module) {
    sketcher.bind(`.${node.part("namespace_export")?.part()?.text ?? "*"}`, module, node);
  } else if (declaration) {
    const { bindings } = sketcher.block;
    const before = bindings.length;
    sketcher.term(declaration);
    // One position later, so that the export sees the name which it exports.
    for (const [name] of bindings.slice(before)) {
      bindings.push([node.has("default") ? ".default" : `.${name}`, name, node.end + 1]);
    }
  } else {
    sketcher.bind(node.has("=") ? ".export=" : ".default", sketcher.term(node.field("value") ?? node.part()), node);
  }
  return null;
}
