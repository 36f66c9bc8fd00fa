/** Where an area's code is started from. */
import type { EntryPoint } from "../../../code/packages/model.ts";
import { isWithin } from "../../../code/testing/project.ts";
import { isTestFile } from "../../kinds.ts";
import { inline } from "../../layout.ts";
import { displayPath, type View } from "../../live/view.ts";
import { mainsIn, type Package } from "../packages.ts";
import { routesIn } from "../routes.ts";
import type { Area } from "../section.ts";

const TITLES: Record<EntryPoint["kind"], string> = {
  binary: "binaries",
  main: "main",
  script: "scripts",
  export: "exports",
  plugin: "plugins",
};

/** Their programs serve the project, and are not its product. */
const AUXILIARY_FOLDERS = /(^|\/)(scripts?|tools|hack|docs?|examples?|bench\w*|\.\w+)\//;

export interface EntryPoints {
  /** The product's come first, and among those the ones nearest the top. */
  started: EntryPoint[];
  /** The names of the manifests' scripts that run a tool, and none of the area's files. */
  tasks: string[];
  /** How many HTTP routes it serves. */
  routes: number;
}

export async function entryPointsIn(view: View, area: Area, files: string[], all: Package[]): Promise<EntryPoints> {
  const own = new Set(files);
  const declared = all.flatMap(({ entryPoints }) => entryPoints).filter(({ path }) => own.has(path));
  const binaries = new Set(declared.filter(({ kind }) => kind === "binary").map(({ path }) => path));
  const mains = (await mainsIn(view, files)).filter(({ path }) => !binaries.has(path));
  const depthOf = ({ path }: EntryPoint): number => path.split("/").length;
  const isAuxiliary = ({ path }: EntryPoint): number => Number(AUXILIARY_FOLDERS.test(path));
  const started = [...declared, ...mains].sort((a, b) => isAuxiliary(a) - isAuxiliary(b) || depthOf(a) - depthOf(b));

  const running = new Set(started.filter(({ kind }) => kind === "script").map(({ name }) => name));
  const scripts = all
    .filter(({ manifest }) => isWithin(area.path, manifest) && !isTestFile(manifest) && !view.generated.has(manifest))
    .sort((a, b) => a.folder.length - b.folder.length)
    .flatMap(({ scripts = [] }) => scripts);
  const tasks = [...new Set(scripts)].filter((name) => !running.has(name));
  return { started, tasks, routes: (await routesIn(view, area)).routes.length };
}

/** A line for each kind, with its count and at most `most` of them. With none to show, one line has all the counts. */
export function entryPointLines(view: View, { started, tasks, routes }: EntryPoints, most: number): string[] {
  const lists = Object.entries(TITLES).flatMap(([kind, title]) => {
    const byPath = Map.groupBy(
      started.filter((each) => each.kind === kind),
      ({ path }) => path,
    );
    const items = [...byPath.values()].map((same) => describeEntryPoints(view, same));
    if (kind === "script") items.push(...tasks);
    return items.length > 0 ? [{ title, count: items.length, text: inline(items, most) }] : [];
  });
  if (routes > 0) lists.push({ title: "routes", count: routes, text: 'show "routes" lists them' });
  if (lists.length === 0) return [];
  if (most === 0) return [`Entry points: ${lists.map(({ title, count }) => `${title} ${count}`).join(", ")}`];
  return ["Entry points:", ...lists.map(({ title, count, text }) => `  ${title} (${count}): ${text}`)];
}

/** Describes the entry points that start one file. */
function describeEntryPoints(view: View, same: EntryPoint[]): string {
  const [{ path, symbol }] = same as [EntryPoint];
  const place = displayPath(view, path) + (symbol ? `:${symbol}` : "");
  const names = [...new Set(same.map(({ name }) => name))].filter((name) => name !== "" && name !== ".");
  return names.length > 0 ? `${place} (${inline(names, 2)})` : place;
}
