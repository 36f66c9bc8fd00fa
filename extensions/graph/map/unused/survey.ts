/** What the whole workspace shows of the ways in which code is reached without being named. */
import type { Definition } from "../../../code/link/model.ts";
import { surfaceOf } from "../../../code/link/surface.ts";
import type { EntryPoint } from "../../../code/packages/model.ts";
import { Sources } from "../../../code/packages/sources.ts";
import { computedNamesIn, computedPathsIn } from "../../../code/usage/computed.ts";
import { Pace } from "../../../workspace/pace.ts";
import type { View } from "../../live/view.ts";
import { entryPointsOf, packagesOf } from "../packages.ts";
import { Libraries } from "./libraries.ts";
import { type File, fileAt, isProduct } from "./source.ts";

/** What a file computes, and may so reach in its own family of languages. */
interface Computed {
  pattern: RegExp;
  by: File;
}

export interface Survey {
  view: View;
  sources: Sources;
  /** The product's files that a language's own reader has read. */
  files: ReadonlyMap<string, File>;
  entryPoints: ReadonlyMap<string, EntryPoint[]>;
  libraries: Libraries;
  /** The files that are loaded, exported or used as a whole, so that all which they do not keep private may be used. */
  exposed: ReadonlySet<string>;
  /** Those of them that a framework or a tool loads, which may call their methods too. */
  loaded: ReadonlySet<string>;
  computedNames: Computed[];
  /** The files that list the subtypes of some type. */
  subtypeListers: File[];
  /** The files that call some object's method by a name that they are given. */
  invokers: File[];
}

export async function surveyOf(view: View): Promise<Survey> {
  const pace = new Pace(view.signal);
  const sources = new Sources(view.root, view.facts);
  const files = new Map<string, File>();
  const computedNames: Computed[] = [];
  const computedPaths: Computed[] = [];
  const subtypeListers: File[] = [];
  const invokers: File[] = [];
  const usedWhole: string[] = [];
  for (const path of view.facts.keys()) {
    if (pace.due()) await pace.rest();
    const file = isProduct(view, path) ? fileAt(view, path) : undefined;
    if (!file) continue;
    files.set(path, file);
    const { reflection, modules } = file.usage;
    usedWhole.push(...targetsOf(view, file, modules?.usedWhole(file) ?? []));
    if (!reflection) continue;
    computedNames.push(...computedNamesIn(file, reflection).map((pattern) => ({ pattern, by: file })));
    computedPaths.push(...computedPathsIn(file, reflection).map((pattern) => ({ pattern, by: file })));
    if (reflection.subtypes?.test(file.text)) subtypeListers.push(file);
    if (reflection.invocation?.test(file.text)) invokers.push(file);
  }

  const isComputed = (file: File): boolean =>
    computedPaths.some(({ pattern, by }) => areKin(by, file) && pattern.test(file.path));
  const loaded = await pace.filter(files.values(), (file) => file.usage.isLoaded?.(file, sources) ?? false);
  const computed = await pace.filter(files.values(), isComputed);
  const entryPoints = await entryPointsOf(view);
  const exporters = entryPoints.filter(({ path, kind, symbol }) => {
    return files.get(path)?.usage.modules?.exportsByEntryPoint || (kind === "plugin" && !symbol);
  });
  const exposed = new Set([...[...loaded, ...computed, ...exporters].map(({ path }) => path), ...usedWhole]);
  for (const path of exposed) {
    if (pace.due()) await pace.rest();
    for (const other of passedOnBy(view, path)) exposed.add(other);
  }
  return {
    view,
    sources,
    files,
    entryPoints: Map.groupBy(entryPoints, ({ path }) => path),
    libraries: new Libraries(await packagesOf(view), entryPoints, files, sources),
    exposed,
    loaded: new Set(loaded.map(({ path }) => path)),
    computedNames,
    subtypeListers,
    invokers,
  };
}

/** A member may be looked up from anywhere. What is in a module needs that module at hand. */
export function hasComputedName({ view, computedNames }: Survey, definition: Definition, file: File): boolean {
  const needsImport = file.isModule && !definition.owner;
  const canReach = (by: File): boolean =>
    !needsImport || by === file || view.graph.imports(by.path).includes(file.path);
  return computedNames.some(({ pattern, by }) => pattern.test(definition.name) && areKin(by, file) && canReach(by));
}

function areKin(a: File, b: File): boolean {
  return a.language.rules.family === b.language.rules.family;
}

/** The modules whose names it takes over. */
function passedOnBy(view: View, path: string): string[] {
  const file = fileAt(view, path);
  if (!file?.usage.modules || !view.graph.hasStarImport(path)) return [];
  return targetsOf(view, file, surfaceOf(path, file.facts).stars);
}

function targetsOf({ graph }: View, { path }: File, specifiers: string[]): string[] {
  return specifiers.flatMap((specifier) => graph.resolve(path, specifier) ?? []);
}
