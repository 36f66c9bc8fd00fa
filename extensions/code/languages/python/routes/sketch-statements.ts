/** The sketch of Python's definitions, and of the statements that give a name its value. */
import { blockOf, type Parameter, type Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { PREFIX_SETTER, VIEW_DECORATOR } from "./prefilter.ts";

/** A `parametrize` that has a URL among the names of its parameters. */
const URL_TABLE = /^[\w.]*parametrize\(\s*[[("']+[^)\]\n]{0,80}?(route|url|path|endpoint)/;

export const statements: SketchSyntax["terms"] = {
  function_definition: (sketcher, node) => define(sketcher, node, functionOf(sketcher, node)),
  lambda: functionOf,
  class_definition: (sketcher, node) => define(sketcher, node, classOf(sketcher, node)),
  /** Each decorator is called with the definition, whose name goes on meaning the definition itself. */
  decorated_definition(sketcher, node) {
    const value = sketcher.of(node, "definition");
    for (const decorator of node.parts.filter((part) => part.is("decorator"))) {
      const term = sketcher.term(decorator.part());
      const block = blockOf(value, sketcher.blocks);
      if (block && VIEW_DECORATOR.test(decorator.text)) block.annotations = [...(block.annotations ?? []), term];
      else sketcher.call(decorator, decorator, term, [value]);
    }
    return null;
  },
  assignment(sketcher, node) {
    const value = sketcher.of(node, "right");
    const type = sketcher.of(node, "type");
    assign(sketcher, node.get("left"), type === null ? value : ["or", value, ["typed", type]], node);
    callPrefixSetter(sketcher, node, value);
    return value;
  },
  augmented_assignment(sketcher, node) {
    const target = node.get("left");
    const value = sketcher.of(node, "right");
    if (target.is("identifier")) assign(sketcher, target, node.has("+=") ? ["+", target.text, value] : null, node);
    callPrefixSetter(sketcher, node, null);
    return null;
  },
  as_pattern(sketcher, node) {
    const alias = node.field("alias")?.part();
    const value = sketcher.term(node.part());
    if (alias) assign(sketcher, alias, value, node);
    return null;
  },
  return_statement: readReturn,
  yield: readReturn,
  for_statement(sketcher, node) {
    const items = sketcher.of(node, "right");
    return sketcher.open("loop", node, undefined, (block) => {
      block.over = items;
      block.parameters = [["#0"]];
      assign(sketcher, node.get("left"), "#0", node.get("left"));
      sketcher.of(node, "body");
    });
  },
  import_statement(sketcher, node) {
    for (const entry of node.fields("name")) {
      const specifier = entry.is("aliased_import") ? entry.textOf("name") : (entry.part()?.text ?? "");
      sketcher.bind(entry.textOf("alias") || specifier, ["import", specifier], node);
    }
    return null;
  },
  import_from_statement(sketcher, node) {
    const module: Term = ["import", node.textOf("module_name")];
    if (node.has("wildcard_import")) sketcher.bind("*", module, node);
    for (const entry of node.fields("name")) {
      const original = (entry.field("name") ?? entry).text;
      sketcher.bind(entry.textOf("alias") || original, [".", module, original], node);
    }
    return null;
  },
};

function readReturn(sketcher: Sketcher, node: Node): Term {
  if (node.part()) sketcher.returns(sketcher.term(node.part()));
  return null;
}

function define(sketcher: Sketcher, node: Node, value: Term): Term {
  assign(sketcher, node.get("name"), value, node);
  return value;
}

function assign(sketcher: Sketcher, target: Node, value: Term, statement: Node): void {
  // What stands in for a failed import, mostly `None`, would hide the import.
  const isFallback = value === null && isInExcept(statement);
  if (isFallback) return;
  if (target.is("identifier")) {
    sketcher.bind(sketcher.block.kind === "class" ? `.${target.text}` : target.text, value, statement);
  } else if (target.is("pattern_list", "tuple_pattern", "list_pattern")) {
    for (const [index, item] of target.parts.entries()) assign(sketcher, item, [".", value, String(index)], statement);
  } else if (target.is("attribute") && ["self", "cls"].includes(target.textOf("object"))) {
    sketcher.bind(`.${target.textOf("attribute")}`, value, statement);
  }
}

/** Rules see only calls, so `router.prefix = …` is sketched as a call of a method named `prefix=`. */
function callPrefixSetter(sketcher: Sketcher, assignment: Node, value: Term): void {
  const target = assignment.get("left");
  if (!target.is("attribute")) return;
  const setter = `${target.textOf("attribute")}=`;
  if (!PREFIX_SETTER.test(setter)) return;
  sketcher.call(assignment, target, [".", sketcher.of(target, "object"), setter], [value]);
}

function isInExcept(statement: Node): boolean {
  let node = statement.parent;
  while (node?.is("assignment", "expression_statement", "block")) node = node.parent;
  return node?.is("except_clause") ?? false;
}

function functionOf(sketcher: Sketcher, node: Node): Term {
  const around = node.holder.is("decorated_definition") ? node.holder.parts : [];
  const decorators = around.filter((part) => part.is("decorator")).map((part) => part.text);
  const hasReceiver = sketcher.block.kind === "class" && !decorators.includes("@staticmethod");
  return sketcher.open("function", node, node.field("name"), (block) => {
    const written = node.partsOf("parameters").filter((each) => !each.type.endsWith("_separator"));
    const parameters = written.map((each) => parameterOf(sketcher, each));
    const [receiver] = (hasReceiver ? parameters.shift() : undefined) ?? [];
    if (receiver !== undefined) block.bindings.push([receiver, ["this"], node.start]);
    if (parameters.length > 0) block.parameters = parameters;
    if (decorators.some((decorator) => decorator.endsWith("property"))) block.isGetter = true;
    if (node.is("lambda")) sketcher.returns(sketcher.of(node, "body"));
    else if (block.name === "__init__") sketcher.of(node, "body");
    else readBody(sketcher, node, around);
  });
}

/** A test whose URL comes from `parametrize` is a loop over its cases. */
function readBody(sketcher: Sketcher, node: Node, decorators: Node[]): void {
  const table = decorators.map((each) => each.part("call")).find((call) => call && URL_TABLE.test(call.text));
  const [names, cases] = table?.partsOf("arguments") ?? [];
  if (!names || !cases) {
    sketcher.body(node.get("body"));
    return;
  }
  const items = sketcher.term(cases);
  sketcher.open("loop", node, undefined, (block) => {
    block.over = items;
    block.parameters = [["#0"]];
    const all = names.text.match(/\w+/g) ?? [];
    for (const [index, name] of all.entries()) {
      sketcher.bind(name, all.length > 1 ? [".", "#0", String(index)] : "#0", names);
    }
    sketcher.body(node.get("body"));
  });
}

function parameterOf(sketcher: Sketcher, node: Node): Parameter {
  const name = (node.field("name") ?? (node.is("typed_parameter") ? node.part() : node))?.text ?? "";
  const type = sketcher.of(node, "type");
  const fallback = sketcher.of(node, "value");
  return type === null && fallback === null ? [name] : [name, type, fallback];
}

function classOf(sketcher: Sketcher, node: Node): Term {
  const written = node.partsOf("superclasses").filter((base) => !base.is("keyword_argument"));
  const bases = sketcher.all(written.map((base) => (base.is("subscript") ? base.get("value") : base)));
  return sketcher.open("class", node, node.field("name"), (block) => {
    if (bases.length > 0) block.bases = bases;
    sketcher.of(node, "body");
  });
}
