/** What is still there, but can no longer be used from everywhere, or in the same way. */
import { rulesFor } from "../../code/languages/index.ts";
import type { Definition, Reference } from "../../code/link/model.ts";
import type { Restriction, Rules } from "../../code/link/rules.ts";
import { surfaceOf } from "../../code/link/surface.ts";
import { isParsed, type ParsedFacts } from "../../code/read/facts.ts";
import { displayPath, type View } from "../live/view.ts";
import type { BreakFindings } from "./broken.ts";
import type { Edits, Versions } from "./comparison.ts";
import { placeholderDefinition } from "./removals.ts";

const CLAUSES = {
  hidden: "is less visible",
  static: "is now static",
  instance: "is no longer static",
  unlisted: "is no longer among the listed exports",
  object: "is now an object",
};

export interface Restricted {
  how: keyof typeof CLAUSES;
  /** As it is now, though not part of the graph. */
  definition: Definition;
  allows?: Restriction["allows"];
}

export function restrictionsIn(
  edits: Edits,
  versions: ReadonlyMap<string, Versions>,
  kept: ReadonlyMap<Definition, Definition>,
): Restricted[] {
  const rulesAt = (path: string): Rules | undefined => {
    const facts = edits.get(path)?.after;
    return facts && rulesFor(facts);
  };
  const found: Restricted[] = [];
  for (const [before, definition] of kept) {
    // A field's signature is its first line, which may be only an annotation.
    const showsModifiers = [before, definition].every(({ signature, name }) => signature.includes(name));
    if (before.signature === definition.signature || !showsModifiers) continue;
    const { path, qualifiedName } = definition;
    const overloads = versions.get(path)?.after.definitions.filter((each) => each.qualifiedName === qualifiedName);
    const [was, is] = [before, definition].map((each) => rulesAt(path)?.restrictionOf?.(each));
    if (!was || !is || overloads?.length !== 1) continue;
    if (is.level > was.level) found.push({ how: "hidden", definition, allows: is.allows });
    if (is.isStatic !== was.isStatic) found.push({ how: is.isStatic ? "static" : "instance", definition });
  }
  for (const [path, { before, after }] of versions) {
    const { visible, protocol } = rulesAt(path) ?? {};
    const wasWhole = before.names.has(`.${protocol?.moduleExport}`) && !before.isObject;
    if (wasWhole && after.isObject) found.push({ how: "object", definition: placeholderDefinition(path, path) });
    if (visible !== "names" || !protocol?.exportList || !after.names.has(protocol.exportList)) continue;
    for (const name of before.names.has(protocol.exportList) ? before.listed : before.names) {
      const isDropped = after.names.has(name) && !after.listed.has(name);
      if (isDropped) found.push({ how: "unlisted", definition: placeholderDefinition(name, path) });
    }
  }
  return found;
}

/** The linker knows nothing of visibility, so most of these lines only may be broken. */
export async function restrictedUses(view: View, restrictions: Restricted[]): Promise<BreakFindings> {
  const found: BreakFindings = { breaks: [], unfollowed: [] };
  for (const restricted of restrictions) {
    const { how, definition: on } = restricted;
    let sites: Reference[] = [];
    if (how === "object") sites = await callsOfModule(view, on.path);
    else if (how === "unlisted") sites = await usesByStar(view, on);
    else if (view.workBudget.mayLink(on, ["references"])) sites = await usesThatViolate(view, restricted);
    else found.unfollowed.push(on.qualifiedName);
    const cause = `${how === "object" ? displayPath(view, on.path) : on.qualifiedName} ${CLAUSES[how]}`;
    for (const site of sites) found.breaks.push({ ...site, cause, on, isCertain: how === "object" });
  }
  return found;
}

async function usesThatViolate({ graph, texts }: View, { how, definition, allows }: Restricted): Promise<Reference[]> {
  const { path, name, qualifiedName, owner } = definition;
  const present = graph.inFile(path).find((each) => each.qualifiedName === qualifiedName);
  const sites = present ? (await graph.references(present)).linked : [];
  const isOutside = (site: Reference): boolean =>
    site.path !== path || (owner !== undefined && (site.line < owner.startLine || site.line > owner.endLine));
  if (how === "hidden") return sites.filter((site) => isOutside(site) && !allows?.(site.path));
  return sites.filter((site) => {
    const [text = ""] = texts.lines(site.path, site.line);
    const isThroughType = text.includes(`${owner?.name}.${name}`);
    return how === "static" ? !isThroughType && text.includes(`.${name}`) : isThroughType;
  });
}

/** The calls of the names that importers give to the module as a whole. */
async function callsOfModule(view: View, module: string): Promise<Reference[]> {
  const sites: Reference[] = [];
  for (const [path, facts] of await importersOf(view, module)) {
    for (const [, alias, specifier] of facts.renames) {
      if (specifier === undefined || !view.graph.resolve(path, specifier)?.includes(module)) continue;
      for (const { site, targets, isOpen } of await view.graph.usesIn(path, alias)) {
        if (site.kind === "call" && targets.length === 0 && !isOpen) sites.push(site);
      }
    }
  }
  return sites;
}

/** The uses in files that have the name only by importing all of the module's. */
async function usesByStar(view: View, { name, path: module }: Definition): Promise<Reference[]> {
  const sites: Reference[][] = [];
  for (const [path, facts] of await importersOf(view, module)) {
    if (!view.graph.hasStarImport(path)) continue;
    const { names, stars } = surfaceOf(path, facts);
    if (names.has(name) || !stars.some((star) => view.graph.resolve(path, star)?.includes(module))) continue;
    sites.push((await view.graph.usesIn(path, name)).map(({ site }) => site));
  }
  return sites.flat();
}

async function importersOf({ graph, facts }: View, module: string): Promise<[string, ParsedFacts][]> {
  return (await graph.importers(module)).flatMap((path): [string, ParsedFacts][] => {
    const known = facts.get(path);
    return isParsed(known) ? [[path, known]] : [];
  });
}
