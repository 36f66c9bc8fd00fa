/** The methods that a macro makes of a symbol: attributes, delegations, and Rails' associations, scopes and columns. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct } from "../../../read/syntax/syntax.ts";
import { compactLine, memberChain } from "../../../read/tables.ts";
import { INFERRED, memberKey, RELATION, ROOT } from "../keys.ts";
import { contextAt, type SelfObject } from "./context.ts";
import { camelize, singular } from "./inflections.ts";
import { defineMethod } from "./methods.ts";
import {
  callAround,
  classMakerOf,
  isBlock,
  isFirstArgument,
  isOnSelf,
  literalTextOf,
  methodOf,
  optionOf,
  positionalArguments,
} from "./nodes.ts";

const ATTRIBUTE = /^attr(?:_reader|_writer|_accessor)?$/;
const CLASS_ATTRIBUTE = /^(?:class_attribute|(?:thread_)?[cm]attr_(?:reader|writer|accessor))$/;
const ASSOCIATION = /^(?:belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
const NO_COLUMN = /^(?:index|references|belongs_to|foreign_key|\w+_constraint)$/;

const callOf = (symbol: Node): Node => symbol.holder.holder;

function macroOf(symbol: Node): string {
  const call = callAround(symbol);
  return call && isOnSelf(call) && literalTextOf(symbol) ? methodOf(call) : "";
}

/** Defines the method that a macro makes of a symbol. The symbol stands for the method's text and opens its scope. */
function generate(
  reader: Reader,
  symbol: Node,
  holder: string,
  result: Expression,
  name = literalTextOf(symbol),
): number {
  const scope = reader.scopeOf(symbol);
  const signature = compactLine(`${methodOf(callOf(symbol))} ${symbol.text}`);
  reader.bind("return", "value", result, symbol, { scope });
  return defineMethod(reader, symbol, { holder, name, value: ["scope", scope], written: symbol, signature });
}

/** Defines a setter or a predicate for the same symbol. The symbol's scope stays the getter's, if there is one. */
function generateAnother(reader: Reader, symbol: Node, holder: string, suffix: "=" | "?"): number {
  const { definition } = reader.rowOf(symbol);
  const another = generate(reader, symbol, holder, ["|"], literalTextOf(symbol) + suffix);
  if (definition !== undefined) reader.rowOf(symbol).definition = definition;
  return another;
}

function readAttribute(reader: Reader, symbol: Node): void {
  const macro = macroOf(symbol);
  const { holder, value } = contextAt(reader, symbol).instance;
  const variable = `@${literalTextOf(symbol)}`;
  if (macro !== "attr_writer") {
    generate(reader, symbol, holder, [".", value, variable]);
    reader.use(symbol, "key", [".", value, variable]);
  }
  if (macro === "attr" || macro === "attr_reader") return;
  generateAnother(reader, symbol, holder, "=");
  // Anyone may now store anything there.
  reader.bind(memberKey(holder, variable), "value", null, symbol);
}

/** `class_attribute` and the like define their methods on both the class and its instances. */
function readClassAttribute(reader: Reader, symbol: Node): void {
  const { instance, singleton } = contextAt(reader, symbol);
  const share = (name: string, definition: number): void =>
    reader.bind(memberKey(instance.holder, name), "both", null, symbol, { definition });
  const macro = macroOf(symbol);
  if (!macro.endsWith("writer")) share(literalTextOf(symbol), generate(reader, symbol, singleton.holder, null));
  if (!macro.endsWith("reader"))
    share(`${literalTextOf(symbol)}=`, generateAnother(reader, symbol, singleton.holder, "="));
}

/** An anonymous structure has a scope to hold its members only if it has a block. */
function isStructMember(symbol: Node): boolean {
  const call = callAround(symbol);
  if (!call || !symbol.is("simple_symbol") || !/^(?:Struct|Data)/.test(classMakerOf(call) ?? "")) return false;
  const isNamed = call.holder.is("superclass") || call.holder.field("left")?.is("constant");
  return isNamed || call.has("block", "do_block");
}

function readStructMember(reader: Reader, symbol: Node): void {
  const { holder } = contextAt(reader, symbol).instance;
  generate(reader, symbol, holder, null);
  if (classMakerOf(callOf(symbol)) === "Struct.new") generateAnother(reader, symbol, holder, "=");
}

