/** A runner's configuration, as one invocation finds it. */
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { foldersAround } from "../../../link/workspace.ts";
import { flagValues } from "../../../testing/arguments.ts";
import { isWithin, joinPath, type ProjectFiles } from "../../../testing/project.ts";
import { type ConfigObject, type ConfigValue, isComputed, literalsOf, objectsIn, stringsIn } from "./literals.ts";
import type { TestRunner } from "./runners.ts";

export interface Manifest {
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
  [key: string]: unknown;
}

const SHARED_SETTINGS = /(?<=(?:from |require\()["'])\.[^"']*(?:config|shared|base|preset)[^"'/]*/g;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cjs", ".json"];

export function manifestIn(folder: string, project: ProjectFiles): Manifest {
  return project.memo.get("package.json", folder, () => Object(parse(project.read(folder, "package.json"))));
}

/** The file in this folder that configures the runner. */
export function configFileIn(folder: string, runner: TestRunner, project: ProjectFiles): string | undefined {
  return project.memo.get(`${runner.name} configuration`, folder, () => {
    const names = project.names(folder);
    const own = names.find((name) => runner.configs?.test(name));
    const shared = names.find(
      (name) => runner.sharedConfigs?.test(name) && /\btest"?\s*:/.test(project.read(folder, name)),
    );
    const inManifest = runner.manifestKey && manifestIn(folder, project)[runner.manifestKey];
    const name = own ?? shared ?? (inManifest ? "package.json" : undefined);
    return name && joinPath(folder, name);
  });
}

export class Configuration {
  /** Where the runner starts. */
  readonly folder: string;
  readonly flags: string[];
  /** The folder of the configuration's file. */
  readonly configFolder: string;
  /** The objects in the file, then those in the files of settings that it imports. */
  readonly objects: ConfigObject[];
  /** The list of projects, if they have a file of their own. */
  readonly projectList: ConfigValue | undefined;
  /** The settings that were asked for and are computed by code. */
  readonly unread = new Set<string>();
  readonly #runner: TestRunner;
  readonly #project: ProjectFiles;

  constructor(runner: TestRunner, folder: string, flags: string[], project: ProjectFiles) {
    this.#runner = runner;
    this.#project = project;
    this.folder = folder;
    this.flags = flags;
    const [given] = flagValues(flags, "--config", "-c", "--config-file");
    const file = given ? joinPath(folder, given) : configFileIn(folder, runner, project);
    this.configFolder = file ? posix.dirname(file) : folder;
    const listing = project.names(folder).find((name) => runner.projectList?.test(name));
    const whole = listing ? literalsOf(project.read(folder, listing)) : undefined;
    this.projectList = whole && firstList(whole);
    this.objects = [...(file ? this.#withImports(file) : []), this.projectList].flatMap(objectsIn);
  }

  /** The strings of one setting. */
  strings(settings: ConfigObject | undefined, key: string): string[] {
    const value = settings?.entries.get(key);
    if (isComputed(value)) this.unread.add(key);
    return stringsIn(value);
  }

  /** The strings of one setting, from every object that sets it. */
  all(key: string): string[] {
    return this.objects.flatMap((settings) => this.strings(settings, key));
  }

  /** The configuration of the project below this one that holds a file. It is empty if that project has none. */
  ofProjectWith(path: string): Configuration {
    const between = foldersAround(path).filter((folder) => !isWithin(folder, this.folder));
    const own = between.find((folder) => configFileIn(folder, this.#runner, this.#project));
    const folder = own ?? between.at(-1) ?? this.folder;
    return this.#project.memo.get(`${this.#runner.name} project`, folder, () => {
      return new Configuration(this.#runner, folder, [], this.#project);
    });
  }

  #withImports(file: string): ConfigValue[] {
    const project = this.#project;
    if (posix.basename(file) === "package.json") {
      return [literalsOf(JSON.stringify(manifestIn(this.configFolder, project)[this.#runner.manifestKey ?? ""] ?? {}))];
    }
    const imported = (project.read(file).match(SHARED_SETTINGS) ?? []).flatMap((specifier) => {
      const stem = joinPath(this.configFolder, specifier);
      const candidates = [stem, stem.replace(/\.[cm]?js$/, "")].flatMap((it) => ENDINGS.map((ending) => it + ending));
      return candidates.find((candidate) => project.has(candidate)) ?? [];
    });
    return [file, ...imported].map((each) => literalsOf(project.read(each)));
  }
}

function firstList(literal: ConfigValue): ConfigValue | undefined {
  if (literal.kind === "code") return literal.items.map(firstList).find(Boolean);
  return literal.kind === "list" ? literal : undefined;
}
