/** The sketch of Go's declarations, and of the statements that give a name its value. */
import type { Parameter, Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { EMBEDDED, RANGE, SET_FIELD } from "./intrinsics.ts";
import { ROUTER_TYPE } from "./prefilter.ts";
import { nestedScope } from "./shadowing.ts";

export const statements: SketchSyntax["terms"] = {
  import_spec(sketcher, node) {
    const path = node.textOf("path").slice(1, -1);
    const usualName = path.replace(/[/.]v\d+$/, "").replace(/^.*\//, "");
    sketcher.bind(node.textOf("name") || usualName, ["import", path], node);
    return null;
  },
  function_declaration: (sketcher, node) => define(sketcher, node.textOf("name"), functionOf(sketcher, node), node),
  /** A method may lie in any file of its package, so it is bound there as `Type.name`. */
  method_declaration(sketcher, node) {
    const type = lastNameIn(node.get("receiver").part()?.field("type"));
    return define(sketcher, `${type}.${node.textOf("name")}`, functionOf(sketcher, node), node);
  },
  func_literal: functionOf,
  type_spec(sketcher, node) {
    const isStruct = node.get("type").is("struct_type");
    return define(sketcher, node.textOf("name"), isStruct ? sketcher.of(node, "type") : null, node);
  },
  type_alias: (sketcher, node) => define(sketcher, node.textOf("name"), sketcher.of(node, "type"), node),
  struct_type: struct,
  block: nestedScope,
  expression_case: nestedScope,
  default_case: nestedScope,
  const_spec: declaration,
  var_spec: declaration,
  short_var_declaration: assignment,
  assignment_statement: assignment,
  /** A second result is nearly always an error. */
  return_statement(sketcher, node) {
    const [first = null] = sketcher.all(node.part()?.parts ?? []);
    if (first !== null) sketcher.returns(first);
    return null;
  },
  for_statement(sketcher, node) {
    const range = node.part("range_clause");
    if (!range) {
      sketcher.all(node.parts);
      return null;
    }
    const pairs = sketcher.call(range, range, RANGE, [sketcher.of(range, "right")]);
    return sketcher.open("loop", node, undefined, (block) => {
      block.over = pairs;
      block.parameters = [["#0"]];
      for (const [index, name] of range.partsOf("left").entries()) {
        sketcher.bind(name.text, [".", "#0", String(index)], name);
      }
      sketcher.of(node, "body");
    });
  },
};

function define(sketcher: Sketcher, name: string, value: Term, node: Node): Term {
  sketcher.bind(name, value, node);
  return null;
}

/** The `Server` of `*api.Server[T]`. */
function lastNameIn(type: Node | undefined): string {
  return /([\p{L}\p{N}_]+)(\[.*)?$/u.exec(type?.text ?? "")?.[1] ?? "";
}

function declaration(sketcher: Sketcher, node: Node): Term {
  const values = sketcher.all(node.partsOf("value"));
  const zero: Term = values.length === 0 && node.field("type") ? ["typed", sketcher.of(node, "type")] : null;
  for (const [index, name] of node.fields("name").entries()) sketcher.bind(name.text, values[index] ?? zero, node);
  return null;
}

function assignment(sketcher: Sketcher, node: Node): Term {
  const values = sketcher.all(node.partsOf("right"));
  for (const [index, target] of node.partsOf("left").entries()) {
    const value = values[index] ?? null;
    if (target.is("identifier")) {
      sketcher.bind(target.text, node.has("+=") ? ["+", target.text, value] : value, node);
    } else if (target.is("selector_expression") && node.has("=")) {
      sketcher.call(node, target, SET_FIELD, [sketcher.of(target, "operand"), ["text", target.textOf("field")], value]);
    }
  }
  return null;
}

function functionOf(sketcher: Sketcher, node: Node): Term {
  return sketcher.open("function", node, node.field("name"), (block) => {
    const receiver = node.field("receiver")?.part();
    if (receiver) {
      const self: Term = ["or", ["this"], ["typed", sketcher.of(receiver, "type")]];
      block.bindings.push([receiver.textOf("name"), self, node.start]);
    }
    const parameters = node.partsOf("parameters").flatMap((each) => parametersOf(sketcher, each));
    if (parameters.length > 0) block.parameters = parameters;
    const body = node.field("body");
    // A function that takes a router is read whole, because it may pass the router to anything that it calls.
    if (ROUTER_TYPE.test(node.textOf("parameters"))) block.serves = true;
    if (block.serves) sketcher.term(body);
    else if (body) sketcher.body(body);
    const result = node.field("result");
    const type = result?.is("parameter_list") ? result.part()?.field("type") : result;
    // A constructor that was not worth reading still gives some value of its type.
    if (type && !block.returns && !ROUTER_TYPE.test(type.text)) sketcher.returns(["typed", sketcher.term(type)]);
  });
}

function parametersOf(sketcher: Sketcher, node: Node): Parameter[] {
  if (node.is("variadic_parameter_declaration")) return [[`*${node.textOf("name")}`]];
  const type = sketcher.of(node, "type");
  const names = node.fields("name").map(({ text }) => text);
  return (names.length > 0 ? names : ["_"]).map((name) => [name, type]);
}

/** A field holds some value of its type, until it is seen to be given one. */
function struct(sketcher: Sketcher, node: Node): Term {
  const name = node.holder.is("type_spec") ? node.holder.field("name") : undefined;
  return sketcher.open("class", node, name, () => {
    const embedded: Term[] = [];
    for (const field of node.part()?.parts ?? []) {
      const names = field.fields("name").map(({ text }) => text);
      const typeName = lastNameIn(field.field("type"));
      if (names.length === 0) embedded.push(["text", typeName]);
      const type = field.get("type").is("struct_type") ? null : sketcher.of(field, "type");
      for (const each of names.length > 0 ? names : [typeName]) {
        sketcher.bind(`.${each}`, type === null ? null : ["typed", type], field);
      }
    }
    if (embedded.length > 0) sketcher.bind(`.${EMBEDDED}`, ["list", ...embedded], node);
  });
}
