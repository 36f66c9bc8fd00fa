/** The compiler's view of the corpus, for a script that is run as `node SCRIPT NODE_MODULES ROOT`. */
import { createRequire } from "node:module";
import { basename, join, relative } from "node:path";

// biome-ignore lint/suspicious/noExplicitAny: this compiler is installed on demand, and its types with it.
export type Node = any;

const [modules = "", root = ""] = process.argv.slice(2);
export const ts = createRequire(import.meta.url)(join(modules, "typescript"));

// A package's tests may import it by its own name, which leads to its sources. An application says where its imports lead.
const name = basename(root);
const { config = {} } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
const program = ts.createProgram(ts.sys.readDirectory(root, [".ts", ".tsx"], ["**/node_modules"]), {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  strict: true,
  types: [],
  paths: { [name]: [join(root, "index.ts")], [`${name}/*`]: [join(root, "*")] },
  ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
});
export const checker = program.getTypeChecker();

export function placeOf(node: Node): { path: string; line: number } {
  const file = node.getSourceFile();
  return { path: relative(root, file.fileName), line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
}

export function unaliased(symbol: Node): Node {
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

export function forEachNode(action: (node: Node) => void): void {
  const visit = (node: Node): void => {
    action(node);
    ts.forEachChild(node, visit);
  };
  for (const path of program.getRootFileNames()) visit(program.getSourceFile(path));
}
