/** Gathers all that a map of an area may say. How much of it is said depends on the budget, and is decided later. */
import { languageOf } from "../../../code/languages/index.ts";
import { failedToParse } from "../../../code/read/facts.ts";
import { isWithin } from "../../../code/testing/project.ts";
import { Pace } from "../../../workspace/pace.ts";
import { isTestFile } from "../../kinds.ts";
import type { View } from "../../live/view.ts";
import { type Package, packagesOf } from "../packages.ts";
import type { Area } from "../section.ts";
import { Tally } from "../tally.ts";
import { unparsedIn } from "../unparsed.ts";
import { type EntryPoints, entryPointsIn } from "./entry-points.ts";
import { type MapPart, mapPartsOf, markContainers, openSourceFolder, seenFrom } from "./parts.ts";
import { type PartUsage, type RankedDefinition, rankDefinitions, usageAmong } from "./usage.ts";

export interface MapSurvey {
  /** The area itself. */
  top: MapPart;
  /** All parts of the workspace, by path. */
  parts: ReadonlyMap<string, MapPart>;
  /** By folder. */
  packages: ReadonlyMap<string, Package>;
  /** For each part outside of the area, how many of its files use the area. */
  usedBy: Tally<MapPart>;
  /** The area's definitions that other files use, the most central first. */
  definitions: RankedDefinition[];
  entryPoints: EntryPoints;
  tests: string[];
  generated: string[];
  unparsed: string[];
  /** The text files in the area's folders that hold no parsed file, by folder. */
  sourceless: Tally<string>;
  /** Set if uses were counted in only some of the files. */
  sample: { counted: number; of: number } | undefined;
}

export async function surveyArea(view: View, area: Area): Promise<MapSurvey> {
  const pace = new Pace(view.signal);
  const { inside, tests, generated } = await separateTestsAndGenerated(view, area.files, pace);
  const isOwnCode = (path: string): boolean => !isTestFile(path) && !view.generated.has(path);
  const outside = await pace.filter([...view.facts.keys()].sort(), (it) => !isWithin(area.path, it) && isOwnCode(it));
  const declared = await packagesOf(view);
  // Of several manifests in a folder, one that gives a name is the one to show.
  const hasPublicName = ({ name, isPrivate }: Package): boolean => Boolean(name) && !isPrivate;
  const namedLast = declared.toSorted((a, b) => Number(hasPublicName(a)) - Number(hasPublicName(b)));
  const packages = new Map(namedLast.map((each) => [each.folder, each]));

  const kept = new Set([...packages.keys(), area.path]);
  const parts = await mapPartsOf([...inside, ...outside], kept, pace);
  const [root, top] = [parts.get("."), parts.get(area.path)] as [MapPart, MapPart];
  const usage = await usageAmong(view, inside, outside);
  const definitions = rankDefinitions(usage).filter(({ definition }) =>
    parts.get(definition.path)?.lineage.includes(top),
  );
  await measure(view, parts, pace);
  for (const part of parts.values()) {
    if (part !== root && part !== top && packages.has(part.path)) openSourceFolder(part, kept);
  }
  weigh(top, parts, definitions);
  for (const part of [root, top]) markContainers(part, new Set(packages.keys()));

  const files = inside.length + outside.length;
  return {
    top,
    parts,
    packages,
    usedBy: await connect(top, parts, usage, pace),
    definitions,
    entryPoints: await entryPointsIn(view, area, inside, declared),
    tests,
    generated,
    unparsed: await unparsedIn(view, area.path),
    sourceless: await sourcelessIn(view, area, pace),
    sample: usage.counted < files ? { counted: usage.counted, of: files } : undefined,
  };
}

/** Where an area has only tests, or only generated code, that is what its map is of. */
async function separateTestsAndGenerated(view: View, files: string[], pace: Pace) {
  const generated = await pace.filter(files, (path) => view.generated.has(path));
  const written = files.filter((path) => !view.generated.has(path));
  const tests = await pace.filter(written, isTestFile);
  if (written.length === 0) return { inside: generated, tests: [], generated: [] };
  if (tests.length === written.length) return { inside: tests, tests: [], generated };
  return { inside: written.filter((path) => !isTestFile(path)), tests, generated };
}

async function measure(view: View, parts: ReadonlyMap<string, MapPart>, pace: Pace): Promise<void> {
  for (const [path, file] of parts) {
    if (pace.due()) await pace.rest();
    const facts = view.facts.get(path);
    if (!facts) continue;
    const lines = failedToParse(facts) ? 0 : (facts.lineCount ?? view.texts.lines(path, 1, Infinity).length);
    const language = languageOf(facts)?.packaging.kindOf?.(path) ?? facts.language;
    for (const part of file.lineage) {
      part.files++;
      part.lines += lines;
      part.languages.add(language);
    }
  }
}

/** Size alone would put migrations and translations first. */
function weigh(top: MapPart, parts: ReadonlyMap<string, MapPart>, definitions: RankedDefinition[]): void {
  const inside = [top, ...top.descendants];
  for (const part of inside) part.weight = (part.lines / (top.lines || 1) + part.files / top.files) / 2;
  const total = definitions.reduce((sum, { score }) => sum + score, 0);
  for (const { definition, score } of definitions) {
    for (const part of parts.get(definition.path)?.lineage ?? []) part.weight += score / total;
  }
  for (const { children } of inside) children.sort((a, b) => b.weight - a.weight);
}

/** Fills in what each part uses, and returns what uses `top` from outside. */
async function connect(
  top: MapPart,
  parts: ReadonlyMap<string, MapPart>,
  usage: PartUsage,
  pace: Pace,
): Promise<Tally<MapPart>> {
  const usedBy = new Tally<MapPart>();
  const around = top.lineage;
  for (const [path, paths] of usage.targets) {
    if (pace.due()) await pace.rest();
    const file = parts.get(path) as MapPart;
    const { lineage } = file;
    // A package's files come in the order of past edits, which must not decide among equals.
    const targets = [...paths].sort().flatMap((each) => (each === path ? [] : (parts.get(each) ?? [])));
    if (!lineage.includes(top)) {
      if (targets.some((target) => isWithin(top.path, target.path))) usedBy.add(seenFrom(around, file));
      continue;
    }
    for (const used of new Set(targets.map((target) => seenFrom(lineage, target)))) {
      for (const part of lineage) if (!isWithin(part.path, used.path)) part.uses.add(used);
    }
  }
  return usedBy;
}

async function sourcelessIn(view: View, area: Area, pace: Pace): Promise<Tally<string>> {
  const start = area.path === "." ? 0 : area.path.length + 1;
  const folderOf = (path: string): string => path.slice(0, Math.max(path.indexOf("/", start), 0));
  const withSource = new Set(["", ...area.files.map(folderOf)]);
  const isSourceless = (path: string): boolean => isWithin(area.path, path) && !withSource.has(folderOf(path));
  const files = await pace.filter(view.files.keys(), isSourceless);
  return Tally.of(files.map(folderOf).sort());
}
