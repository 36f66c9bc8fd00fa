/** Namespaces, imports, and what a written name means. Facts spell a namespace with dots. */
import type { Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { perFile } from "../../../read/syntax/syntax.ts";

/** The full name behind each name that the current namespace has imported. */
const importsOf = perFile(() => new Map<string, string[]>());

const segmentsOf = (written: string): string[] => written.split("\\").filter(Boolean);

const isNamespace = (node: Node): boolean => node.is("namespace_definition");

/** Whether a namespace needs a scope of its own, because it has braces or shares its file with another. */
export function isOneOfSeveral(namespace: Node): boolean {
  if (namespace.field("body")) return true;
  return namespace.holder.parts.some((each) => each !== namespace && isNamespace(each));
}

export function readFileNamespace(reader: Reader, node: Node): void {
  reader.rowAt(0).namespace = segmentsOf(node.textOf("name")).join(".");
}

/** Without braces, a namespace reaches to the next one. */
export function readNamespace(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  row.namespace = segmentsOf(node.textOf("name")).join(".");
  importsOf(reader).clear();
  if (node.field("body")) return;
  const next = node.holder.parts.find((each) => isNamespace(each) && each.start > node.start);
  row.to = next?.start ?? node.holder.end;
}

/** The innermost namespace, in which a function or a class is defined wherever it is written. */
export function namespaceScope(reader: Reader): number {
  const scope = required(reader.open.findLast((each) => reader.rowAt(each).kind === "module"));
  reader.rowAt(scope).namespace ??= "";
  return scope;
}

/** What a full name stands for. The import leads to the file of that name, if there is one. */
function fullName(reader: Reader, segments: string[]): Expression {
  return [".", reader.imported(segments.join("\\")), segments.at(-1) ?? ""];
}

export function readImport(reader: Reader, clause: Node): void {
  const written = required(clause.part());
  const group = clause.holder.is("namespace_use_group") ? clause.holder.holder.part("namespace_name") : undefined;
  const segments = [...segmentsOf(group?.text ?? ""), ...segmentsOf(written.text)];
  const name = required(segments.at(-1));
  const alias = clause.textOf("alias") || name;
  const value = fullName(reader, segments);
  importsOf(reader).set(alias, segments);
  reader.rename(name, alias);
  reader.use(written, "import", value);
  if (alias === name && segments.length === 1 && seesGlobalsAnyway(reader, clause)) return;
  reader.bind(alias, "alias", value, clause, { scope: namespaceScope(reader) });
}

/** Formatters add and drop `use function strlen`, which changes nothing. Only a class needs it, and only in a namespace. */
function seesGlobalsAnyway(reader: Reader, clause: Node): boolean {
  const isOfClass = !clause.has("function", "const") && !clause.holder.has("function", "const");
  return !isOfClass || reader.rowAt(namespaceScope(reader)).namespace === "";
}

/** A class, a function or a constant. A name without a backslash is left to the linker. */
export function nameOf(reader: Reader, written: string): Expression {
  const namespace = reader.rowAt(namespaceScope(reader)).namespace ?? "";
  if (!written.includes("\\")) return written;
  const [first = "", ...rest] = segmentsOf(written);
  if (written.startsWith("\\")) return fullName(reader, [first, ...rest]);
  const current = namespace.split(".").filter(Boolean);
  const start = first === "namespace" ? current : (importsOf(reader).get(first) ?? [...current, first]);
  return fullName(reader, [...start, ...rest]);
}

/** `require __DIR__ . "/a.php"`, of which the last string is taken for a path from the file's folder. */
export function readInclude(reader: Reader, node: Node): void {
  const path = /["']\/?([^"'$]+\.\w+)["'][\s)]*$/.exec(node.text)?.[1];
  if (path) reader.imported(`./${path}`, reader.isInFunction ? { timing: "lazy" } : undefined);
}
