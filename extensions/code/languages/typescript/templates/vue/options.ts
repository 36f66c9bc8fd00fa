/** Vue's Options API. The object of options stands for the component, whose members are those of several objects in it. */
import type { Expression } from "../../../../read/facts.ts";
import type { Node } from "../../../../read/syntax/node.ts";
import type { Reader } from "../../../../read/syntax/reader.ts";
import type { Construct } from "../../../../read/syntax/syntax.ts";
import { readPair } from "../../bindings.ts";
import { readLambda, readMethod, readSignature } from "../../definitions.ts";
import { importedBy, unquoted } from "../../expressions.ts";
import { exportDefault, noteAlias } from "../../modules.ts";
import { setPropsType } from "../component.ts";
import { TEMPLATE_SCOPE } from "../protocol.ts";
import { pascalCase } from "./names.ts";
import {
  FUNCTIONS,
  holdsMembers,
  isOption,
  isOptions,
  keyOf,
  MEMBER_FUNCTIONS,
  MEMBER_OPTIONS,
  optionsAround,
  optionsIn,
} from "./option-nodes.ts";
import { readNameList, valueOfProp } from "./props.ts";

/** Where a binding's row has its definition. */
const BINDING_DEFINITION = 6;

/** The exported value of a script whose template's names are members. */
export function readComponentExport(reader: Reader, node: Node): void {
  const given = node.field("value") ?? node.get("declaration");
  const options = optionsIn(given);
  const component: Expression = options ? reader.expression(options) : ["new", reader.expression(given)];
  reader.bind("this", "declared", component, node, { scope: TEMPLATE_SCOPE });
  if (!options) {
    if (node.field("value")) exportDefault(reader, given, node);
    return;
  }
  const definition = reader.define(node, "default", "class", options);
  reader.rowOf(options).definition = definition;
  reader.bind(".default", "alias", component, node, { definition });
}

function readOptions(reader: Reader, options: Node): void {
  const props = options.parts.find((entry) => keyOf(entry) === "props");
  if (props) setPropsType(reader, ["typeof", reader.of(props, "value")]);
  // A tag constructs the component, which takes what its template's function does.
  reader.bind(".new()", "value", ["scope", TEMPLATE_SCOPE], options, { scope: reader.scopeOf(options) });
  reader.rowOf(options).bases = options.parts.flatMap((entry) => {
    const key = keyOf(entry);
    const given = entry.field("value") ?? entry;
    if (MEMBER_OPTIONS.includes(key)) return [["typeof", reader.expression(given)]];
    if (MEMBER_FUNCTIONS.includes(key)) return [["<>", "ReturnType", ["typeof", reader.expression(given)]]];
    if (key === "mixins") return reader.each(given).flatMap(membersOfMixin);
    return key === "extends" ? membersOfMixin(reader.expression(given)) : [];
  });
}

/** A mixin is another component, or a plain object of options in a script. */
function membersOfMixin(mixin: Expression): Expression[] {
  const held = MEMBER_OPTIONS.map((key): Expression => ["typeof", [".", mixin, key]]);
  return [...held, ["<>", "ReturnType", ["typeof", [".", mixin, "data"]]], ["typeof", mixin]];
}

/** Vue binds `this` in the functions among the options, however deep they lie. */
function bindThis(reader: Reader, node: Node): void {
  const options = optionsAround(node);
  if (options) reader.bind("this", "declared", reader.expression(options), node, { scope: reader.scopeOf(node) });
}

function readOwnMethod(reader: Reader, node: Node): void {
  // A hook such as `data` or `mounted` is no member, and must not hide a prop of its name.
  if (isOptions(node.holder)) readHook(reader, node);
  else if (isOption(node.holder, ["watch"])) readWatcher(reader, node);
  else readMethod(reader, node);
  bindThis(reader, node);
}

function readHook(reader: Reader, node: Node, qualifier?: string): void {
  reader.define(node, node.get("name"), "method", node.field("body"), qualifier);
  readSignature(reader, node);
}

/** A watcher has the name of the member that it watches, so it is a use of that member and must not hide it. */
function readWatcher(reader: Reader, entry: Node): void {
  const [watched = ""] = keyOf(entry).split(".");
  reader.use(entry.field("key") ?? entry.get("name"), "key", [".", reader.expression(optionsAround(entry)), watched]);
  if (entry.is("method_definition")) readHook(reader, entry, "default.watch");
}

/** An entry of `data`, `props` and the like that is no function is a field of the component. */
function readMember(reader: Reader, pair: Node): void {
  const key = pair.get("key");
  const given = pair.get("value");
  if (given.is(...FUNCTIONS) || key.is("computed_property_name")) {
    readPair(reader, pair);
    return;
  }
  const value = isOption(pair.holder, ["props"]) ? valueOfProp(reader, given) : reader.expression(given);
  const isAlias = given.is("identifier") && !isOption(pair.holder, ["props"]);
  if (isAlias) noteAlias(reader, unquoted(key), value);
  const definition = reader.defineField(pair, key, { owner: componentAround(reader) });
  reader.bind(`.${unquoted(key)}`, isAlias ? "alias" : "value", value, key, { definition });
}

/** A local variable of `setup` has no definition, so the key in `return { count }` becomes one. */
function readReturned(reader: Reader, entry: Node): void {
  const name = entry.text;
  const setup = reader.open.at(-2);
  const local = reader.bindings.findLast(([scope, other]) => scope === setup && other === name);
  const isVariable = local !== undefined && local[BINDING_DEFINITION] < 0;
  if (!isVariable) return;
  const definition = reader.defineField(entry, entry, { owner: componentAround(reader) });
  const member = reader.bindings.findLast(([scope, other]) => scope === reader.scope && other === `.${name}`);
  if (member) member[BINDING_DEFINITION] = definition;
}

function componentAround(reader: Reader): number | undefined {
  return reader.rowAt(reader.open[1] ?? 0).definition;
}

/** `components: { "user-card": Card }` gives the template's tags their names. */
function readRegistration(reader: Reader, pair: Node): void {
  const name = pascalCase(keyOf(pair));
  const given = pair.get("value");
  if (name === given.text) return;
  const specifier = given.is("arrow_function") ? importedBy(given.field("body")) : undefined;
  const value: Expression = specifier ? [".", ["import", specifier], "default"] : reader.expression(given);
  noteAlias(reader, name, value);
  reader.bind(name, "alias", value, pair, { scope: TEMPLATE_SCOPE, after: 0 });
}

export const options = {
  object: { when: isOptions, opens: "object", read: readOptions },
  array: { when: (node) => isOption(node, MEMBER_OPTIONS), opens: "object", read: readNameList },
  method: { when: (node) => optionsAround(node) !== undefined, opens: "function", read: readOwnMethod },
  lambda: {
    when: (node) => optionsAround(node) !== undefined,
    opens: "function",
    read(reader, node) {
      readLambda(reader, node);
      bindThis(reader, node);
    },
  },
  option: { when: (pair) => isOptions(pair.holder), read() {} },
  member: { when: (pair) => holdsMembers(pair.holder), read: readMember },
  returned: { when: (entry) => holdsMembers(entry.holder), read: readReturned },
  watcher: { when: (pair) => isOption(pair.holder, ["watch"]), read: readWatcher },
  registration: { when: (pair) => isOption(pair.holder, ["components"]), read: readRegistration },
} satisfies Record<string, Construct>;
