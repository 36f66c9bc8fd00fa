/**
 * `node tsc-renames.ts NODE_MODULES ROOT COUNT`: renames one seeded declaration or moves one file at a time, and prints
 * each such edit that gives the compiler new errors, with their lines.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative } from "node:path";
import { Dice } from "../../scripts/soak/dice.ts";

// biome-ignore lint/suspicious/noExplicitAny: this compiler is installed on demand, and its types with it.
type Node = any;

export interface Trial {
  kind: string;
  what: string;
  /** New contents by path; null for a file that goes. */
  files: Record<string, string | null>;
  /** By `path:line`, the compiler's code for the error. */
  errors: Record<string, number>;
}

const [modules = "", root = "", count = ""] = process.argv.slice(2);
const ts = createRequire(import.meta.url)(join(modules, "typescript"));
const options = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  noEmit: true,
  strict: true,
  skipLibCheck: true,
  types: [],
};
const paths: string[] = ts.sys.readDirectory(root, [".ts"], ["**/node_modules"]);
const plainHost = ts.createCompilerHost(options, true);
const parsed = new Map<string, Node>();

function programWith(files: Trial["files"]): Node {
  const edited = new Map(Object.entries(files).map(([path, text]) => [join(root, path), text]));
  const getSourceFile = (path: string, target: Node): Node => {
    if (edited.has(path)) return ts.createSourceFile(path, edited.get(path) ?? "", target, true);
    if (!parsed.has(path)) parsed.set(path, plainHost.getSourceFile(path, target));
    return parsed.get(path);
  };
  const fileExists = (path: string): boolean =>
    edited.has(path) ? edited.get(path) !== null : ts.sys.fileExists(path);
  const host = { ...plainHost, getSourceFile, fileExists, directoryExists: () => true };
  return ts.createProgram([...new Set([...paths, ...edited.keys()])].filter(fileExists), options, host);
}

function errorsIn(program: Node): Trial["errors"] {
  const all = program
    .getRootFileNames()
    .flatMap((it: string) => program.getSemanticDiagnostics(program.getSourceFile(it)));
  const placeOf = ({ file, start }: Node): string =>
    `${relative(root, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}`;
  return Object.fromEntries(all.map((error: Node) => [placeOf(error), error.code]));
}

const isTopLevel = (node: Node): boolean => ts.isSourceFile(node.parent);
const KINDS: Record<string, (node: Node) => boolean> = {
  function: (node) => ts.isFunctionDeclaration(node) && isTopLevel(node),
  class: (node) => ts.isClassDeclaration(node) && isTopLevel(node),
  type: (node) => (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) && isTopLevel(node),
  constant: (node) => ts.isVariableDeclaration(node) && isTopLevel(node.parent.parent),
  field: (node) => {
    const isMember = ts.isPropertyDeclaration(node) || ts.isPropertySignature(node) || ts.isEnumMember(node);
    return isMember || ts.isParameterPropertyDeclaration(node, node.parent);
  },
  method: (node) => ts.isMethodDeclaration(node) || ts.isMethodSignature(node) || ts.isGetAccessor(node),
};

const original = programWith({});
const checker = original.getTypeChecker();
const declarations: Node[] = [];
function collect(node: Node): void {
  if (node.name && ts.isIdentifier(node.name)) declarations.push(node);
  ts.forEachChild(node, collect);
}
for (const path of paths) collect(original.getSourceFile(path));

/** Only the declaration changes, with its overloads. Every use is left behind. */
function rename(declaration: Node): Pick<Trial, "what" | "files"> {
  const file = declaration.getSourceFile();
  const { declarations: all = [declaration] } = checker.getSymbolAtLocation(declaration.name) ?? {};
  const ends = all.filter((each: Node) => each.getSourceFile() === file).map((each: Node) => each.name.end);
  let { text } = file;
  for (const end of [...new Set<number>(ends)].sort((a, b) => b - a))
    text = `${text.slice(0, end)}Two${text.slice(end)}`;
  const path = relative(root, file.fileName);
  return { what: `${path} ${declaration.name.text}`, files: { [path]: text } };
}

function move(file: string): Pick<Trial, "what" | "files"> {
  const path = relative(root, file);
  return {
    what: path,
    files: { [path]: null, [join(dirname(path), "moved", basename(path))]: readFileSync(file, "utf8") },
  };
}

const dice = new Dice("renames");
const candidates = new Map(Object.entries(KINDS).map(([kind, is]) => [kind, dice.shuffle(declarations.filter(is))]));
const files = dice.shuffle(paths);
const kinds = [...candidates.keys(), "move"];
const known = errorsIn(original);
const trials: Trial[] = [];
while (trials.length < Number(count)) {
  const kind = kinds[trials.length % kinds.length] ?? "";
  const subject = kind === "move" ? files.pop() : candidates.get(kind)?.pop();
  if (!subject) throw new Error(`There are too few of the kind ${kind}.`);
  const edit = kind === "move" ? move(subject) : rename(subject);
  // An error that a file had before is no new one where the file has moved to.
  const isNew = (place: string): boolean => !(place.replace(/(^|\/)moved\//, "$1") in known);
  const errors = Object.entries(errorsIn(programWith(edit.files))).filter(([place]) => isNew(place));
  if (errors.length > 0) trials.push({ kind, ...edit, errors: Object.fromEntries(errors) });
}
console.log(JSON.stringify(trials));
