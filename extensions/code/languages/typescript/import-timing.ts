/** Which imports the compiler erases, and which run later than their module loads. */
import type { ImportOptions } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import { unquoted } from "./expressions.ts";
import { HIDDEN_TYPE } from "./simplify.ts";

const TYPE: ImportOptions = { timing: "type" };
const LAZY: ImportOptions = { timing: "lazy" };

/** Nothing inside these is left once a file is compiled. */
const ERASED = new Set([
  "type_annotation",
  "type_arguments",
  "type_parameters",
  "type_query",
  "type_alias_declaration",
  "type_predicate_annotation",
  "interface_declaration",
  "implements_clause",
  "ambient_declaration",
  "nested_type_identifier",
  "type_identifier",
]);
const NAMES = new Set(["identifier", "type_identifier", "shorthand_property_identifier"]);
const FUNCTIONS = [
  "function_declaration",
  "generator_function_declaration",
  "function_expression",
  "generator_function",
  "arrow_function",
  "method_definition",
];

/** How a file uses a name. One that is exported again, or kept for a decorator, is `either`: that depends on what it is. */
type Role = "type" | "either" | "value";

const rolesByFile = new WeakMap<Node, Record<Role, Set<string>>>();

export function optionsOfImport(statement: Node): ImportOptions | undefined {
  if (statement.has("type", "typeof") || isErased(statement)) return TYPE;
  const bindings = bindingsOf(statement);
  const unmarked = bindings.filter(({ isType }) => !isType);
  if (unmarked.length === 0) return bindings.length > 0 ? TYPE : undefined;

  const { type, either, value } = rolesAround(statement);
  if (unmarked.some(({ local }) => value.has(local))) return undefined;
  const undecided = unmarked.filter(({ local }) => either.has(local));
  if (undecided.length > 0) return { names: undecided.map(({ original }) => original) };
  // JavaScript keeps an import that nothing uses, and only a use as a type shows that this is not JavaScript.
  return unmarked.some(({ local }) => type.has(local)) ? TYPE : undefined;
}

/** The import options of an `export … from`. */
export function optionsOfExport(statement: Node): ImportOptions | undefined {
  const isMarked = statement.has("type") || statement.text.startsWith(`export ${HIDDEN_TYPE}`);
  if (isMarked || isErased(statement)) return TYPE;
  const entries = statement.part("export_clause")?.parts ?? [];
  if (entries.length === 0) return undefined;
  const names = entries.filter((entry) => !entry.has("type")).map((entry) => unquoted(entry.field("name")));
  return names.length > 0 ? { names } : TYPE;
}

/** The import options of a call of `require` or `import`, or of a test runner's mock. */
export function optionsOfCall(call: Node): ImportOptions | undefined {
  if (isErased(call)) return TYPE;
  if (call.textOf("function") !== "require") return LAZY;
  return ancestorsOf(call).some((node) => node.is(...FUNCTIONS) && !isCalledAtOnce(node)) ? LAZY : undefined;
}

function ancestorsOf({ parent }: Node): Node[] {
  const ancestors: Node[] = [];
  for (let node = parent; node; node = node.parent) ancestors.push(node);
  return ancestors;
}

function isErased(node: Node): boolean {
  return ancestorsOf(node).some(({ type }) => ERASED.has(type));
}

function isCalledAtOnce(callee: Node): boolean {
  return callee.holder.is("parenthesized_expression") ? isCalledAtOnce(callee.holder) : callee.fieldName === "function";
}

function bindingsOf(statement: Node): { local: string; original: string; isType?: boolean }[] {
  const clauses = statement.part("import_clause")?.parts ?? [statement.part("import_require_clause") ?? []].flat();
  return clauses.flatMap((clause) => {
    if (clause.is("identifier")) return [{ local: clause.text, original: "default" }];
    if (!clause.is("named_imports")) return [{ local: clause.part()?.text ?? "", original: "*" }];
    return clause.parts.map((entry) => {
      const original = unquoted(entry.field("name"));
      return { local: entry.textOf("alias") || original, original, isType: entry.has("type") };
    });
  });
}

/** It goes by spelling alone, so a local that hides an imported type makes the import count as a value's. */
function rolesAround(statement: Node): Record<Role, Set<string>> {
  const root = ancestorsOf(statement).at(-1) ?? statement;
  const known = rolesByFile.get(root);
  if (known) return known;
  const roles = { type: new Set<string>(), either: new Set<string>(), value: new Set<string>() };
  const pending: [Node, Role][] = [[root, "value"]];
  for (const [node, outer] of pending) {
    const role = roleOf(node, outer);
    if (NAMES.has(node.type)) roles[role].add(node.text);
    if (node.type === "import_statement") continue;
    for (const child of node.children) if (child.isNamed) pending.push([child, role]);
  }
  rolesByFile.set(root, roles);
  return roles;
}

function roleOf(node: Node, outer: Role): Role {
  if (outer === "either") return node.is("type_arguments", "object_type", "function_type") ? "type" : outer;
  if (outer === "type") return outer;
  if (ERASED.has(node.type)) return node.type === "type_annotation" && isDecorated(node.holder) ? "either" : "type";
  if (node.type !== "export_specifier") return outer;
  return node.has("type") || node.holder.holder.has("type") ? "type" : "either";
}

/** A decorator's metadata holds the classes that a member's signature names, which is how dependencies are injected. */
function isDecorated(node: Node): boolean {
  if (node.has("decorator")) return true;
  if (node.parent?.is("formal_parameters")) return isDecorated(node.holder.holder);
  if (!node.is("method_definition")) return false;
  if (node.textOf("name") !== "constructor") return node.previous?.is("decorator") ?? false;
  const declaration = node.holder.holder;
  return declaration.has("decorator") || declaration.holder.has("decorator");
}
