/** Turns a declaration into real paths and positions, or refuses it. Nothing is launched here. */

import { readFileSync, statSync } from "node:fs";
import { linesOf, messageOf, plural } from "../text.ts";
import { checkReferences } from "./before/references.ts";
import type { DeclaredStop, TraceDeclaration } from "./declaration.ts";
import { TraceError } from "./errors.ts";
import { checkArguments } from "./launch/arguments.ts";
import { findEntry } from "./launch/entry.ts";
import { checkVariables, type EnvVariables, readEnvFile } from "./launch/environment.ts";
import { refuse, resolveInRepository, SOURCE_FILE } from "./launch/paths.ts";
import { usesTsx, wantsDecoratorMetadata } from "./launch/typescript.ts";
import type { TracedRepository } from "./repository.ts";

/** A route may be named by a whole URL, whose port must not be read as a line number. */
const URL_NAME = /\bhttps?:\/\//;
const PATH_AND_LINE = /^(.+?):(\d+)(?::\d+)?$/;
const MAX_DEFINITIONS_SHOWN = 8;

export interface DefinitionLines {
  /** The path is absolute. */
  path: string;
  line: number;
  endLine: number;
}

export interface StopPoint {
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

export interface TracePlan extends Pick<TraceDeclaration, "args" | "port" | "before" | "request" | "hold"> {
  repository: TracedRepository;
  packageRoot: string;
  entry: string;
  /** Its path as shown, or the name of the installed binary. */
  entryName: string;
  tsx: boolean;
  wantsDecoratorMetadata: boolean;
  env: { fromFile: EnvVariables; declared: EnvVariables };
  /** The env file's path and the declared variables' names, to show. */
  envSources: string[];
  stops: StopPoint[];
}

/** It has an `endLine` if the stop names a function. */
type StopTarget = Omit<DefinitionLines, "endLine"> & { endLine?: number };
type DefinitionsOf = (name: string) => Promise<DefinitionLines[]>;

export async function makePlan(
  declared: TraceDeclaration,
  repository: TracedRepository,
  locate: DefinitionsOf,
): Promise<TracePlan> {
  const { cwd } = repository;
  const packageRoot = resolveInRepository(
    repository,
    "package root",
    declared.packageRoot || (repository.nearestPackage ?? "."),
    [cwd],
  );
  if (!statSync(packageRoot).isDirectory()) refuse(`The package root ${declared.packageRoot} is not a folder.`);

  const bases = declared.packageRoot ? [packageRoot, cwd] : [cwd, packageRoot];
  const sourceFile = (what: string, path: string): string => {
    const file = resolveInRepository(repository, what, path, bases);
    if (!SOURCE_FILE.test(file) || !statSync(file).isFile())
      refuse(`The ${what} ${path} is not a JavaScript or TypeScript file.`);
    return file;
  };

  async function stopFor({ at: text, condition, expressions }: DeclaredStop): Promise<StopPoint> {
    const found: StopTarget = parsePathAndLine(text) ?? (await soleDefinition(text, repository, locate));
    const file = sourceFile("stop file", found.path);
    const lines = readLines(file);
    const source = lines[found.line - 1];
    if (source === undefined)
      throw new TraceError("STOP_UNRESOLVED", `${text}: the file has ${plural(lines.length, "line")}.`);
    const position = positionOf(found, source);
    return { declared: text, file, ...position, condition: condition || undefined, expressions };
  }

  const entry = findEntry(repository, declared.entry, packageRoot, bases);
  const tsx = usesTsx(repository, packageRoot, entry);
  checkArguments(repository, entry, declared.args, packageRoot);
  checkReferences(declared.before, declared.request);
  const envFile = declared.envFile && resolveInRepository(repository, "env file", declared.envFile, bases);
  const env = {
    fromFile: envFile ? readEnvFile(envFile, repository.show(envFile)) : {},
    declared: checkVariables(declared.env, "env"),
  };
  const distinctStops = new Map(declared.stops.map((stop) => [JSON.stringify(stop), stop]));
  const stops = await Promise.all([...distinctStops.values()].map(stopFor));
  return {
    repository,
    packageRoot,
    entry,
    entryName: repository.owns(entry) ? repository.show(entry) : declared.entry,
    args: declared.args,
    tsx,
    wantsDecoratorMetadata: wantsDecoratorMetadata(repository, entry),
    env,
    envSources: [...(envFile ? [repository.show(envFile)] : []), ...Object.keys(env.declared)],
    stops,
    port: declared.port,
    before: declared.before,
    request: declared.request,
    hold: declared.hold,
  };
}

function parsePathAndLine(text: string): StopTarget | undefined {
  if (URL_NAME.test(text)) return undefined;
  const [, path, line] = PATH_AND_LINE.exec(text) ?? [];
  return path ? { path, line: Number(line) } : undefined;
}

export function readLines(file: string): string[] {
  return linesOf(readFileSync(file, "utf8"));
}

async function soleDefinition(
  name: string,
  repository: TracedRepository,
  locate: DefinitionsOf,
): Promise<DefinitionLines> {
  const unresolved = (why: string): TraceError =>
    new TraceError("STOP_UNRESOLVED", `${name}: ${why.replace(/\.$/, "")}.`);
  const all = await locate(name).catch((error) => Promise.reject(unresolved(messageOf(error))));
  const found = all.filter(({ path }) => SOURCE_FILE.test(path));
  const [first] = found;
  if (!first) throw unresolved("the graph has no such function");
  if (found.length === 1) return first;
  const places = found.slice(0, MAX_DEFINITIONS_SHOWN).map(({ path, line }) => `${repository.show(path)}:${line}`);
  throw unresolved(`it has ${found.length} definitions (${places.join(", ")})`);
}

/** A function's stop goes in its body. On the header of `const f = () => …` it would fire when `f` is defined. */
function positionOf({ line, endLine }: StopTarget, header: string): Pick<StopPoint, "line" | "column"> {
  if (endLine === undefined) return { line, column: 0 };
  if (endLine > line) return { line: line + 1, column: 0 };
  const opening = /=>|\)[^{=]*\{/.exec(header);
  return { line, column: opening ? opening.index + opening[0].length : 0 };
}
