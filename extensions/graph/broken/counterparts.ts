/** What an edit breaks that renames or removes only one of a function's declaration and its body. */
import { rulesFor } from "../../code/languages/index.ts";
import type { CallSite, Definition } from "../../code/link/model.ts";
import type { Surface } from "../../code/link/surface.ts";
import { isCallable, isTestFile } from "../kinds.ts";
import type { View } from "../live/view.ts";
import type { BreakFindings } from "./broken.ts";
import { describeNameChange } from "./causes.ts";
import type { Comparison, Edits, Versions } from "./comparison.ts";
import { isRenamed, type Removal } from "./removals.ts";

/**
 * The functions that have lost their body. They are not among the removals, since a declaration keeps their name in the
 * file.
 */
export function lostBodies(edits: Edits, versions: ReadonlyMap<string, Versions>): Removal[] {
  return [...versions].flatMap(([path, { before, after }]) => {
    const facts = edits.get(path)?.before;
    if (!facts || !rulesFor(facts).counterpartsOf) return [];
    const was = bodiesIn(before);
    const is = bodiesIn(after);
    const declared = new Set([...after.bodiless].map(({ qualifiedName }) => qualifiedName));
    const gained = [...is.values()].filter(({ qualifiedName }) => !was.has(qualifiedName));
    const lost = [...was.values()].filter(({ qualifiedName }) => !is.has(qualifiedName) && declared.has(qualifiedName));
    return lost.map((definition) => {
      const isRenaming = ({ name, line, signature }: Definition): boolean =>
        line === definition.line && signature === definition.signature.replace(definition.name, () => name);
      return { definition, successor: gained.find(isRenaming), holder: undefined };
    });
  });
}

/** The functions that have a body, by qualified name. */
function bodiesIn({ definitions, bodiless }: Surface): Map<string, Definition> {
  const bodies = definitions.filter((each) => isCallable(each) && !bodiless.has(each));
  return new Map(bodies.map((each) => [each.qualifiedName, each]));
}

export async function orphanedCounterparts(view: View, comparison: Comparison): Promise<BreakFindings> {
  const { graph, workBudget } = view;
  const found: BreakFindings = { breaks: [], unfollowed: [] };
  for (const removal of [...comparison.removals, ...comparison.bodies]) {
    const { definition: on } = removal;
    const facts = comparison.edits.get(on.path)?.before;
    const rules = facts && rulesFor(facts);
    if (!isCallable(on) || !rules?.counterpartsOf) continue;
    const isFileLocal = (rules.restrictionOf?.(on).level ?? 0) > 0;
    const left = namesakesLeft(view, removal).filter(({ path }) => !isFileLocal || path === on.path);
    const change = describeNameChange(view, comparison, { name: on.name, path: on.path, removal });
    const report = (sites: CallSite[], cause: string, isCertain: boolean): void => {
      for (const site of sites) found.breaks.push({ ...site, name: on.name, kind: "call", cause, on, isCertain });
    };

    if (comparison.versions.get(on.path)?.before.bodiless.has(on)) {
      // A function outside of any type needs no declaration.
      const undeclaredBodies = left.filter((each) => on.owner && !each.owner && !graph.isDeclaration(each));
      report(undeclaredBodies.map(siteOf), change, true);
      continue;
    }
    // A body that is simply gone may now come from a library, a macro or a file without a parser. One in a test may have
    // stood in for a library's.
    const isCertain = isRenamed(removal) && !isTestFile(on.path);
    for (const declaration of left.filter((each) => graph.isDeclaration(each))) {
      if (!workBudget.mayLink(declaration, ["callers"])) {
        found.unfollowed.push(on.qualifiedName);
        continue;
      }
      const { linked, indirect } = await graph.callers(declaration);
      const constructions = on.kind === "constructor" ? indirect.flatMap(({ sites }) => sites) : [];
      const own = declaration.owner && isRenamed(removal) ? [siteOf(declaration)] : [];
      report([...own, ...linked, ...constructions], `the body of ${change}`, isCertain);
    }
  }
  return found;
}

/** The namesakes that are now declared without a body, or defined without a declaration. */
function namesakesLeft({ graph }: View, { definition: lost }: Removal): Definition[] {
  // A method's body may spell only the end of its qualified name.
  const endsWith = (whole: Definition, part: Definition): boolean =>
    part.kind !== "function" && whole.qualifiedName.endsWith(`.${part.qualifiedName}`);
  const isSame = (other: Definition): boolean =>
    other.qualifiedName === lost.qualifiedName || endsWith(other, lost) || endsWith(lost, other);
  const isAlone = (other: Definition): boolean =>
    graph.counterparts(other).every((counterpart) => graph.isDeclaration(counterpart) === graph.isDeclaration(other));
  return graph.named(lost.name).filter((each) => isCallable(each) && isSame(each) && isAlone(each));
}

function siteOf({ name, path, line, owner }: Definition): CallSite {
  return { name, path, line, enclosing: owner };
}