function readAssociation(reader: Reader, symbol: Node): void {
  const call = callOf(symbol);
  const { holder } = contextAt(reader, symbol).instance;
  const isMany = macroOf(symbol).endsWith("many");
  const word = literalTextOf(optionOf(call, "source") ?? symbol);
  const named = optionOf(call, "class_name") ?? optionOf(call, "source_type");
  const path = named ? literalTextOf(named) : camelize(isMany ? singular(word) : word);
  const model = path.startsWith("::")
    ? memberChain(path.split("::").slice(1), ROOT)
    : memberChain(path.split("::"), INFERRED);
  const result: Expression = isMany ? [".", model, RELATION] : ["new", model];
  generate(reader, symbol, holder, path && !optionOf(call, "polymorphic") ? result : null);
  generateAnother(reader, symbol, holder, "=");
}

/** A query scope's result depends on the model that it is called on, so the linker supplies it. */
function readScope(reader: Reader, symbol: Node): void {
  generate(reader, symbol, contextAt(reader, symbol).singleton.holder, ["|"]);
}

/**
 * For a column's name in `schema.rb`, its table. Columns are defined as methods, so that a call of one is not guessed
 * to reach another method of that name.
 */
function tableOf(column: Node): string {
  const call = callAround(column);
  if (!call || !column.is("string") || !isFirstArgument(column) || NO_COLUMN.test(methodOf(call))) return "";
  const block = call.parent?.parent;
  if (!block || !isBlock(block) || methodOf(block.parent) !== "create_table" || !literalTextOf(column)) return "";
  // A migration shows only what a table once had.
  const isInSchema = methodOf(block.holder.parent?.parent?.parent) === "define";
  return isInSchema ? literalTextOf(positionalArguments(block.holder)[0]) : "";
}

function readColumn(reader: Reader, column: Node): void {
  const model = camelize(singular(tableOf(column)));
  generate(reader, column, model, null);
  generateAnother(reader, column, model, "=");
  if (methodOf(callOf(column)) === "boolean") generateAnother(reader, column, model, "?");
}

function isDelegated(symbol: Node): boolean {
  const macro = macroOf(symbol);
  if (macro === "delegate") return optionOf(callOf(symbol), "to") !== undefined;
  if (/^def_(?:instance_)?delegators$/.test(macro)) return !isFirstArgument(symbol);
  return /^def_(?:instance_)?delegator$/.test(macro) && positionalArguments(callOf(symbol))[1] === symbol;
}

/** `delegate :name, to: :user` defines a `name` that calls `user.name`. */
function readDelegated(reader: Reader, symbol: Node): void {
  const call = callOf(symbol);
  const { instance } = contextAt(reader, symbol);
  const [first, , alias] = positionalArguments(call);
  const target = optionOf(call, "to") ?? first;
  const prefix = optionOf(call, "prefix");
  const prefixWord = literalTextOf(prefix?.is("true") ? target : prefix);
  const renamed = macroOf(symbol).endsWith("delegator") ? literalTextOf(alias) : "";
  const name = renamed || [prefixWord, literalTextOf(symbol)].filter(Boolean).join("_");
  reader.call(symbol, symbol, [".", delegateOf(reader, target, instance), literalTextOf(symbol)], []);
  generate(reader, symbol, instance.holder, reader.resultOf(symbol), name);
}

function delegateOf(reader: Reader, target: Node | undefined, instance: SelfObject): Expression {
  const word = literalTextOf(target);
  if (word.startsWith("@")) return [".", instance.value, word];
  return word ? reader.resultOf(target) : reader.expression(target);
}

const isFirstOf = (macro: RegExp) => (symbol: Node) => macro.test(macroOf(symbol)) && isFirstArgument(symbol);
/** The `scope` of a routes file has no lambda. */
const isScope = (symbol: Node): boolean =>
  isFirstOf(/^scope$/)(symbol) && positionalArguments(callOf(symbol)).length === 2;

export const generatedMethods: Construct[] = [
  { when: (symbol) => ATTRIBUTE.test(macroOf(symbol)), opens: "function", read: readAttribute },
  { when: (symbol) => CLASS_ATTRIBUTE.test(macroOf(symbol)), opens: "function", read: readClassAttribute },
  { when: isStructMember, opens: "function", read: readStructMember },
  { when: isFirstOf(ASSOCIATION), opens: "function", read: readAssociation },
  { when: isScope, opens: "function", read: readScope },
  { when: (column) => tableOf(column) !== "", opens: "function", read: readColumn },
  { when: isDelegated, opens: "function", isCall: true, read: readDelegated },
];
