/** Turns a declaration into real paths and positions, or refuses it. Nothing is launched here. */

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { linesOf, messageOf, plural } from "../text.ts";
import type { Declaration, DeclaredStop } from "./declaration.ts";
import { TraceError } from "./errors.ts";
import type { Repository } from "./repository.ts";

const SOURCE_FILE = /\.([cm]?[jt]s|[jt]sx)$/;
/** A route may be named by a whole URL, whose port is no line. */
const URL_NAME = /\bhttps?:\/\//;

export interface Definition {
  /** Absolute. */
  path: string;
  line: number;
  endLine: number;
}

export interface Stop {
  /** As the model wrote it. */
  declared: string;
  file: string;
  /** Lines count from 1 and columns from 0, as in a source map. */
  line: number;
  column: number;
  /** JavaScript, as the model wrote it. The stop counts only where this holds. */
  condition: string | undefined;
  /** JavaScript to read at each hit. */
  expressions: string[];
}

export interface Plan extends Pick<Declaration, "port" | "before" | "request" | "hold"> {
  repository: Repository;
  packageRoot: string;
  entry: string;
  tsx: boolean;
  stops: Stop[];
}

type Locate = (name: string) => Promise<Definition[]>;

export async function makePlan(declared: Declaration, repository: Repository, locate: Locate): Promise<Plan> {
  const { cwd } = repository;
  const packageRoot = admitPath(
    repository,
    "package root",
    declared.packageRoot || (repository.nearestPackage ?? "."),
    [cwd],
  );
  if (!statSync(packageRoot).isDirectory()) refuse(`The package root ${declared.packageRoot} is not a folder.`);

  const bases = declared.packageRoot ? [packageRoot, cwd] : [cwd, packageRoot];
  const sourceFile = (what: string, path: string): string => {
    const file = admitPath(repository, what, path, bases);
    if (!SOURCE_FILE.test(file) || !statSync(file).isFile())
      refuse(`The ${what} ${path} is not a JavaScript or TypeScript file.`);
    return file;
  };

  async function stopFor({ at: text, condition, expressions }: DeclaredStop): Promise<Stop> {
    const [, path, line] = (URL_NAME.test(text) ? undefined : /^(.+?):(\d+)(?::\d+)?$/.exec(text)) ?? [];
    const found = path ? { path, line: Number(line) } : await soleDefinition(text, repository, locate);
    const file = sourceFile("stop file", found.path);
    const lines = readLines(file);
    const source = lines[found.line - 1];
    if (source === undefined)
      throw new TraceError("STOP_UNRESOLVED", `${text}: the file has ${plural(lines.length, "line")}.`);
    const position = "endLine" in found ? bodyOf(found, source) : { line: found.line, column: 0 };
    return { declared: text, file, ...position, condition: condition || undefined, expressions };
  }

  const entry = sourceFile("entry", declared.entry);
  const tsx = usesTsx(repository, packageRoot, entry);
  const distinctStops = new Map(declared.stops.map((stop) => [JSON.stringify(stop), stop]));
  const stops = await Promise.all([...distinctStops.values()].map(stopFor));
  return {
    repository,
    packageRoot,
    entry,
    tsx,
    stops,
    port: declared.port,
    before: declared.before,
    request: declared.request,
    hold: declared.hold,
  };
}

export function readLines(file: string): string[] {
  return linesOf(readFileSync(file, "utf8"));
}

function refuse(message: string): never {
  throw new TraceError("NODE_SERVER_SOURCE_REFUSED", message);
}

/** The real path of `path`, from the first of `bases` that has it. */
function admitPath(repository: Repository, what: string, path: string, bases: string[]): string {
  const found =
    bases.map((base) => resolve(base, path)).find(existsSync) ?? refuse(`The ${what} ${path} does not exist.`);
  const real = realpathSync.native(found);
  return repository.contains(real) ? real : refuse(`The ${what} ${path} is outside the repository, at ${real}.`);
}

/** TypeScript runs under the repository's tsx if it has one. Otherwise Node strips the types, which JSX rules out. */
function usesTsx(repository: Repository, packageRoot: string, entry: string): boolean {
  if (/\.[cm]?js$/.test(entry)) return false;
  const folders = repository.upFrom(packageRoot);
  const installed = folders.map((folder) => join(folder, "node_modules", "tsx")).find(existsSync);
  if (installed && repository.contains(realpathSync.native(installed))) return true;
  const manifests = folders.map((folder) => join(folder, "package.json")).filter(existsSync);
  const needed = entry.endsWith("x") || manifests.some((file) => /"tsx"\s*:/.test(readFileSync(file, "utf8")));
  if (needed)
    refuse(
      `The entry needs tsx, which is ${installed ? "a link to a place outside" : "not installed in"} the repository.`,
    );
  return false;
}

async function soleDefinition(name: string, repository: Repository, locate: Locate): Promise<Definition> {
  const unresolved = (why: string): TraceError =>
    new TraceError("STOP_UNRESOLVED", `${name}: ${why.replace(/\.$/, "")}.`);
  const all = await locate(name).catch((error) => Promise.reject(unresolved(messageOf(error))));
  const found = all.filter(({ path }) => SOURCE_FILE.test(path));
  if (found[0] && found.length === 1) return found[0];
  const places = found.slice(0, 8).map(({ path, line }) => `${repository.show(path)}:${line}`);
  throw unresolved(
    found[0] ? `it has ${found.length} definitions (${places.join(", ")})` : "the graph has no such function",
  );
}

/** A stop on the header of `const f = () => …` would fire when `f` is defined, not when it is called. */
function bodyOf({ line, endLine }: Definition, header: string): Pick<Stop, "line" | "column"> {
  if (endLine > line) return { line: line + 1, column: 0 };
  const opening = /=>|\)[^{=]*\{/.exec(header);
  return { line, column: opening ? opening.index + opening[0].length : 0 };
}
