/** A file's package, and what it imports. */
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { memberChain } from "../../../read/tables.ts";
import { FACADE } from "../../jvm/keys.ts";
import { nameOf } from "./nodes.ts";

function wordsOf(node: Node): Node[] {
  return required(node.part("qualified_identifier")).parts;
}

export function readPackage(reader: Reader, node: Node): void {
  reader.package = wordsOf(node).map(nameOf).join(".");
  reader.rowAt(0).namespace = reader.package;
}

/** The specifier is a package and then `*` or one of its top-level names, so that it leads to few files. */
export function readImport(reader: Reader, node: Node): void {
  const words = wordsOf(node);
  const names = words.map(nameOf);
  const isStar = node.has("*");
  const firstClass = names.findIndex((name) => /^\p{Lu}/u.test(name));
  const packageLength = firstClass < 0 ? names.length - Number(!isStar) : firstClass;
  const module = reader.imported([...names, "*"].slice(0, packageLength + 1).join("."));

  const name = isStar ? "*" : required(names.at(-1));
  const alias = nameOf(node.part("identifier")) || name;
  reader.rename(name, alias);
  reader.bind(alias, "alias", memberChain(names.slice(packageLength), module), node);
  for (const [index, word] of words.entries()) {
    if (index >= packageLength) reader.use(word, "import", memberChain(names.slice(packageLength, index + 1), module));
  }
}

export function readFileAnnotation(reader: Reader, node: Node): void {
  const name = /\bJvmName\("(\w+)"\)/.exec(node.text)?.[1];
  if (name) reader.bind(FACADE, "declared", name, node);
}
