/** The source as a tree of parts: folders and files, without the folders that only lead to one other. */
import { foldersAround } from "../../../code/link/workspace.ts";
import type { Pace } from "../../../workspace/pace.ts";
import { Tally } from "../tally.ts";

/** A folder with this share of the files says no more than its parent does, as `src` does. */
const DOMINANT_SHARE = 2 / 3;

export class MapPart {
  path: string;
  parent: MapPart | undefined;
  /** None for a file. The weightiest first, once they are weighed. */
  children: MapPart[] = [];
  /** The folder in which its children lie, which may be far below its path. */
  base: string;
  /** Whether it only holds the parts that matter, as `src` or `packages` does. Each of those is named. */
  isContainer = false;
  files = 0;
  lines = 0;
  /** Its share of the code and of the use that is made of code. */
  weight = 0;
  /** Files by language. */
  readonly languages = new Tally<string>();
  /** For each part outside of it, how many of its files use that. */
  readonly uses = new Tally<MapPart>();

  constructor(path: string) {
    this.path = path;
    this.base = path;
  }

  get isFile(): boolean {
    return this.children.length === 0 && this.path !== ".";
  }

  /** Itself and the parts around it, the root last. */
  get lineage(): MapPart[] {
    return this.parent ? [this, ...this.parent.lineage] : [this];
  }

  /** All the parts inside it, each before those that it holds. */
  get descendants(): MapPart[] {
    return this.children.flatMap((child) => [child, ...child.descendants]);
  }
}

/** The parts of the map, by path. The folders in `kept` stay parts, however little they hold. */
export async function mapPartsOf(
  files: string[],
  kept: ReadonlySet<string>,
  pace: Pace,
): Promise<Map<string, MapPart>> {
  const root = new MapPart(".");
  const all = new Map([[".", root]]);
  for (const file of files) {
    if (pace.due()) await pace.rest();
    let child: MapPart | undefined;
    for (const path of [file, ...foldersAround(file)]) {
      const known = all.get(path);
      const part = known ?? new MapPart(path);
      if (child) part.children.push(child);
      if (known) break;
      all.set(path, part);
      child = part;
    }
  }
  skipChains(root, kept);
  return new Map([root, ...root.descendants].map((part) => [part.path, part]));
}

function skipChains(part: MapPart, kept: ReadonlySet<string>): void {
  for (let [only] = part.children; only && !only.isFile && part.children.length === 1; [only] = part.children) {
    const keepsPath = !part.parent || kept.has(part.path);
    if (keepsPath && kept.has(only.path)) break;
    if (!keepsPath) part.path = only.path;
    part.base = only.path;
    part.children = only.children;
  }
  for (const child of part.children) {
    child.parent = part;
    skipChains(child, kept);
  }
}

/** Replaces a package's `src` folder with its children, since a row for it would repeat the package's own. */
export function openSourceFolder(part: MapPart, kept: ReadonlySet<string>): void {
  const source = part.children.find((child) => child.files >= part.files * DOMINANT_SHARE);
  if (!source || source.isFile || kept.has(source.path)) return;
  part.children = part.children.flatMap((child) => (child === source ? source.children : child));
  for (const child of source.children) child.parent = part;
}

/** Marks `top`, and below it the folders that hold most of its files or that are there to hold packages. */
export function markContainers(top: MapPart, packages: ReadonlySet<string>): void {
  const packaged = (part: MapPart): number =>
    packages.has(part.path) ? part.files : part.children.reduce((sum, child) => sum + packaged(child), 0);
  const holdsPackages = (part: MapPart): boolean => !packages.has(part.path) && packaged(part) * 2 >= part.files;
  const mark = (part: MapPart): void => {
    part.isContainer = true;
    for (const child of part.children) {
      if (!child.isFile && (child.files >= top.files * DOMINANT_SHARE || holdsPackages(child))) mark(child);
    }
  };
  mark(top);
}

/** What a part is called among the children of its parent. */
export function partName(part: MapPart): string {
  const base = part.parent?.base ?? ".";
  return (base === "." ? part.path : part.path.slice(base.length + 1)) + (part.isFile ? "" : "/");
}

/**
 * The part by which the code in `from` names a file: the outermost one that does not also hold that code. A container
 * such as `src` says too little, so the folder inside it is taken.
 */
export function seenFrom(from: readonly MapPart[], to: MapPart): MapPart {
  const apart = to.lineage.filter((part) => !from.includes(part));
  const [, folder = to] = apart;
  return apart.findLast((part) => part === folder || !part.isContainer) ?? to;
}
