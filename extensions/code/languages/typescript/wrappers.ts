/** Calls whose result stands for a component: `memo(Page)`, `withRouter(Page)`, `lazy(() => import("./page"))`. */
import type { Node } from "../../read/syntax/node.ts";
import { importedBy } from "./expressions.ts";

const WRAPPER = /^(memo|forwardRef|observer)$/;
/** By convention these wrap a component, but only a capital on their argument shows that they do. */
const HIGHER_ORDER = /^(with[A-Z]\w*|connect|inject)$/;
const LOADER = /lazy|dynamic|loadable|AsyncComponent/i;

/** The innermost thing that a call wraps; the node itself if it is no such call. */
export function unwrapped(node: Node): Node {
  const wrapped = node.is("call_expression") ? node.field("arguments") : undefined;
  const argument = wrapped?.is("arguments") ? wrapped.part() : undefined;
  if (!argument) return node;
  const callee = node.get("function");
  if (WRAPPER.test(calledName(node))) return unwrapped(argument);
  // `connect(select)(Page)`.
  const maker = callee.is("call_expression") ? callee : node;
  if (!HIGHER_ORDER.test(calledName(maker))) return node;
  const inner = unwrapped(argument);
  return inner.is("identifier") && /^[A-Z][a-z]/.test(inner.text) ? inner : node;
}

/** The name in `name(…)` and `module.name(…)`. */
function calledName(call: Node): string {
  const callee = call.get("function");
  if (callee.is("identifier")) return callee.text;
  return callee.field("object")?.is("identifier") ? callee.textOf("property") : "";
}

export interface LazyImport {
  /** The call of `import`. */
  call: Node;
  specifier: string;
  exported: string;
}

/** What a call such as `lazy(() => import("./page"))` loads: the default export, or the one that a `then` picks. */
export function lazyImport(node: Node | undefined): LazyImport | undefined {
  const loader = node?.is("call_expression") ? node.field("arguments")?.part() : undefined;
  if (!node || !loader?.is("arrow_function") || !LOADER.test(calledName(node))) return undefined;
  const body = resultOf(loader);
  const isChained = body?.field("function")?.textOf("property") === "then";
  const call = isChained ? body?.get("function").get("object") : body;
  const specifier = importedBy(call);
  const exported = isChained ? pickedExport(body?.field("arguments")?.part()) : "default";
  return call && specifier !== undefined && exported ? { call, specifier, exported } : undefined;
}

/** The `Page` of `(module) => module.Page` and of `(module) => ({ default: module.Page })`. */
function pickedExport(callback: Node | undefined): string | undefined {
  const result = callback && resultOf(callback);
  return (result?.part("pair")?.field("value") ?? result)?.field("property")?.text;
}

function resultOf(arrow: Node): Node | undefined {
  let body = arrow.field("body");
  while (body?.is("statement_block", "return_statement", "await_expression", "parenthesized_expression")) {
    body = body.parts.at(-1);
  }
  return body;
}
