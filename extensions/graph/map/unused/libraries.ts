/** Which packages are libraries, whose public names may be used by code that we cannot see. */

import { posix } from "node:path";
import type { Language } from "../../../code/languages/language.ts";
import { foldersAround } from "../../../code/link/workspace.ts";
import type { EntryPoint } from "../../../code/packages/model.ts";
import type { Sources } from "../../../code/packages/sources.ts";
import type { SourceWithDefinitions } from "../../../code/usage/model.ts";
import type { Package } from "../packages.ts";
import type { JudgedFile } from "./source.ts";

type Publishes = ((file: SourceWithDefinitions) => boolean) | undefined;

/** What code belongs to if no manifest claims it. */
const NO_PACKAGE: Package = { name: undefined, entryPoints: [], folder: ".", manifest: "" };

export class Libraries {
  /** The names or else the folders of those that publish a file which was asked about. */
  readonly names = new Set<string>();
  readonly #byFolder: Map<string, Package[]>;
  readonly #programs: JudgedFile[];
  readonly #sources: Sources;
  readonly #verdicts = new Map<string, Publishes>();

  constructor(
    packages: Package[],
    entryPoints: EntryPoint[],
    files: ReadonlyMap<string, JudgedFile>,
    sources: Sources,
  ) {
    this.#byFolder = Map.groupBy(packages, ({ folder }) => folder);
    const started = entryPoints.filter(({ kind }) => kind === "main" || kind === "binary");
    this.#programs = started.flatMap(({ path }) => files.get(path) ?? []);
    this.#sources = sources;
  }

  publishes(file: JudgedFile): boolean {
    const declared = this.#packageOf(file);
    const key = `${file.language.rules.family} ${declared.manifest}`;
    if (!this.#verdicts.has(key)) this.#verdicts.set(key, this.#judge(declared, file.language));
    const isPublished = this.#verdicts.get(key)?.(file) ?? false;
    if (isPublished) this.names.add(nameOf(declared, file));
    return isPublished;
  }

  #packageOf({ path, language }: JudgedFile): Package {
    const around = foldersAround(path).flatMap((folder) => this.#byFolder.get(folder) ?? []);
    return around.find(({ manifest }) => language.packaging.manifests.test(posix.basename(manifest))) ?? NO_PACKAGE;
  }

  #judge(declared: Package, { usage, rules }: Language): Publishes {
    const programs = this.#programs.filter(({ language }) => language.rules.family === rules.family);
    const manifest = declared.manifest && this.#sources.read(declared.manifest);
    return usage.publishedBy({ ...declared, manifest, programs: programs.map(({ path }) => path) }, this.#sources);
  }
}

function nameOf({ name, folder }: Package, { facts }: JudgedFile): string {
  return name ?? (folder === "." ? `the ${facts.language} code` : folder);
}
