/** Imports and exports, of ES modules and of CommonJS. */
import type { BindingKind, Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { lastName } from "../../read/tables.ts";
import { unquoted, wholeExport } from "./expressions.ts";
import { optionsOfExport, optionsOfImport } from "./import-timing.ts";
import { unwrapped } from "./wrappers.ts";

const DEFINING = ["arrow_function", "function_expression", "generator_function", "class"];

export function readImport(reader: Reader, node: Node): void {
  const legacy = node.part("import_require_clause");
  const module = reader.imported(unquoted((legacy ?? node).field("source")), optionsOfImport(node));
  if (legacy) alias(reader, legacy.part()?.text ?? "", wholeExport(module), node);
  for (const clause of node.part("import_clause")?.parts ?? []) {
    if (clause.is("identifier")) {
      alias(reader, clause.text, [".", module, "default"], node);
    } else if (clause.is("namespace_import")) {
      reader.bind(clause.part()?.text ?? "", "alias", module, node);
    } else {
      for (const entry of clause.parts) {
        const original = unquoted(entry.field("name"));
        const local = entry.textOf("alias") || original;
        alias(reader, local, [".", module, original], node);
        reader.use(entry.get("name"), "import", original === "default" ? local : [".", module, original]);
      }
    }
  }
}

/** Exported declarations are left to `declare`. */
export function readExport(reader: Reader, node: Node): void {
  const source = node.field("source");
  const module = source && reader.imported(unquoted(source), optionsOfExport(node));
  const clause = node.part("export_clause");
  if (clause) {
    for (const entry of clause.parts) {
      const original = unquoted(entry.field("name"));
      const exported = unquoted(entry.field("alias")) || original;
      const value: Expression = module ? [".", module, original] : original;
      alias(reader, `.${exported}`, value, node);
      reader.use(entry.get("name"), "export", value);
    }
  } else if (module) {
    reader.bind(`.${node.part("namespace_export")?.part()?.text ?? "*"}`, "alias", module, node);
  } else if (node.has("=")) {
    exportWhole(reader, required(node.part()), node);
  } else if (node.field("value")) {
    exportDefault(reader, node.get("value"), node);
  }
}

/** `module.exports = value`. */
export function exportWhole(reader: Reader, given: Node, node: Node): void {
  const definition = exportDefault(reader, given, node);
  reader.bind(".export=", "alias", reader.expression(given), node, { scope: 0, definition });
  reader.bind(".*", "alias", reader.expression(given), node, { scope: 0 });
}

/** Returns the definition that it makes, where the value has no name. */
export function exportDefault(reader: Reader, given: Node, node: Node): number | undefined {
  const value = reader.expression(given);
  let exported = unwrapped(given);
  while (exported.is("parenthesized_expression", "as_expression", "satisfies_expression")) {
    exported = unwrapped(required(exported.part()));
  }
  const ownName = exported.is(...DEFINING) ? exported.field("name") : undefined;
  if (ownName) reader.rename(ownName.text, "default");
  let definition: number | undefined;
  if (!ownName && exported.is(...DEFINING)) {
    definition = reader.define(node, "default", exported.is("class") ? "class" : "function", exported.field("body"));
    reader.rowOf(exported).definition = definition;
  }
  noteAlias(reader, "default", value);
  reader.bind(".default", "alias", value, node, {
    scope: reader.innermost.kind === "module" ? reader.scope : 0,
    after: node.start,
    definition,
  });
  return definition;
}

/** Binds what `node` declares, and exports it if its statement says so. */
export function declare(
  reader: Reader,
  name: string,
  kind: BindingKind,
  value: Expression,
  node: Node,
  definition: number | undefined,
): void {
  const statement = node.is("variable_declarator") ? node.holder : node;
  let { holder } = statement;
  let isExported = false;
  for (; holder.is("export_statement", "ambient_declaration", "expression_statement"); holder = holder.holder) {
    if (!holder.is("export_statement")) continue;
    isExported = true;
    alias(reader, holder.has("default") ? ".default" : `.${name}`, name, holder);
  }
  // Everything in `declare namespace` is exported.
  const isInNamespace = !reader.isTopLevel && reader.innermost.kind === "module";
  if (isInNamespace && !isExported) alias(reader, `.${name}`, name, statement);
  const isHoisted = statement.is("variable_declaration");
  const block = reader.block(holder.is("switch_case") ? holder.holder : holder, { confined: !isHoisted });
  reader.bind(name, kind, value, node, { definition, block });
}

function alias(reader: Reader, name: string, value: Expression, node: Node): void {
  noteAlias(reader, name.replace(/^\./, ""), value);
  reader.bind(name, "alias", value, node, { after: node.start });
}

/** Says that `name` is another name for what `value` names, so that the linker looks for it too. */
export function noteAlias(reader: Reader, name: string, value: Expression): void {
  const specifier = defaultImportIn(value);
  if (specifier !== undefined) reader.renameImport(specifier, "default", name);
  else if (lastName(value)) reader.rename(lastName(value), name);
}

/** The specifier, if the value is a module's default export or all that `require` gives. */
function defaultImportIn(value: Expression): string | undefined {
  if (!Array.isArray(value)) return undefined;
  const [operator, operand, member] = value;
  if (operator === "import") return operand;
  if (operator === "|") return defaultImportIn(value.at(-1) as Expression);
  const isDefault = operator === "await" || (operator === "." && member === "default");
  return isDefault ? defaultImportIn(operand) : undefined;
}
