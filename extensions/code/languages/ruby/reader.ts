/** What Ruby's nodes mean. */
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import { assertedPredicate, expectedPredicate } from "./reading/assertions.ts";
import { blocks, lambda, readYield } from "./reading/blocks.ts";
import { isUpdatedAttribute, readBareCall, readCall, readSuper, readUpdatedAttribute } from "./reading/calls.ts";
import { contextAt } from "./reading/context.ts";
import { expressions } from "./reading/expressions.ts";
import { generatedMethods } from "./reading/generated.ts";
import { findVariables, isParameter, isTarget, isValue, isVariable } from "./reading/locals.ts";
import { readAlias, readMethod } from "./reading/methods.ts";
import { readAnonymousClass, readModule, readSingletonClass } from "./reading/modules.ts";
import { classMakerOf, isConstant } from "./reading/nodes.ts";
import { passes, takes } from "./reading/signatures.ts";
import { methodSymbols } from "./reading/symbols.ts";
import { readConstant, readField, readVariable } from "./reading/variables.ts";

const namesClass = (node: Node): boolean =>
  node.is("assignment") && isConstant(node.field("left")) && classMakerOf(node.field("right")) !== undefined;

function isAnonymousClass(call: Node): boolean {
  const maker = classMakerOf(call);
  const hasMembers = maker === "Class.new" || (maker !== undefined && call.has("block", "do_block"));
  return hasMembers && !namesClass(call.holder) && !call.holder.is("superclass");
}

function readReturn(reader: Reader, node: Node): void {
  const { method } = contextAt(reader, node);
  const [first, more] = node.part()?.parts ?? [];
  if (!method || !first) return;
  reader.bind("return", "value", more ? null : reader.expression(first), node, { scope: method.scope });
}

const words: Construct[] = [
  { when: (word) => isParameter(word) || isTarget(word), read: readVariable },
  { when: (word) => isValue(word) && !isVariable(word), isCall: true, read: readBareCall },
  { when: isUpdatedAttribute, isCall: true, read: readUpdatedAttribute },
  expectedPredicate,
];
const symbols = [...generatedMethods, ...methodSymbols, assertedPredicate];

export const syntax: Syntax = {
  constructs: {
    class: { opens: "class", read: readModule },
    module: { opens: "class", read: readModule },
    assignment: { when: namesClass, opens: "class", read: readModule },
    singleton_class: { opens: "closure", read: readSingletonClass },
    method: { opens: "function", read: readMethod },
    singleton_method: { opens: "function", read: readMethod },
    alias: { read: (reader, node) => readAlias(reader, node, node.get("name"), node.get("alias")) },
    block: blocks,
    do_block: blocks,
    lambda,
    call: [
      { when: isAnonymousClass, opens: "class", read: readAnonymousClass },
      { isCall: true, read: readCall },
    ],
    super: { when: (node) => node.fieldName !== "method", isCall: true, read: readSuper },
    identifier: words,
    hash_key_symbol: words,
    simple_symbol: symbols,
    bare_symbol: methodSymbols,
    delimited_symbol: symbols,
    string: symbols,
    constant: { read: readConstant },
    scope_resolution: { read: readConstant },
    instance_variable: { read: readField },
    class_variable: { read: readField },
    return: { read: readReturn },
    yield: { opens: "closure", read: readYield },
  },
  expressions,
  signatures: { takes, passes },
  parse(grammar, source) {
    const tree = grammar.parse(source);
    findVariables(tree.nodes);
    return tree;
  },
};
