/** Where the functions of a script begin to run. V8 lists only those whose enclosing code has run, so we parse. */
import { type Function as FunctionNode, parse, type Statement } from "acorn";
import { simple as walk } from "acorn-walk";
import type { Script } from "../debug/script.ts";
import type { ScriptRange, ScriptText } from "../debug/script-text.ts";

/** These match the functions that compilers write: a helper, and the getter behind an export. */
const HELPER_NAME = /^__/;
const EXPORT_GETTER = /^(\(\)\s*=>\s*[\w$.[\]]+|function\s*\(\)\s*\{\s*return [\w$.[\]]+;?\s*\})$/;
const LONGEST_HELPER = 200;
/** esbuild puts each module of a bundle under a comment with its path. */
const BEFORE_MODULE_HEADING = /(?=\n\/\/ \S+\.\w+\n)/;
const DEPENDENCY_HEADING = /^\n\/\/ \S*node_modules\//;

export interface FunctionSpan extends ScriptRange {
  /** The offset of the first code that a call runs. */
  entry: number;
}

/** Finds none if the script is newer JavaScript than the parser knows. */
export function functionsIn(text: string, isModule: boolean): FunctionSpan[] {
  const own = withoutDependencies(text);
  // A comment of the author's can look like the bundler's, and then the cut may fall inside a function.
  return parsed(own, isModule) ?? (own === text ? undefined : parsed(text, isModule)) ?? [];
}

/** Parsing a bundle's dependencies takes longer than starting it. Spaces take their place, which keeps the offsets. */
function withoutDependencies(text: string): string {
  const blankIfForeign = (part: string): string => (DEPENDENCY_HEADING.test(part) ? " ".repeat(part.length) : part);
  return text.split(BEFORE_MODULE_HEADING).map(blankIfForeign).join("");
}

function parsed(text: string, isModule: boolean): FunctionSpan[] | undefined {
  const found: FunctionSpan[] = [];
  try {
    const tree = parse(text, { ecmaVersion: "latest", sourceType: isModule ? "module" : "commonjs" });
    walk(tree, { Function: (node) => found.push({ start: node.start, end: node.end, entry: entryOf(node) }) });
  } catch {
    return undefined;
  }
  return found;
}

function entryOf({ body }: FunctionNode): number {
  if (body.type !== "BlockStatement") return body.start;
  return body.body.find(takesBreakpoint)?.start ?? body.end - 1;
}

/** At any other statement, a breakpoint would slide into the next function, or into one of a class's methods. */
function takesBreakpoint(statement: Statement): boolean {
  if (statement.type === "VariableDeclaration") return statement.declarations.some(({ init }) => init);
  return !("directive" in statement) && !/^(FunctionDeclaration|ClassDeclaration|EmptyStatement)$/.test(statement.type);
}

const isInterop = (text: string): boolean => EXPORT_GETTER.test(text) || text.includes("__esModule");

/** An author's `() => user` reads like an export's getter, and only the source map tells them apart. */
export function isCompilerGenerated(script: Script, text: ScriptText, span: ScriptRange, name = ""): boolean {
  const code = text.slice(span);
  const looksLikeIt = HELPER_NAME.test(name) || (code.length < LONGEST_HELPER && isInterop(code));
  return looksLikeIt && !script.isInSource(text.positionOf(span.start));
}
