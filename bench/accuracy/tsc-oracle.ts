/** `node tsc-oracle.ts NODE_MODULES ROOT`: prints where the TypeScript compiler says that each call goes. */
import { createRequire } from "node:module";
import { basename, join, relative } from "node:path";
import type { Subject, Truth } from "./truth.ts";

// biome-ignore lint/suspicious/noExplicitAny: this compiler is installed on demand, and its types with it.
type Node = any;

const [modules = "", root = ""] = process.argv.slice(2);
const ts = createRequire(import.meta.url)(join(modules, "typescript"));

// A package's tests may import it by its own name, which leads to its sources.
const name = basename(root);
const program = ts.createProgram(ts.sys.readDirectory(root, [".ts", ".tsx"]), {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  strict: true,
  types: [],
  paths: { [name]: [join(root, "index.ts")], [`${name}/*`]: [join(root, "*")] },
});
const checker = program.getTypeChecker();

function calleeOf(node: Node): Node {
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) return node.expression;
  return ts.isTaggedTemplateExpression(node) ? node.tag : ts.isJsxOpeningLikeElement(node) ? node.tagName : undefined;
}

/** Functions, classes, methods, and the variables and properties that are written as one of those. */
function isDefinition(declaration: Node): boolean {
  const isCallable = (node: Node): boolean => node && (ts.isFunctionLike(node) || ts.isClassLike(node));
  if (ts.isParameter(declaration) || ts.isAccessor(declaration) || !declaration.name) return false;
  const isTopLevel = ts.isVariableDeclaration(declaration) && ts.isSourceFile(declaration.parent.parent.parent);
  const isTypedProperty = !ts.isVariableDeclaration(declaration) && isCallable(declaration.type);
  return isTopLevel || isTypedProperty || isCallable(declaration) || isCallable(declaration.initializer);
}

function placeOf(node: Node): { path: string; line: number } {
  const file = node.getSourceFile();
  return { path: relative(root, file.fileName), line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
}

const definitions = new Map<Node, Subject>();
const undecided: Truth["undecided"] = Object.create(null);

function record(token: Node): void {
  const { path, line } = placeOf(token);
  const written = checker.getSymbolAtLocation(token);
  const symbol = written && written.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(written) : written;
  const declarations: Node[] = (symbol?.declarations ?? []).filter(isDefinition);
  const isKnown = symbol?.declarations?.some((each: Node) => isDefinition(each) || ts.isParameter(each));
  if (!isKnown) undecided[token.text] = [...(undecided[token.text] ?? []), `${path}:${line}`];
  for (const declaration of declarations) {
    // Overloads are one definition, at the last of them.
    const last = declarations.findLast(({ parent }) => parent === declaration.parent);
    const subject: Subject = definitions.get(last) ?? { name: last.name.text, ...placeOf(last.name), sites: [] };
    subject.sites.push(`${path}:${line}`);
    if (!subject.path.startsWith("..")) definitions.set(last, subject);
  }
}

function visit(node: Node): void {
  let callee = calleeOf(node);
  while (callee && (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee))) callee = callee.expression;
  if (callee && ts.isPropertyAccessExpression(callee)) record(callee.name);
  else if (callee && ts.isIdentifier(callee)) record(callee);
  ts.forEachChild(node, visit);
}

for (const path of program.getRootFileNames()) visit(program.getSourceFile(path));
process.stdout.write(JSON.stringify({ definitions: [...definitions.values()], undecided }));
