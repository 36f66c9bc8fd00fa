/** Which files use which, and which definitions the code is built around. */
import { languageOf } from "../../../code/languages/index.ts";
import { isTopLevel } from "../../../code/link/dependencies.ts";
import type { Definition } from "../../../code/link/model.ts";
import { isParsed } from "../../../code/read/facts.ts";
import type { View } from "../../live/view.ts";
import { weightOf } from "../../symbol/outline.ts";
import { Tally } from "../tally.ts";

/** In bytes of facts, for the files of the area and again for the others. */
const MAX_LINKED = 24 * 2 ** 20;

export interface RankedDefinition {
  definition: Definition;
  /** How many other files use it. */
  users: number;
  score: number;
}

export interface PartUsage {
  /** The files that each file uses. */
  targets: Map<string, Set<string>>;
  users: Tally<Definition>;
  /** How many files had their uses counted. The others gave only their imports. */
  counted: number;
}

export async function usageAmong(view: View, inside: string[], outside: string[]): Promise<PartUsage> {
  const counted = new Set([...sampleOf(view, inside), ...sampleOf(view, outside)]);
  const usage: PartUsage = { targets: new Map(), users: new Tally(), counted: counted.size };
  for (const path of [...inside, ...outside]) {
    const facts = view.facts.get(path);
    const packaging = facts && languageOf(facts)?.packaging;
    const goesByUses = packaging?.cycles.countsUses;
    const targets = new Set(counted.has(path) ? await importedBy(view, path, goesByUses) : view.graph.imports(path));
    for (const { target, site } of counted.has(path) ? await view.graph.dependencies(path) : []) {
      if (view.tests.holds(site) || packaging?.isPatch?.(target)) continue;
      if (site.kind !== "export" && isTopLevel(target)) usage.users.add(target);
      // A file depends on the module that it imports a name from, wherever that module has it from.
      if (goesByUses || site.kind !== "import") targets.add(target.path);
    }
    usage.targets.set(path, targets);
  }
  return usage;
}

/** An import of a whole namespace says little, since other projects may add to it. The names that are used say more. */
async function importedBy(view: View, path: string, goesByUses: boolean | undefined): Promise<string[]> {
  if (goesByUses) return [];
  const imports = await view.graph.loads(path);
  return imports.flatMap(({ kind, paths }) => (kind === "guessed" || kind === "parent" ? [] : paths));
}

/** All of them if that is affordable, and else files at even steps, so that each part keeps its share. */
function sampleOf({ facts }: View, paths: string[]): string[] {
  const size = paths.reduce((sum, path) => {
    const each = facts.get(path);
    return isParsed(each) ? sum + each.codeSize : sum;
  }, 0);
  const share = Math.min(MAX_LINKED / size, 1);
  return paths.filter((_, at) => Math.ceil((at + 1) * share) > Math.ceil(at * share));
}

/**
 * The best first. Use alone would bring up loggers and one-line helpers. What a project is about is also long, and
 * draws on other code.
 */
export function rankDefinitions({ users, targets }: PartUsage): RankedDefinition[] {
  const all = users.ranked().map(([definition, count]) => {
    const reach = Math.log2(2 + (targets.get(definition.path)?.size ?? 0));
    return { definition, users: count, score: count * weightOf(definition) * reach };
  });
  return all.sort((a, b) => b.score - a.score);
}
