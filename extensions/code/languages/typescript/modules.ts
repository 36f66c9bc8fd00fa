/** Imports and exports, of ES modules and of CommonJS. */
import type { BindingKind, Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { lastName } from "../../read/tables.ts";
import { unquoted, wholeExport } from "./expressions.ts";

export function readImport(reader: Reader, node: Node): void {
  const legacy = node.part("import_require_clause");
  const module = reader.imported(unquoted((legacy ?? node).field("source")));
  if (legacy) reader.bind(legacy.part()?.text ?? "", "alias", wholeExport(module), node);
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
  const module = source && reader.imported(unquoted(source));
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
    exportWhole(reader, reader.expression(node.part()), node);
  } else if (node.field("value")) {
    alias(reader, ".default", reader.of(node, "value"), node);
  }
}

/** `module.exports = value`. */
export function exportWhole(reader: Reader, value: Expression, node: Node): void {
  reader.bind(".export=", "alias", value, node, { scope: 0 });
  reader.bind(".*", "alias", value, node, { scope: 0 });
  alias(reader, ".default", value, node);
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
  const original = lastName(value);
  if (original) reader.rename(original, name.replace(/^\./, ""));
  reader.bind(name, "alias", value, node, { after: node.start });
}
