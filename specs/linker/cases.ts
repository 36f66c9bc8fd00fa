/**
 * Runs a table of small projects through the real parser, all in one go. A comment `=> …` on a line says where the calls
 * on it lead: qualified names (with `path:` where that matters), `?` for a match by name alone, or `nothing`.
 */
import { afterAll, beforeAll, expect, test } from "bun:test";
import { join } from "node:path";
import type { Graph } from "../../extensions/code/link/model.ts";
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
  return (title: string) => {
    const prefix = `${titles.indexOf(title)}/`;
    const own = all.filter(([path]) => path.startsWith(prefix));
    const facts = new Map(own.map(([path, each]) => [path.slice(prefix.length), each]));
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

export function checkLinks(projects: Projects): void {
  const open = load(projects);
  test.each(Object.keys(projects))("%s", async (title) => {
    const links = await linksOf(open(title));
    const marks = Object.entries(projects[title]).flatMap(([path, text]) =>
      text.split("\n").flatMap((line, index) => {
        const wanted = /(?:#|\/\/|--) => (.*?)\r?$/.exec(line)?.[1];
        return wanted ? { place: `${path}:${index + 1}`, wanted } : [];
      }),
    );
    const found = marks.map(({ place, wanted }) => {
      const names = (links.get(place) ?? []).map(({ definition }) => {
        if (!definition) return "?";
        const where = wanted.includes(":") ? `${definition.path}:` : "";
        return where + definition.qualifiedName + (wanted.includes("@") ? `@${definition.line}` : "");
      });
      return `${place} ${[...new Set(names)].sort().join(" ") || "nothing"}`;
    });
    expect(marks).not.toBeEmpty();
    expect(found).toEqual(marks.map(({ place, wanted }) => `${place} ${wanted}`));
  });
}
