/** Finds what a name stands for in the workspace. */
import { posix, resolve } from "node:path";
import { rulesFor } from "../../code/languages/index.ts";
import { type Definition, isField } from "../../code/link/model.ts";
import { pathWithin, realPathOf } from "../../workspace/paths.ts";
import { statOf } from "../../workspace/stamp.ts";
import { isTestFile, isType } from "../kinds.ts";
import { whyAbsent } from "../live/gaps.ts";
import { displayPath, type View } from "../live/view.ts";
import { bodiesOf, withoutDeclarations } from "./counterparts.ts";
import { type ParsedName, possibleParses } from "./syntax.ts";

export type NameResolution =
  | { kind: "definitions"; definitions: Definition[] }
  /** `folder` is set where the paths are all that one holds. */
  | { kind: "files"; paths: string[]; folder?: string }
  /** The name is of a place about which the graph has nothing to say. */
  | { kind: "unanswerable"; reason: string; details?: string[] }
  /** `paths` are the files that the name was confined to. */
  | { kind: "miss"; symbol: string; paths?: string[] };

export async function resolveName(view: View, text: string): Promise<NameResolution> {
  let failure: NameResolution | undefined;
  const parses = possibleParses(text);
  for (const name of parses) {
    const found = await resolveParsedName(view, name);
    if (found?.kind === "definitions" || found?.kind === "files") return found;
    // The later spelling of a symbol is the plainer one, and so the better one to report.
    if (found && (!failure || areMissesInSameScope(failure, found))) failure = found;
  }
  const path = parses.find((name) => name.path && (name.line !== undefined || name.symbol))?.path ?? text.trim();
  const looksLikePath = path.includes("/") || view.parser.languageOf(path) !== undefined;
  const isMissingFile = looksLikePath && failure?.kind === "miss" && !failure.paths;
  if (failure && !isMissingFile) return failure;
  return {
    kind: "unanswerable",
    reason: failure ? `There is no file ${path} in the workspace.` : "The name is empty.",
  };
}

/** Whether both are misses, and either both or neither were confined to some files. */
function areMissesInSameScope(a: NameResolution, b: NameResolution): boolean {
  if (a.kind !== "miss" || b.kind !== "miss") return false;
  return Boolean(a.paths) === Boolean(b.paths);
}

async function resolveParsedName(view: View, { path, line, symbol }: ParsedName): Promise<NameResolution | undefined> {
  if (path === undefined) return lookUp(view, symbol ?? "");
  const place = filesAt(view, path);
  if (place?.kind !== "files") return place;
  if (symbol !== undefined) return lookUp(view, symbol, place.paths);
  if (line === undefined) return place;
  const definitions = place.paths.flatMap((each) => {
    const named = view.graph.inFile(each).filter((definition) => definition.line === line);
    return named.length > 0 ? named : (view.graph.at(each, line) ?? []);
  });
  if (definitions.length > 0) return { kind: "definitions", definitions };
  return { kind: "unanswerable", reason: `No definition holds ${path}:${line}. The path alone gives the outline.` };
}

/** A path counts from the session's folder, or from the root, or is the end of a longer one. */
function filesAt(view: View, typed: string): NameResolution | undefined {
  const { root, session, facts } = view;
  const unanswerable = (reason: string): NameResolution => ({ kind: "unanswerable", reason });
  // A plain word is a symbol, though a folder or a script may have the same name.
  if (!/[./\\]/.test(typed)) return undefined;
  for (const file of [resolve(session.cwd, typed), resolve(root, typed)]) {
    const stats = statOf(file);
    if (!stats) continue;
    const path = pathWithin(root, realPathOf(file));
    if (path === undefined) return unanswerable(`${typed} is outside the workspace, so it is not read.`);
    const inside = stats.isDirectory() ? [...facts.keys()].filter((it) => !path || it.startsWith(`${path}/`)) : [];
    if (inside.length > 0) return { kind: "files", paths: inside.sort(), folder: path || "." };
    if (stats.isDirectory()) return unanswerable(`${typed} holds no parsed file: it is ignored, or has no source.`);
    const absence = whyAbsent(view, path);
    return absence ? unanswerable(`${displayPath(view, path)} is ${absence}.`) : { kind: "files", paths: [path] };
  }
  const paths = [...facts.keys()].filter((path) => path.endsWith(`/${typed}`));
  return paths.length > 0 ? { kind: "files", paths: paths.sort() } : undefined;
}

async function lookUp(view: View, symbol: string, paths?: string[]): Promise<NameResolution> {
  const within = paths && new Set(paths);
  const isWithin = ({ path }: Definition): boolean => within?.has(path) ?? true;
  let definitions = declaredAs(view, symbol).filter(isWithin);
  if (definitions.length === 0) definitions = await inherited(view, symbol, isWithin);
  if (definitions.length === 0) definitions = namedAfterFile(view, symbol).filter(isWithin);
  // A path asks for what is written in that file, even if it is only a declaration.
  if (paths) definitions = withoutDeclarations(view, definitions);
  else definitions = [...new Set(definitions.flatMap((each) => bodiesOf(view, each)))];
  if (definitions.length === 0) return { kind: "miss", symbol, paths };
  const likeliestFirst = definitions.toSorted(
    (a, b) =>
      Number(isField(a)) - Number(isField(b)) ||
      Number(isTestFile(a.path)) - Number(isTestFile(b.path)) ||
      Number(a.qualifiedName !== symbol) - Number(b.qualifiedName !== symbol),
  );
  return { kind: "definitions", definitions: view.generated.last(likeliestFirst) };
}

/** A name may itself hold a dot, so each ending is tried as the plain name. What leads the rest may be its module. */
function declaredAs({ graph }: View, symbol: string): Definition[] {
  const parts = symbol.split(".");
  const candidates = parts.flatMap((_, at) => graph.named(parts.slice(at).join(".")));
  const direct = candidates.filter(({ qualifiedName }) => `.${qualifiedName}`.endsWith(`.${symbol}`));
  if (direct.length > 0) return direct;
  return candidates.filter(({ qualifiedName, path }) => {
    if (!symbol.endsWith(`.${qualifiedName}`)) return false;
    const module = symbol.slice(0, -qualifiedName.length - 1).split(".");
    const folders = path.split(/[/.]/);
    return module.every((part) => folders.includes(part));
  });
}

/** A default export with no name of its own, as a component is, goes by the name of its file. */
function namedAfterFile({ graph, facts }: View, symbol: string): Definition[] {
  return [...facts].flatMap(([path, { language }]) => {
    if (posix.parse(path).name !== symbol) return [];
    const { defaultExport } = rulesFor({ language }).protocol;
    return graph.inFile(path).filter(({ qualifiedName }) => qualifiedName === defaultExport);
  });
}

/** `Class.method`, where the class has the method from its nearest base that defines it. */
async function inherited(view: View, symbol: string, isWithin: (type: Definition) => boolean): Promise<Definition[]> {
  const dot = symbol.lastIndexOf(".");
  if (dot < 1) return [];
  const members = view.graph.named(symbol.slice(dot + 1));
  const found = new Set<Definition>();
  for (const type of declaredAs(view, symbol.slice(0, dot)).filter(isType).filter(isWithin)) {
    const lineage = new Set([type]);
    for (const each of lineage) {
      const member = members.find(({ owner }) => owner === each);
      if (member) {
        found.add(member);
        break;
      }
      for (const base of await view.graph.bases(each)) lineage.add(base);
    }
  }
  return [...found];
}
