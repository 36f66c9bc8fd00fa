/** Calls, and the many ways to construct a type. */
import type { Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct } from "../../../read/syntax/syntax.ts";
import { lastName, THIS } from "../../../read/tables.ts";
import { nameIn } from "./declarators.ts";
import { lastWord } from "./names.ts";
import { nameOfDefinition } from "./scopes.ts";
import { argumentsOf, callAround, parameterListOf, parametersIn } from "./signatures.ts";

const CAST = /^(?:static|dynamic|const|reinterpret)_cast$/;
const FACTORY = /^(?:make_(?:unique|shared|optional)|MakeUnique|MakeShared)$/;
const CLASS_NAMES = ["type_identifier", "qualified_identifier", "template_type", "dependent_type"];

/** The type that `static_cast<T>(…)` or `int(…)` converts to. */
export function castType(call: Node): Node | undefined {
  const callee = call.get("function");
  if (callee.is("primitive_type")) return callee;
  return callee.is("template_function") && CAST.test(callee.textOf("name"))
    ? callee.field("arguments")?.part()
    : undefined;
}

export const call: Construct = {
  when: (node) => node.field("function") !== undefined && castType(node) === undefined,
  isCall: true,
  read(reader, node) {
    let callee = node.get("function");
    while (callee.is("parenthesized_expression", "pointer_expression")) callee = required(callee.part());
    const name = lastWord(callee.field("field") ?? callee);
    reader.call(node, name, reader.expression(callee), reader.all(argumentsOf(node)));
  },
};

/** A call of the type that `typeIn` finds, if that may be a class. */
function construction(typeIn: (node: Node) => Node | undefined): Construct {
  return {
    when: (node) => typeIn(node)?.is(...CLASS_NAMES) ?? false,
    isCall: true,
    read(reader, node) {
      const type = required(typeIn(node));
      reader.call(node, lastWord(type), ["new", reader.expression(type)], reader.all(argumentsOf(node)));
    },
  };
}

/** `new T(…)` and `T{…}`. */
export const creation = construction((node) => {
  const type = node.field("type");
  // The star of `new T*[n]` is masked.
  const afterType = node.text.slice((type?.end ?? node.end) - node.start);
  return /^\s*\*/.test(afterType) ? undefined : type;
});

/** `T name(…)` and `T name{…}`. */
export const initialisation = construction((node) => {
  const isDirect = !node.has("=") && node.field("declarator")?.is("identifier", "qualified_identifier");
  return isDirect ? node.holder.field("type") : undefined;
});

/** The list of a field `T name{…}`. */
export const fieldInitialisation = construction(({ holder }) => {
  const isDirect =
    holder.is("field_declaration") && !holder.has("=") && holder.field("declarator")?.is("field_identifier");
  return isDirect ? holder.field("type") : undefined;
});

/** The template arguments of `make_unique<T>(…)`, which is a call of `T` too. */
export const factoryCall = construction((node) => {
  const isFactory = FACTORY.test(node.holder.textOf("name")) && callAround(node) !== undefined;
  return isFactory && !node.part()?.field("declarator") ? node.part()?.field("type") : undefined;
});

/** `name(…)` before a constructor's body constructs a base, or else sets a field. */
export const memberInitialiser: Construct = {
  isCall: true,
  read(reader, node) {
    const name = required(node.part());
    const callee: Expression = ["new", reader.expression(name)];
    if (namesType(reader, node, name)) reader.call(node, lastWord(name), callee, reader.all(argumentsOf(node)));
    else reader.use(name, "write", [".", THIS, name.text]);
  },
};

/**
 * Whether `name(…)` before a constructor's body names a base and not a field. Outside of the class its bases cannot be
 * seen, so a capitalised name is taken for one.
 */
function namesType(reader: Reader, initialiser: Node, name: Node): boolean {
  if (!name.is("field_identifier")) return true;
  const { definition, target } = reader.innermost;
  if (definition !== undefined && nameOfDefinition(reader, definition) === name.text) return true;
  const parameters = parametersIn(parameterListOf(initialiser.holder.holder));
  if (parameters.some((each) => nameIn(each.field("declarator"))?.text === name.text)) return false;
  if (target !== undefined) return /^[A-Z].*[^_]$/.test(name.text);
  const { bases = [] } = reader.rowAt(reader.open.at(-2) ?? 0);
  return bases.some((base) => lastName(base) === name.text);
}
