/** `use` and `extern crate`. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { conditionOf } from "./attributes.ts";
import { pathMember, rootName } from "./paths.ts";

interface UseDeclaration {
  path: Node[];
  /** The name after `as`, or `*`. */
  alias?: string;
}

export function readUse(reader: Reader, node: Node): void {
  const kind = node.has("visibility_modifier") ? "export" : "import";
  // The entries of a list share the segments before it.
  const seen = new Set<Node>();
  for (const { path, alias } of usesIn(node.get("argument"), [])) {
    const segments = path.length > 1 && path.at(-1)?.is("self") ? path.slice(0, -1) : path;
    const name = required(segments.at(-1)).text;
    reader.imported(segments.map(({ text }) => text).join("::"));
    if (alias && alias !== "*") reader.rename(name, alias);
    let value: Expression = null;
    for (const segment of segments) {
      value = value === null ? rootName(reader, segment) : pathMember(value, segment.text);
      if (!seen.has(segment)) reader.use(segment, kind, value);
      seen.add(segment);
    }
    reader.bind(alias ?? name, "alias", alias === "*" ? ["is", value] : value, node, { block: conditionOf(node) });
  }
}

/** `pub extern crate a as b;`, with which a facade passes a whole crate on. */
export function readExternCrate(reader: Reader, node: Node): void {
  const name = node.textOf("name");
  if (name === "self") return;
  reader.bind(node.textOf("alias") || name, "alias", reader.imported(name), node, { block: conditionOf(node) });
}

function usesIn(node: Node, prefix: Node[]): UseDeclaration[] {
  switch (node.type) {
    case "use_list":
      return node.parts.flatMap((entry) => usesIn(entry, prefix));
    case "scoped_use_list":
      return usesIn(node.get("list"), [...prefix, ...segmentsOf(node.field("path"))]);
    case "use_as_clause":
      return [{ path: [...prefix, ...segmentsOf(node.field("path"))], alias: node.textOf("alias") }];
    case "use_wildcard":
      return [{ path: [...prefix, ...segmentsOf(node.part())], alias: "*" }];
    default:
      return [{ path: [...prefix, ...segmentsOf(node)] }];
  }
}

function segmentsOf(path: Node | undefined): Node[] {
  if (!path) return [];
  return path.is("scoped_identifier") ? [...segmentsOf(path.field("path")), path.get("name")] : [path];
}
