/** Who imports whom, in the units between which each language has its cycles: files, packages or namespaces. */
import { languageOf } from "../../../code/languages/index.ts";
import type { Import, Reference } from "../../../code/link/model.ts";
import type { CycleRules } from "../../../code/packages/model.ts";
import { isParsed } from "../../../code/read/facts.ts";
import { isTestFile } from "../../kinds.ts";
import { displayPath, type View } from "../../live/view.ts";

export type CycleKind = Import["kind"];

/** From the most harmful to the least. A cycle is of the last kind that any of its imports has. */
export const CYCLE_KINDS: readonly CycleKind[] = ["eager", "parent", "lazy", "type", "guessed"];

/** How far above a name the start of its import is sought. */
const MAX_IMPORT_LINES = 30;

export interface ImportNode {
  /** As it is printed. */
  name: string;
  isFile: boolean;
  /** To each other unit, the first import of the most harmful kind. */
  edges: Map<ImportNode, Edge>;
}

export interface Edge {
  from: ImportNode;
  to: ImportNode;
  /** Its kind's place in `CYCLE_KINDS`. */
  level: number;
  path: string;
  line: number;
}

export interface ImportGraph {
  nodes: ImportNode[];
  /** The files whose imports are known, each with the rules of its language. */
  checked: Map<string, CycleRules>;
  /** The parsed files whose imports are not, or only in part. */
  unchecked: string[];
  partial: string[];
}

/**
 * The imports among all the files in the languages of those that are `wanted`, since a cycle may leave them and return.
 */
export async function importGraphOf(view: View, wanted: string[]): Promise<ImportGraph> {
  const nodes = new Map<string, ImportNode>();
  const graph: ImportGraph = { nodes: [], checked: new Map(), unchecked: [], partial: [] };

  /** Undefined for a file that can be in no cycle. Tests share a namespace with the code, and are no part of it. */
  function nodeOf(path: string, asFile: boolean): ImportNode | undefined {
    const facts = view.facts.get(path);
    const language = facts && languageOf(facts);
    if (!isParsed(facts) || !language) return undefined;
    const namespace = asFile ? undefined : language.packaging.cycles.unitOf?.({ path, facts });
    if (namespace === null || (namespace && isTestFile(path))) return undefined;
    const key = namespace ? `${language.rules.family} ${namespace}` : `/${path}`;
    const node = nodes.get(key) ?? { name: namespace || displayPath(view, path), isFile: !namespace, edges: new Map() };
    nodes.set(key, node);
    return node;
  }

  const families = new Set(wanted.map((path) => familyAt(view, path)));
  for (const path of [...view.facts.keys()].sort()) {
    const facts = view.facts.get(path);
    if (!isParsed(facts) || !families.has(familyAt(view, path))) continue;
    const rules = facts.coarse ? undefined : languageOf(facts)?.packaging.cycles;
    if (!rules) {
      graph.unchecked.push(path);
      continue;
    }
    graph.checked.set(path, rules);
    if (facts.syntaxErrorLine) graph.partial.push(path);
    if (!nodeOf(path, false) && !rules.isOfFile) continue;
    for (const { paths, kind, specifier, line } of await importsOf(view, path, rules)) {
      const asFile = rules.isOfFile?.(specifier) ?? false;
      const from = nodeOf(path, asFile);
      const [to, another] = new Set(paths.flatMap((each) => nodeOf(each, asFile) ?? []));
      // An import that leads to several units counts only by the names that are used.
      if (!from || !to || another) continue;
      const isOwn = from === to && !(from.isFile && specifier.startsWith("."));
      const level = CYCLE_KINDS.indexOf(kind);
      const isNew = level < (from.edges.get(to)?.level ?? Infinity);
      if (isNew && !isOwn) from.edges.set(to, { from, to, level, path, line });
    }
  }
  return { ...graph, nodes: [...nodes.values()] };
}

function familyAt({ facts }: View, path: string): string | undefined {
  const known = facts.get(path);
  return known && languageOf(known)?.rules.family;
}

async function importsOf(view: View, path: string, rules: CycleRules): Promise<Import[]> {
  const { countsUses, isParent, isOnlyForTests } = rules;
  const imports = await view.graph.loads(path);
  if (!countsUses) return imports;
  const linesTo = (line: number): string[] => view.texts.lines(path, Math.max(line - MAX_IMPORT_LINES, 1), line);
  const isOfTests = (site: Reference): boolean =>
    view.tests.holds(site) || (site.kind === "import" && (isOnlyForTests?.(linesTo(site.line)) ?? false));
  const uses = (await view.graph.dependencies(path)).filter(({ site }) => !isOfTests(site));
  return [
    ...imports,
    ...uses.map(({ target, site }): Import => {
      const kind = isParent?.(target.path, path) ? "parent" : "eager";
      return { paths: [target.path], kind, specifier: "", line: site.line };
    }),
  ];
}
