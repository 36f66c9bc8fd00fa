/** A runner's configuration, as one invocation finds it. */
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { foldersAround } from "../../../link/workspace.ts";
import { valuesOf } from "../../../testing/arguments.ts";
import { isWithin, joined, type Project } from "../../../testing/project.ts";
import { isComputed, type Literal, listed, literalsOf, objectsIn, type Settings } from "./literals.ts";
import type { Runner } from "./runners.ts";

export interface Manifest {
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
  [key: string]: unknown;
}

const SHARED_SETTINGS = /(?<=(?:from |require\()["'])\.[^"']*(?:config|shared|base|preset)[^"'/]*/g;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cjs", ".json"];

export function manifestIn(folder: string, project: Project): Manifest {
  return project.memo.get("package.json", folder, () => Object(parse(project.read(folder, "package.json"))));
}

/** The file in this folder that configures the runner. */
export function configFileIn(folder: string, runner: Runner, project: Project): string | undefined {
  return project.memo.get(`${runner.name} configuration`, folder, () => {
    const names = project.names(folder);
    const own = names.find((name) => runner.configs?.test(name));
    const host = names.find((name) => runner.hosts?.test(name) && /\btest"?\s*:/.test(project.read(folder, name)));
    const inManifest = runner.manifestKey && manifestIn(folder, project)[runner.manifestKey];
    const name = own ?? host ?? (inManifest ? "package.json" : undefined);
    return name && joined(folder, name);
  });
}

export class Configuration {
  /** Where the runner starts. */
  readonly folder: string;
  readonly flags: string[];
  /** The folder of the configuration's file. */
  readonly home: string;
  /** Those of the file, then those of the settings that it imports. */
  readonly objects: Settings[];
  /** The list of projects, if they have a file of their own. */
  readonly list: Literal | undefined;
  /** The settings that were asked for and are computed by code. */
  readonly unread = new Set<string>();
  readonly #runner: Runner;
  readonly #project: Project;

  constructor(runner: Runner, folder: string, flags: string[], project: Project) {
    this.#runner = runner;
    this.#project = project;
    this.folder = folder;
    this.flags = flags;
    const [given] = valuesOf(flags, "--config", "-c", "--config-file");
    const file = given ? joined(folder, given) : configFileIn(folder, runner, project);
    this.home = file ? posix.dirname(file) : folder;
    const listing = project.names(folder).find((name) => runner.projectList?.test(name));
    const whole = listing ? literalsOf(project.read(folder, listing)) : undefined;
    this.list = whole && firstList(whole);
    this.objects = [...(file ? this.#withImports(file) : []), this.list].flatMap(objectsIn);
  }

  /** The strings of one setting. */
  strings(settings: Settings | undefined, key: string): string[] {
    const value = settings?.entries.get(key);
    if (isComputed(value)) this.unread.add(key);
    return listed(value);
  }

  /** Likewise, wherever it is set. */
  all(key: string): string[] {
    return this.objects.flatMap((settings) => this.strings(settings, key));
  }

  /** The configuration that a file's own project has below this one, or else one that is empty. */
  ofProjectWith(path: string): Configuration {
    const between = foldersAround(path).filter((folder) => !isWithin(folder, this.folder));
    const own = between.find((folder) => configFileIn(folder, this.#runner, this.#project));
    const folder = own ?? between.at(-1) ?? this.folder;
    return this.#project.memo.get(`${this.#runner.name} project`, folder, () => {
      return new Configuration(this.#runner, folder, [], this.#project);
    });
  }

  #withImports(file: string): Literal[] {
    const project = this.#project;
    if (posix.basename(file) === "package.json") {
      return [literalsOf(JSON.stringify(manifestIn(this.home, project)[this.#runner.manifestKey ?? ""] ?? {}))];
    }
    const imported = (project.read(file).match(SHARED_SETTINGS) ?? []).flatMap((specifier) => {
      const stem = joined(this.home, specifier);
      const candidates = [stem, stem.replace(/\.[cm]?js$/, "")].flatMap((it) => ENDINGS.map((ending) => it + ending));
      return candidates.find((candidate) => project.has(candidate)) ?? [];
    });
    return [file, ...imported].map((each) => literalsOf(project.read(each)));
  }
}

function firstList(literal: Literal): Literal | undefined {
  return literal.kind === "code"
    ? literal.items.map(firstList).find(Boolean)
    : literal.kind === "list"
      ? literal
      : undefined;
}
