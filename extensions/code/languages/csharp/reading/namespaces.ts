/** Namespaces and `using` directives. `linking/usings.ts` gives them their meaning. */
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { GLOBAL, USING, USING_STATIC } from "../keys.ts";

/** `A.B.C` for `global::A.B.C<T>`. */
function dottedName(path: Node): string {
  return path.text.replace(/^\w+\s*::|<[\s\S]*>|\s/g, "");
}

function readNamespace(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const outer = reader.innermost.namespace;
  const name = dottedName(node.get("name"));
  row.namespace = outer ? `${outer}.${name}` : name;
  if (node.is("file_scoped_namespace_declaration")) row.to = reader.rowAt(0).to;
}

function readUsing(reader: Reader, node: Node): void {
  const target = required(node.parts.at(-1));
  const alias = node.has("=") ? node.textOf("name") : undefined;
  const prefix = node.has("global") ? GLOBAL : "";
  const module = reader.imported(prefix + dottedName(target));
  if (alias) {
    reader.bind(prefix + alias, "alias", reader.expression(target), node);
    reader.rename(required(dottedName(target).split(".").at(-1)), alias);
  } else if (node.has("static")) {
    reader.bind(prefix + USING_STATIC, "alias", reader.expression(target), node);
  } else {
    reader.bind(prefix + USING, "alias", module, node);
  }
}

export const namespaces: Syntax["constructs"] = {
  namespace_declaration: { opens: "module", read: readNamespace },
  file_scoped_namespace_declaration: { opens: "module", read: readNamespace },
  using_directive: { read: readUsing },
};
