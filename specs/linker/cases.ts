/**
 * Runs a table of small projects through the real parser, all in one go. A comment `=> …` on a line says where the calls
 * on it lead: qualified names (with `path:` where that matters), `?` for a match by name alone, or `nothing`.
 * For `checkReferences`, each name follows its kind of use: `read User.name, type User`.
 */
import { afterAll, beforeAll, expect, test } from "bun:test";
import { join } from "node:path";
import type { Graph } from "../../extensions/code/link/model.ts";
import { MAX_UNPACKED } from "../../extensions/code/link/unpacked.ts";
import { Sandbox } from "../support/sandbox.ts";
import { factsOf, filesUnder, graphOf } from "./facts.ts";

type Projects = Record<string, Record<string, string>>;

export function load(projects: Projects) {
  const box = new Sandbox();
  afterAll(() => box.close());
  const titles = Object.keys(projects);
  for (const [index, title] of titles.entries()) box.folder(`projects/${index}`, projects[title]);
  const root = join(box.root, "projects");
  const sources = filesUnder(root).filter((path) => !/\.(json|mod|toml)$/.test(path));
  let all = [];
  beforeAll(async () => {
    all = [...(await factsOf(box, root, sources))];
  });
  /** With `codeSize`, each file claims to be that large. */
  return (title: string, codeSize?: number) => {
    const prefix = `${titles.indexOf(title)}/`;
    const own = all.filter(([path]) => path.startsWith(prefix));
    const facts = new Map(
      own.map(([path, each]) => [path.slice(prefix.length), codeSize ? { ...each, codeSize } : each]),
    );
    return { facts, root: join(root, prefix), graph: graphOf(join(root, prefix), facts) };
  };
}

async function linksOf({ graph, facts }: { graph: Graph; facts: Map<string, unknown> }) {
  const links = [];
  for (const definition of [...facts.keys()].flatMap((path) => graph.inFile(path))) {
    const { linked, byName } = await graph.callers(definition);
    links.push(...linked.map((site) => ({ site, definition })), ...byName.map((site) => ({ site, definition: null })));
  }
  return Map.groupBy(links, ({ site }) => `${site.path}:${site.line}`);
}

async function referencesOf({ graph, facts }: { graph: Graph; facts: Map<string, unknown> }) {
  const links = [];
  for (const definition of [...facts.keys()].flatMap((path) => graph.inFile(path))) {
    const { linked, byName } = await graph.references(definition);
    links.push(...linked.map((site) => ({ site, definition })), ...byName.map((site) => ({ site, definition: null })));
  }
  return Map.groupBy(links, ({ site }) => `${site.path}:${site.line}`);
}

export const checkLinks = (projects: Projects): void => checkMarks(projects, linksOf, " ");
export const checkReferences = (projects: Projects): void => checkMarks(projects, referencesOf, ", ");

function checkMarks(projects: Projects, linksIn: typeof linksOf, separator: string): void {
  const open = load(projects);
  const check = async (title: string, codeSize?: number) => {
    const links = await linksIn(open(title, codeSize));
    const marks = Object.entries(projects[title]).flatMap(([path, text]) =>
      text.split("\n").flatMap((line, index) => {
        const wanted = /(?:#|\/\/|--) => (.*?)\r?$/.exec(line)?.[1];
        return wanted ? { place: `${path}:${index + 1}`, wanted } : [];
      }),
    );
    const found = marks.map(({ place, wanted }) => {
      const names = (links.get(place) ?? []).map(({ site, definition }) => {
        if (!definition) return "?";
        const where = wanted.includes(":") ? `${definition.path}:` : "";
        const kind = linksIn === referencesOf ? `${site.kind} ` : "";
        return kind + where + definition.qualifiedName + (wanted.includes("@") ? `@${definition.line}` : "");
      });
      return `${place} ${[...new Set(names)].sort().join(separator) || "nothing"}`;
    });
    expect(marks).not.toBeEmpty();
    expect(found).toEqual(marks.map(({ place, wanted }) => `${place} ${wanted}`));
  };
  test.each(Object.keys(projects))("%s", (title) => check(title));
  test("the same links are found where code is released as the linking goes", async () => {
    for (const title of Object.keys(projects)) {
      for (const share of [0.26, 0.51, 1.01]) await check(title, Math.ceil(share * MAX_UNPACKED));
    }
  });
}
