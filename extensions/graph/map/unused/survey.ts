/** What the whole workspace shows of the ways in which code is reached without being named. */
import type { Definition } from "../../../code/link/model.ts";
import { surfaceOf } from "../../../code/link/surface.ts";
import type { EntryPoint } from "../../../code/packages/model.ts";
import { Sources } from "../../../code/packages/sources.ts";
import { computedNamesIn, computedPathsIn } from "../../../code/usage/computed.ts";
import type { Reflection } from "../../../code/usage/model.ts";
import { Pace } from "../../../workspace/pace.ts";
import type { View } from "../../live/view.ts";
import { entryPointsOf, packagesOf } from "../packages.ts";
import { Libraries } from "./libraries.ts";
import { fileAt, isProduct, type JudgedFile } from "./source.ts";

/** What a file computes, and may so reach in its own family of languages. */
interface Computed {
  pattern: RegExp;
  by: JudgedFile;
}

export interface UsageSurvey {
  view: View;
  sources: Sources;
  /** The product's files that a language's own reader has read. */
  files: ReadonlyMap<string, JudgedFile>;
  entryPoints: ReadonlyMap<string, EntryPoint[]>;
  libraries: Libraries;
  /** The files that are loaded, exported or used as a whole, so that all which they do not keep private may be used. */
  exposed: ReadonlySet<string>;
  /** Those of them that a framework or a tool loads, which may call their methods too. */
  loaded: ReadonlySet<string>;
  computedNames: Computed[];
  /** The files that list the subtypes of some type. */
  subtypeListers: JudgedFile[];
  /** The files that call some object's method by a name that they are given. */
  invokers: JudgedFile[];
}

export async function surveyUsage(view: View): Promise<UsageSurvey> {
  const pace = new Pace(view.signal);
  const sources = new Sources(view.root, view.facts);
  const files = new Map<string, JudgedFile>();
  for (const path of view.facts.keys()) {
    if (pace.due()) await pace.rest();
    const file = isProduct(view, path) ? fileAt(view, path) : undefined;
    if (file) files.set(path, file);
  }
  const filesWith = (sign: "subtypes" | "invocation"): Promise<JudgedFile[]> =>
    pace.filter(files.values(), ({ usage, text }) => usage.reflection?.[sign]?.test(text) ?? false);

  const entryPoints = await entryPointsOf(view);
  const loaded = await pace.filter(files.values(), (file) => file.usage.isLoaded?.(file, sources) ?? false);
  const exporters = entryPoints.filter(
    ({ path, kind, symbol }) => files.get(path)?.usage.modules?.exportsByEntryPoint || (kind === "plugin" && !symbol),
  );
  const computed = await reachedByComputedPath(files, pace);
  const taken = [...loaded, ...computed, ...exporters].map(({ path }) => path);
  return {
    view,
    sources,
    files,
    entryPoints: Map.groupBy(entryPoints, ({ path }) => path),
    libraries: new Libraries(await packagesOf(view), entryPoints, files, sources),
    exposed: await exposedWith(taken, view, files, pace),
    loaded: new Set(loaded.map(({ path }) => path)),
    computedNames: await computedIn(files, computedNamesIn, pace),
    subtypeListers: await filesWith("subtypes"),
    invokers: await filesWith("invocation"),
  };
}

async function computedIn(
  files: UsageSurvey["files"],
  patternsIn: (file: JudgedFile, reflection: Reflection) => RegExp[],
  pace: Pace,
): Promise<Computed[]> {
  const computed: Computed[] = [];
  for (const file of files.values()) {
    if (pace.due()) await pace.rest();
    const { reflection } = file.usage;
    if (reflection) computed.push(...patternsIn(file, reflection).map((pattern) => ({ pattern, by: file })));
  }
  return computed;
}

async function reachedByComputedPath(files: UsageSurvey["files"], pace: Pace): Promise<JudgedFile[]> {
  const paths = await computedIn(files, computedPathsIn, pace);
  return pace.filter(files.values(), (file) =>
    paths.some(({ pattern, by }) => areInSameFamily(by, file) && pattern.test(file.path)),
  );
}

/** These files, the modules that are used as one value, and all whose names one of them passes on. */
async function exposedWith(paths: string[], view: View, files: UsageSurvey["files"], pace: Pace): Promise<Set<string>> {
  const exposed = new Set(paths);
  for (const file of files.values()) {
    if (pace.due()) await pace.rest();
    for (const path of targetsOf(view, file, file.usage.modules?.usedWhole(file) ?? [])) exposed.add(path);
  }
  for (const path of exposed) {
    if (pace.due()) await pace.rest();
    for (const other of reexportedBy(view, path)) exposed.add(other);
  }
  return exposed;
}

/** A member may be looked up from anywhere. What is in a module needs that module at hand. */
export function hasComputedName(
  { view, computedNames }: UsageSurvey,
  definition: Definition,
  file: JudgedFile,
): boolean {
  const needsImport = file.isModule && !definition.owner;
  const canReach = (by: JudgedFile): boolean =>
    !needsImport || by === file || view.graph.imports(by.path).includes(file.path);
  return computedNames.some(
    ({ pattern, by }) => pattern.test(definition.name) && areInSameFamily(by, file) && canReach(by),
  );
}

function areInSameFamily(a: JudgedFile, b: JudgedFile): boolean {
  return a.language.rules.family === b.language.rules.family;
}

/** The modules whose names it takes over. */
function reexportedBy(view: View, path: string): string[] {
  const file = fileAt(view, path);
  if (!file?.usage.modules || !view.graph.hasStarImport(path)) return [];
  return targetsOf(view, file, surfaceOf(path, file.facts).stars);
}

function targetsOf({ graph }: View, { path }: JudgedFile, specifiers: string[]): string[] {
  return specifiers.flatMap((specifier) => graph.resolve(path, specifier) ?? []);
}
