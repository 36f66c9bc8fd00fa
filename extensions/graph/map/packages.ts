/** The workspace's packages and entry points, by what each language says of them. */

import { posix } from "node:path";
import { LANGUAGES, languageOf } from "../../code/languages/index.ts";
import type { PackageManifest as Declared, EntryPoint } from "../../code/packages/model.ts";
import { Sources } from "../../code/packages/sources.ts";
import { isParsed, type ParsedFacts } from "../../code/read/facts.ts";
import { compareText } from "../../text.ts";
import { Pace } from "../../workspace/pace.ts";
import type { View } from "../live/view.ts";

export interface Package extends Declared {
  /** The root is ".". Several manifests may declare a package in one folder. */
  folder: string;
  manifest: string;
}

const PACKAGINGS = [...new Set(LANGUAGES.map(({ packaging }) => packaging))];

/** Sorted by manifest. Those among tests and generated files are here too. */
export async function packagesOf(view: View): Promise<Package[]> {
  const sources = new Sources(view.root, view.facts);
  const pace = new Pace(view.signal);
  const packages: Package[] = [];
  for (const manifest of view.files.keys()) {
    if (pace.due()) await pace.rest();
    const name = posix.basename(manifest);
    const declared = PACKAGINGS.find(({ manifests }) => manifests.test(name))?.packageOf(manifest, sources);
    if (!declared) continue;
    const entryPoints = new Map(declared.entryPoints.map((each) => [`${each.kind} ${each.name} ${each.path}`, each]));
    packages.push({ ...declared, entryPoints: [...entryPoints.values()], folder: posix.dirname(manifest), manifest });
  }
  return packages.sort((a, b) => compareText(a.manifest, b.manifest));
}

/** The entry points that manifests declare, and then each `main`. */
export async function entryPointsOf(view: View): Promise<EntryPoint[]> {
  const declared = (await packagesOf(view)).flatMap(({ entryPoints }) => entryPoints);
  return [...declared, ...(await mainsIn(view, [...view.facts.keys()].sort()))];
}

/** The programs that show in these files themselves: by a main function, a guard or a `#!` line. */
export async function mainsIn(view: View, paths: string[]): Promise<EntryPoint[]> {
  const sources = new Sources(view.root, view.facts);
  const pace = new Pace(view.signal);
  const mains: EntryPoint[] = [];
  for (const path of paths) {
    if (pace.due()) await pace.rest();
    const facts = view.facts.get(path);
    if (isParsed(facts)) mains.push(...mainsOf(view, path, facts, sources));
  }
  return mains;
}

function mainsOf(view: View, path: string, facts: ParsedFacts, sources: Sources): EntryPoint[] {
  const { isMain, isProgram } = languageOf(facts)?.packaging ?? {};
  const functions = isMain ? view.graph.inFile(path).filter((definition) => isMain(definition, facts)) : [];
  if (functions.length > 0) return functions.map((it) => ({ kind: "main", name: "", path, symbol: it.qualifiedName }));
  const hasShebang = Boolean(view.contents.get(path)?.shebang);
  return hasShebang || isProgram?.({ path, facts }, sources) ? [{ kind: "main", name: "", path }] : [];
}
