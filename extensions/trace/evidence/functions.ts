/** Where the functions of a script begin to run. V8 lists only those whose enclosing code has run, so we parse. */
import { type Function as FunctionNode, type Node, parse } from "acorn";
import { simple as walk } from "acorn-walk";
import type { Span } from "../debug/script-text.ts";

/** Of the functions that compilers write: a helper, and the getter behind an export. */
const HELPER_NAME = /^(__|<)/;
const EXPORT_GETTER = /^(\(\)\s*=>\s*[\w$.[\]]+|function\s*\(\)\s*\{\s*return [\w$.[\]]+;?\s*\})$/;
const LONGEST_HELPER = 200;

export interface FunctionSpan extends Span {
  /** The offset of the first code that a call runs. */
  entry: number;
}

/** None if the script is newer JavaScript than the parser knows. */
export function functionsIn(text: string, isModule: boolean): FunctionSpan[] {
  const found: FunctionSpan[] = [];
  try {
    const tree = parse(text, { ecmaVersion: "latest", sourceType: isModule ? "module" : "commonjs" });
    walk(tree, { Function: (node) => found.push({ start: node.start, end: node.end, entry: entryOf(node) }) });
  } catch {
    return [];
  }
  return found;
}

function entryOf({ body }: FunctionNode): number {
  if (body.type !== "BlockStatement") return body.start;
  // A breakpoint at either of these would slide into the next function, or into one of the class's methods.
  const runs = (statement: Node): boolean => !/^(Function|Class)Declaration$/.test(statement.type);
  return body.body.find((statement) => runs(statement) && !("directive" in statement))?.start ?? body.end - 1;
}

const isInterop = (text: string): boolean => EXPORT_GETTER.test(text) || text.includes("__esModule");

export function isCompilersOwn(name: string, text: string): boolean {
  return HELPER_NAME.test(name) || (text.length < LONGEST_HELPER && isInterop(text));
}
