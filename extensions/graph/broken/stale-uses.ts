/** Looks for the uses of names that an edit removed or renamed. */
import type { Definition, ResolvedUse } from "../../code/link/model.ts";
import { isParsed } from "../../code/read/facts.ts";
import type { View } from "../live/view.ts";
import type { Break, BreakFindings } from "./broken.ts";
import type { Comparison } from "./comparison.ts";
import type { FormerImports } from "./imports.ts";
import { inheritanceBreaksOf } from "./inheritance.ts";
import { Judge } from "./judge.ts";
import { type Loss, Losses } from "./losses.ts";
import { isMember } from "./removals.ts";

/** In more files than this, a name is common. */
const MAX_USERS = 50;

export async function staleUses(view: View, comparison: Comparison, imports: FormerImports): Promise<BreakFindings> {
  const { graph, workBudget } = view;
  const losses = new Losses(view, comparison, imports);
  const judge = new Judge(view, comparison, losses, imports.dangling);
  const breaks: Break[][] = [];
  const unfollowed: string[] = [];

  for (const [name, alike] of Map.groupBy(losses.all, (loss) => loss.name)) {
    const removals = alike.flatMap(({ removal }) => removal ?? []);
    const [first] = removals;
    if (!first) {
      for (const loss of alike) breaks.push(judge.breaksAmong(await usesOfReexported(view, judge, loss)));
    } else if (workBudget.mayLink(first.definition, ["references"])) {
      const uses = await graph.unresolved(name);
      const inOwnFile = isStandard(judge, first.definition) ? await graph.usesIn(first.definition.path, name) : [];
      breaks.push(judge.breaksAmong([...uses, ...inOwnFile]));
      const wasLastOfItsName = isMember(first) && graph.named(name).length === 0;
      if (wasLastOfItsName) breaks.push(judge.guessesAmong(uses, first, removals.length === 1));
    } else unfollowed.push(...removals.map(({ definition }) => definition.qualifiedName));
  }
  for (const path of new Set(imports.dangling.map((each) => each.path))) {
    breaks.push(judge.breaksAmong(await graph.usesIn(path)));
  }
  const pushedDown = new Set<Definition>();
  for (const removal of comparison.removals) {
    const inheritance = await inheritanceBreaksOf(view, comparison, removal);
    breaks.push(inheritance.breaks);
    if (inheritance.isPushedDown) pushedDown.add(removal.definition);
  }
  for (const removal of comparison.locals) {
    const { name } = removal.definition;
    breaks.push(judge.breaksWithin(removal, await graph.usesIn(removal.holder?.path ?? "", name)));
  }
  const mayMeanSubtype = ({ on, path }: Break) => pushedDown.has(on) && judge.rulesAt(path)?.isDuckTyped?.(path);
  return {
    breaks: breaks.flat().map((each) => (mayMeanSubtype(each) ? { ...each, isCertain: false } : each)),
    unfollowed,
  };
}

/** A file may stop importing what half the workspace uses, so a common name is sought only where it can matter. */
async function usesOfReexported(view: View, judge: Judge, { name, path }: Loss): Promise<ResolvedUse[]> {
  const { graph } = view;
  const isDefault = name === judge.rulesAt(path)?.protocol.defaultExport;
  if (!isDefault && !isStandard(judge, { name, path }) && graph.countUsers(name) <= MAX_USERS)
    return graph.unresolved(name);
  const uses: ResolvedUse[][] = [];
  const reached = new Set([path]);
  for (const each of reached) {
    const inFile = await graph.usesIn(each, isDefault || givesAlias(view, each, name) ? undefined : name);
    const lost = inFile.filter(({ missing }) => missing?.name === name);
    uses.push(lost);
    const importsIt = lost.some(({ site }) => site.kind === "import" || site.kind === "export");
    if (each !== path && !importsIt && !graph.hasStarImport(each)) continue;
    for (const importer of await graph.importers(each)) reached.add(importer);
  }
  return uses.flat();
}

/** Whether it has the name of a standard collection. The linker knows such names, so `unresolved` omits their uses. */
function isStandard(judge: Judge, { name, path }: Pick<Loss, "name" | "path">): boolean {
  return judge.rulesAt(path)?.library.shapes.has(name) === true;
}

function givesAlias({ facts }: View, path: string, name: string): boolean {
  const known = facts.get(path);
  return isParsed(known) && known.renames.some(([original]) => original === name);
}
