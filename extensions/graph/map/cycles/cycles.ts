/** `show: ["cycles"]`: import cycles, shortest first, with the harmless kinds set apart. */
import { clip, plural } from "../../../text.ts";
import { Pace } from "../../../workspace/pace.ts";
import { characterCount, formatLocation, inline } from "../../layout.ts";
import { displayPath, type View } from "../../live/view.ts";
import { mostThatFit } from "../fit.ts";
import type { Area, WrittenSection } from "../section.ts";
import { byExtension, unparsedIn } from "../unparsed.ts";
import { CYCLE_KINDS, type CycleKind, type Edge, type ImportGraph, importGraphOf } from "./edges.ts";
import { type CycleGroup, cycleGroupsOf } from "./groups.ts";
import type { Tangle } from "./search.ts";

const TITLES: Record<CycleKind, string> = {
  eager: "Import cycles",
  parent: "Only by way of a parent module",
  lazy: "Only with lazy imports",
  type: "Only with type-only imports",
  guessed: "Only with imports whose file is guessed by name",
};
/** The cycles that do harm get this share of the room before the others get any. */
const EAGER_SHARE = 0.7;
const MAX_CODE = 90;
const MAX_STEPS = 30;
const MAX_TANGLES = 12;
const MAX_DETAILED = 200;

export interface CycleDetails {
  groups: {
    kind: CycleKind;
    count: number;
    /** False if `count` is only a lower bound. */
    isComplete: boolean;
    /** The files, packages or namespaces of each. */
    tangles: string[][];
    cycles: { from: string; to: string; path: string; line: number; kind: CycleKind }[][];
  }[];
  /** Numbers of files. */
  checked: number;
  unchecked: number;
}

export async function writeCycles(view: View, area: Area, room: number): Promise<WrittenSection<CycleDetails>> {
  const pace = new Pace(view.signal);
  const graph = await importGraphOf(view, area.files);
  const groups = await cycleGroupsOf(graph.nodes, area, pace);
  const isGenerated = (cycle: Edge[]): number => Number(cycle.every(({ path }) => view.generated.has(path)));
  for (const { cycles } of groups) cycles.sort((a, b) => isGenerated(a) - isGenerated(b));
  const unchecked = [...graph.unchecked, ...(await unparsedIn(view, area.path))];
  const opening = groups[0]?.kind === "eager" ? [] : [noneLine(view, area, graph, groups)];
  const closing = [...scopeLines(view, area, graph, groups), ...gapLines(view, graph, unchecked)];

  const linesWith = (eager: number, others: number): string[] => [
    ...opening,
    ...groups.flatMap((group) => groupLines(view, group, group.kind === "eager" ? eager : others)),
    ...closing,
  ];
  const most = Math.max(0, ...groups.map(({ cycles }) => cycles.length));
  const fits = (eager: number, others: number, share = 1): boolean =>
    characterCount(linesWith(eager, others)) <= room * share;
  const first = await mostThatFit(0, most, (count) => fits(count, 0, count > 1 ? EAGER_SHARE : 1), pace);
  const others = await mostThatFit(0, most, (count) => fits(first, count), pace);
  const eager = await mostThatFit(first, most, (count) => fits(count, others), pace);
  return {
    lines: linesWith(eager, others),
    details: {
      groups: groups.map((it) => detailsOf(view, it)),
      checked: graph.checked.size,
      unchecked: unchecked.length,
    },
  };
}

function noneLine(view: View, area: Area, { checked }: ImportGraph, groups: CycleGroup[]): string {
  const files = area.files.filter((path) => checked.has(path)).length;
  if (files === 0) return "No file here has imports that can be checked for cycles.";
  const where = area.path === "." ? "" : ` of ${displayPath(view, area.path)}`;
  const scope = `the ${plural(files, "checked file")}${where}${view.pending.size > 0 ? " so far" : ""}`;
  return `No import cycle runs through ${scope}${groups.length > 0 ? ", apart from these:" : "."}`;
}

function groupLines(view: View, { kind, cycles, tangles, isComplete }: CycleGroup, rows: number): string[] {
  const total = `${isComplete ? "" : "at least "}${cycles.length}`;
  const count = rows < cycles.length ? `${rows} of ${total}` : total;
  const sizes = inline(
    tangles.map(({ length }) => length),
    MAX_TANGLES,
  );
  const ending = rows > 0 ? ":" : ". A larger budget lists them.";
  return [
    `${TITLES[kind]} (${count}), in ${plural(tangles.length, "tangle")} of ${sizes} ${nounFor(tangles)}${ending}`,
    ...cycles.slice(0, rows).flatMap((cycle) => cycleLines(view, cycle)),
  ];
}

function nounFor(tangles: Tangle[]): string {
  const areFiles = new Set(tangles.flat().map(({ isFile }) => isFile));
  if (areFiles.size > 1) return "files or packages";
  return areFiles.has(true) ? "files" : "packages";
}

/** Each line imports the file of the next, and the last that of the first. */
function cycleLines(view: View, cycle: Edge[]): string[] {
  const steps = cycle.slice(0, MAX_STEPS);
  const names = [...steps, ...(cycle.length > MAX_STEPS ? [] : steps.slice(0, 1))].map(({ from }) => from.name);
  const title = cycle.every(({ from }) => from.isFile) ? plural(cycle.length, "file") : names.join(" → ");
  const rows = steps.map((edge) => {
    const [code = ""] = view.texts.lines(edge.path, edge.line);
    const remark = edge.level > 0 ? ` (${CYCLE_KINDS[edge.level]})` : "";
    return `    ${formatLocation(view, edge)}${remark} | ${clip(code.trim(), MAX_CODE)}`;
  });
  const rest = cycle.length > MAX_STEPS ? [`    … ${plural(cycle.length - MAX_STEPS, "more import")}`] : [];
  return [`  ${title}:`, ...rows, ...rest];
}

function scopeLines(view: View, area: Area, { checked }: ImportGraph, groups: CycleGroup[]): string[] {
  const byMeaning = Map.groupBy(
    area.files.filter((path) => checked.has(path)),
    (path) => checked.get(path)?.meaning,
  );
  const meanings = [...byMeaning].map(([meaning, paths]) => {
    const languages = new Set(paths.map((path) => view.facts.get(path)?.language));
    return `${[...languages].join(", ")} ${meaning}`;
  });
  const counting = groups.length > 0 ? " Only the shortest cycle through each import counts." : "";
  return meanings.length > 0 ? [`Checked: ${meanings.join("; ")}.${counting}`] : [];
}

function gapLines(view: View, { partial }: ImportGraph, unchecked: string[]): string[] {
  const broken = partial.map((path) => displayPath(view, path));
  return [
    ...(unchecked.length > 0 ? [`Not read for imports: ${byExtension(unchecked)}`] : []),
    ...(broken.length > 0 ? [`Not read in full, for a syntax error: ${inline(broken, 2)}`] : []),
  ];
}

function detailsOf(view: View, { kind, cycles, tangles, isComplete }: CycleGroup): CycleDetails["groups"][number] {
  const stepOf = ({ from, to, path, line, level }: Edge) => ({
    from: from.name,
    to: to.name,
    path: displayPath(view, path),
    line,
    kind: CYCLE_KINDS[level] as CycleKind,
  });
  return {
    kind,
    count: cycles.length,
    isComplete,
    tangles: tangles.map((tangle) => tangle.map(({ name }) => name).sort()),
    cycles: cycles.slice(0, MAX_DETAILED).map((cycle) => cycle.map(stepOf)),
  };
}
