/** The symbols that call a method or refer to one. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct } from "../../../read/syntax/syntax.ts";
import { calleeOf } from "./calls.ts";
import { contextAt } from "./context.ts";
import { applyModifier, MODIFIERS } from "./methods.ts";
import { callAround, isFirstArgument, isOnSelf, literalTextOf, methodOf } from "./nodes.ts";

const SENDS = /^(?:send|public_send|__send__|try!?)$/;
const CALLBACK = /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate|setup|teardown)$/;
/** The callbacks that count inside a method too, because the class methods of a concern often set them. */
const RAILS_CALLBACK = /(?:before|after|around)_(?:action|validation|save|create|update|destroy|commit)$/;
/** The keywords whose symbol names a method to call, each with the macros for which it does. */
const CALLING_OPTIONS = new Map([
  ["if", /./],
  ["unless", /./],
  ["with", /^rescue_from$/],
  ["to", /^delegate$/],
]);
/** Their first argument names a method of the receiver. */
const REFLECTS = /^(?:method|public_method|respond_to\?)$/;
/** Each argument names a method of the class that they stand in. */
const MENTIONS = /^(?:helper_method|memoize|skip_(?:before|after|around)_action|undef_method|remove_method)$/;

/** The `:save` of `record.send(:save)`. */
export function isSent(symbol: Node): boolean {
  return SENDS.test(methodOf(callAround(symbol))) && isFirstArgument(symbol) && literalTextOf(symbol) !== "";
}

function readSent(reader: Reader, symbol: Node): void {
  reader.call(
    symbol,
    symbol,
    calleeOf(reader, symbol, callAround(symbol)?.field("receiver"), literalTextOf(symbol)),
    [],
  );
}

/** `&:name` */
function readBlockSymbol(reader: Reader, symbol: Node): void {
  const receiver = callAround(symbol.holder)?.field("receiver");
  reader.call(symbol, symbol, [".", ["each", reader.expression(receiver)], literalTextOf(symbol)], []);
}

/** The `:check` of `before_action :check` or of `validates :name, if: :check`. */
function isCallback(symbol: Node): boolean {
  if (!symbol.is("simple_symbol", "bare_symbol") || literalTextOf(symbol).startsWith("@")) return false;
  const argument = symbol.holder.is("array", "symbol_array") ? symbol.holder : symbol;
  const pair = argument.fieldName === "value" && argument.holder.is("pair") ? argument.holder : undefined;
  const call = callAround(pair ?? argument);
  const macro = methodOf(call);
  if (!call || !isOnSelf(call)) return false;
  if (call.parent?.parent?.is("method") && !RAILS_CALLBACK.test(macro)) return false;
  if (pair) return CALLING_OPTIONS.get(literalTextOf(pair.field("key")))?.test(macro) === true;
  return CALLBACK.test(macro) || (/^def_(?:instance_)?delegators?$/.test(macro) && isFirstArgument(symbol));
}

function onInstance(reader: Reader, symbol: Node): Expression {
  return [".", contextAt(reader, symbol).instance.value, literalTextOf(symbol)];
}

/** A class method may be called on any class, whose instance then gets the callback. */
function readCallback(reader: Reader, symbol: Node): void {
  const { method, self, singleton } = contextAt(reader, symbol);
  const isOfUnknownClass = method !== undefined && self !== singleton;
  reader.call(symbol, symbol, isOfUnknownClass ? [".", null, literalTextOf(symbol)] : onInstance(reader, symbol), []);
}

function readMention(reader: Reader, symbol: Node): void {
  const call = symbol.holder.holder;
  const macro = methodOf(call);
  const name = literalTextOf(symbol);
  applyModifier(reader, symbol, macro, name);
  const isOnReceiver = REFLECTS.test(macro) || macro === "private_class_method";
  const target = isOnReceiver ? calleeOf(reader, symbol, call.field("receiver"), name) : onInstance(reader, symbol);
  reader.useMethod(symbol, "read", target);
}

function isMention(symbol: Node): boolean {
  const call = callAround(symbol);
  const macro = methodOf(call);
  if (!call || !literalTextOf(symbol)) return false;
  return REFLECTS.test(macro)
    ? isFirstArgument(symbol)
    : isOnSelf(call) && (MODIFIERS.has(macro) || MENTIONS.test(macro));
}

export const methodSymbols: Construct[] = [
  { when: isSent, isCall: true, read: readSent },
  { when: (symbol) => symbol.holder.is("block_argument"), isCall: true, read: readBlockSymbol },
  { when: isCallback, isCall: true, read: readCallback },
  { when: isMention, read: readMention },
];
