/** The assertions of Minitest and RSpec that call a predicate of what they test. */
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct } from "../../../read/syntax/syntax.ts";
import { callAround, literalTextOf, methodOf, positionalArguments } from "./nodes.ts";

const ASSERTS_PREDICATE = /^(?:assert|assert_not|refute)_predicate$/;
const EXPECTS = /^(?:to|not_to|to_not)$/;
/** RSpec's built-in matchers, which are spelled like `be_admin` but call no predicate of that name. */
const OWN_MATCHERS =
  /^(?:be_(?:an?|nil|truthy|fals[ey]y?|within|between|(?:a_)?kind_of|(?:an_)?instance_of)|have_(?:received|attributes))$/;

function isAssertedSymbol(symbol: Node): boolean {
  const call = callAround(symbol);
  if (!call || !ASSERTS_PREDICATE.test(methodOf(call))) return false;
  return positionalArguments(call)[1] === symbol && literalTextOf(symbol) !== "";
}

function readAssertedSymbol(reader: Reader, symbol: Node): void {
  reader.call(symbol, symbol, [".", reader.expression(symbol.holder.part()), literalTextOf(symbol)], []);
}

/** `assert_predicate user, :admin?` */
export const assertedPredicate: Construct = { when: isAssertedSymbol, isCall: true, read: readAssertedSymbol };

/** The `be_admin` after the word `to`. */
export function matcherAfter(word: Node): Node | undefined {
  const isExpectation = word.fieldName === "method" && EXPECTS.test(word.text);
  return isExpectation ? word.holder.field("arguments")?.part() : undefined;
}

/** `be_admin` and `be_an_admin` ask `admin?`, and `have_role` asks `has_role?`. Empty for any other matcher. */
function predicateOf(matcher: Node | undefined): string {
  const name = matcher?.is("identifier") ? matcher.text : methodOf(matcher);
  if (OWN_MATCHERS.test(name) || matcher?.field("receiver")) return "";
  if (name.startsWith("have_")) return `${name.replace("have_", "has_")}?`;
  return name.startsWith("be_") ? `${name.replace(/^be_(?:an?_)?/, "")}?` : "";
}

function readExpectation(reader: Reader, word: Node): void {
  const expectation = word.holder.field("receiver");
  const tested = methodOf(expectation) === "expect" ? expectation?.field("arguments")?.part() : undefined;
  reader.call(word, word, [".", reader.expression(tested), predicateOf(matcherAfter(word))], []);
}

/** `expect(user).to be_admin`. The word `to` stands for the call, since the matcher is a call of its own. */
export const expectedPredicate: Construct = {
  when: (word) => predicateOf(matcherAfter(word)) !== "",
  isCall: true,
  read: readExpectation,
};
