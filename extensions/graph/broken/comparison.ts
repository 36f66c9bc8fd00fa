/** What some edits took away, from the facts of the edited files alone. Most take nothing, and then nothing is linked. */

import { posix } from "node:path";
import { rulesFor } from "../../code/languages/index.ts";
import type { Definition } from "../../code/link/model.ts";
import { type Surface, surfaceOf } from "../../code/link/surface.ts";
import { type FileFacts, failedToParse, isParsed } from "../../code/read/facts.ts";
import { Pace } from "../../workspace/pace.ts";
import { isNested } from "../kinds.ts";
import { lostBodies } from "./counterparts.ts";
import { type DroppedImport, droppedImports } from "./dropped-imports.ts";
import { type LostKey, lostKeys } from "./keys.ts";
import { pairDefinitions, type Removal } from "./removals.ts";
import { type Restricted, restrictionsIn } from "./restrictions.ts";
import { type NewSignature, newSignatures } from "./signatures.ts";

/** Each is undefined where there is no such file, and has an error where the file is no source or was not read. */
export interface Edit {
  before: FileFacts | undefined;
  after: FileFacts | undefined;
}

export type Edits = ReadonlyMap<string, Edit>;

export interface Versions {
  before: Surface;
  after: Surface;
}

export interface Comparison {
  edits: Edits;
  /** Of each source that could be compared. */
  versions: Map<string, Versions>;
  /** The sources that could not, with the cause. */
  skipped: Map<string, string>;
  /** Each file that is gone, and where it seems to have moved. */
  gone: Map<string, string | undefined>;
  /** The other way: where each moved file came from. */
  origins: Map<string, string>;
  removals: Removal[];
  /** Apart from those: what was defined inside a function, and so is used only there. */
  locals: Removal[];
  /** Also apart from those: the functions that their file still declares, and no longer defines. */
  bodies: Removal[];
  dropped: DroppedImport[];
  signatures: NewSignature[];
  keys: LostKey[];
  restrictions: Restricted[];
}

const EMPTY_SURFACE: Surface = {
  definitions: [],
  names: new Set(),
  stars: [],
  signatures: new Map(),
  bodiless: new Set(),
  delegated: new Set(),
  keys: new Map(),
  listed: new Set(),
  package: undefined,
  isObject: false,
};
/** A new file has taken the place of an old one if it has more than this share of its definitions. */
const MOVED_SHARE = 0.5;

export async function compareEdits(edits: Edits, signal: AbortSignal): Promise<Comparison> {
  const versions = new Map<string, Versions>();
  const skipped = new Map<string, string>();
  const pace = new Pace(signal);
  const surface = (path: string, facts: FileFacts | undefined): Surface =>
    isParsed(facts) ? surfaceOf(path, facts) : EMPTY_SURFACE;
  for (const [path, edit] of edits) {
    if (pace.due()) await pace.rest();
    const reason = whyNotComparable(edit);
    if (reason) skipped.set(path, reason);
    else versions.set(path, { before: surface(path, edit.before), after: surface(path, edit.after) });
  }
  const gone = await findMoves(edits, versions, pace);
  const origins = new Map([...gone].flatMap(([from, to]) => (to ? [[to, from] as const] : [])));
  const isClassMethod = (definition: Definition): boolean => {
    const { before, after } = edits.get(definition.path) ?? {};
    const facts = before ?? after;
    return facts !== undefined && rulesFor(facts).isClassMethod?.(definition) === true;
  };
  const { kept, removals: all } = await pairDefinitions(versions, origins, isClassMethod, pace);
  const locals = all.filter(({ definition }) => isNested(definition));
  const removals = all.filter(({ definition }) => !isNested(definition));
  const signatures = newSignatures(kept, versions);
  const keys = lostKeys(versions, kept, removals);
  const restrictions = restrictionsIn(edits, versions, kept);
  const bodies = lostBodies(edits, versions);
  const dropped = droppedImports(edits, versions);
  return { edits, versions, skipped, gone, origins, removals, locals, bodies, dropped, signatures, keys, restrictions };
}

/** Whether the edits took nothing away, and so cannot have broken any line. */
export function isHarmless(comparison: Comparison): boolean {
  const { versions, gone, removals, locals, bodies, dropped, signatures, keys, restrictions } = comparison;
  if (gone.size > 0) return false;
  if ([removals, locals, bodies, dropped, keys, restrictions].some(({ length }) => length > 0)) return false;
  if (signatures.some(({ former }) => former)) return false;
  const losesNames = (file: Versions): boolean => lostNames(file).length + lostStars(file).length > 0;
  return ![...versions.values()].some((file) => losesNames(file) || hasLeftPackage(file));
}

/** The names that the file no longer has, without the dot that marks an export. */
export function lostNames({ before, after }: Versions): string[] {
  return [...new Set([...before.names].filter((name) => !after.names.has(name)).map(withoutDot))];
}

export function hasLeftPackage({ before, after }: Versions): boolean {
  return before.package !== undefined && after.package !== undefined && before.package !== after.package;
}

export function lostStars({ before, after }: Versions): string[] {
  return before.stars.filter((specifier) => specifier && !after.stars.includes(specifier));
}

export function withoutDot(name: string): string {
  return name.replace(/^\./, "");
}

/** Why an edit cannot be compared, if it cannot. A new syntax error hides definitions, which would look removed. */
function whyNotComparable({ before, after }: Edit): string | undefined {
  if (!before) return undefined;
  if (after && failedToParse(after)) return after.error;
  if (failedToParse(before)) return before.error;
  const isNewlyMalformed = after?.syntaxErrorLine && !before.syntaxErrorLine;
  return isNewlyMalformed ? `it has a syntax error at line ${after.syntaxErrorLine}` : undefined;
}

async function findMoves(edits: Edits, versions: Map<string, Versions>, pace: Pace): Promise<Comparison["gone"]> {
  const created = [...edits].filter(([, { before, after }]) => !before && after).map(([path]) => path);
  const byName = Map.groupBy(created, (path) => posix.basename(path));
  const namesInCreated = created.flatMap((path) =>
    identifyingNamesOf(versions.get(path)?.after).map((name) => ({ name, path })),
  );
  const byIdentifyingName = Map.groupBy(namesInCreated, ({ name }) => name);

  const gone: Comparison["gone"] = new Map();
  for (const [path, { before, after }] of edits) {
    if (!before || after) continue;
    if (pace.due()) await pace.rest();
    const identifyingNames = identifyingNamesOf(versions.get(path)?.before);
    const namesakes = byName.get(posix.basename(path)) ?? [];
    const shared = Map.groupBy(
      identifyingNames.flatMap((name) => byIdentifyingName.get(name) ?? []),
      (each) => each.path,
    );
    const similarity = (other: string): number =>
      (shared.get(other)?.length ?? 0) / Math.max(identifyingNames.length, 1) +
      (namesakes.includes(other) ? MOVED_SHARE : 0);
    const [best] = [...shared.keys()].sort((a, b) => similarity(b) - similarity(a));
    const onlyNamesake = identifyingNames.length === 0 && namesakes.length === 1 ? namesakes[0] : undefined;
    gone.set(path, best && similarity(best) > MOVED_SHARE ? best : onlyNamesake);
  }
  return gone;
}

/** What a file is known by: its definitions, or for one that only passes things on, their names. */
function identifyingNamesOf({ definitions, names }: Surface = EMPTY_SURFACE): string[] {
  return [...new Set(definitions.length > 0 ? definitions.map(({ qualifiedName }) => qualifiedName) : names)];
}
