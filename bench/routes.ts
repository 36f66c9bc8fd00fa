/** The routes that `graph_map` lists against the framework's own list, and what routes cost on a large repository. */
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { METHODS } from "../extensions/code/routes/model.ts";
import { canonical } from "../extensions/code/routes/paths.ts";
import { HOLE } from "../extensions/code/routes/run/texts.ts";
import type { RouteDetails } from "../extensions/graph/routes/rows.ts";
import { type Pi, startPi } from "../specs/support/pi.ts";
import { Sandbox, writeFiles } from "../specs/support/sandbox.ts";
import { ask, checkOut, firstAnswer, openPi } from "./graph/workbench.ts";
import { duration, type Figure, median } from "./suite.ts";

const ROUNDS = 5;
const MAX_NAMED = 12;

type Entry = Pick<RouteDetails, "method" | "path">;

/** `routes:<clone>,<list>[,<prefix>]` compares a clone's routes, or those under a prefix, with a list. */
export default async function* routes(part?: string): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const [clone, list, prefix = ""] = part?.split(",") ?? [];
    if (clone === undefined) yield* speed(box);
    else if (list) yield* accuracy(box, resolve(clone), readList(list), prefix);
    else throw new Error("Give routes:<clone>,<list>, where the list is an OpenAPI document or lines such as GET /a.");
  } finally {
    await box.close();
  }
}

/** An OpenAPI document as JSON, or a method and a path on each line. */
function readList(file: string): Entry[] {
  const text = readFileSync(file, "utf8").trim();
  if (text.startsWith("{")) {
    const { paths }: { paths: Record<string, object> } = JSON.parse(text);
    const entries = Object.entries(paths).flatMap(([path, item]) =>
      Object.keys(item).map((key) => ({ method: key.toUpperCase(), path })),
    );
    return entries.filter(({ method }) => METHODS.includes(method));
  }
  return text.split(/\s*\n\s*/).map((line) => {
    const [method, path] = line.split(/\s+/);
    if (!method || !path) throw new Error(`${file} has a line that is no method and path: ${line}`);
    return { method: method.toUpperCase(), path };
  });
}

async function listedRoutes(pi: Pi): Promise<Entry[]> {
  const { text, isError, details } = await pi.callTool("graph_map", { show: ["routes"] });
  if (isError) throw new Error(text);
  return text.includes("still parsing (") ? listedRoutes(pi) : details.routes;
}

async function* accuracy(box: Sandbox, repo: string, list: Entry[], prefix: string): AsyncIterable<Figure> {
  const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
  const namesOf = (entries: Entry[]): string[] => [
    ...new Set(entries.filter(({ path }) => path.startsWith(prefix)).map(nameOf)),
  ];
  const [expected, found] = [namesOf(list), namesOf(await listedRoutes(pi))];
  const missed = expected.filter((name) => !found.some((ours) => fits(ours, name)));
  const extra = found.filter((ours) => !expected.some((name) => fits(ours, name)));
  const partial = found.filter((name) => name.includes(HOLE)).length;

  const figure = (what: string, wrong: string[], all: string[], atLeast: number): Figure => ({
    name: `${basename(repo)}: ${what}`,
    value: 100 * (1 - wrong.length / all.length),
    unit: "%",
    atLeast,
    basis: [`${all.length - wrong.length} of ${all.length}`, ...wrong.slice(0, MAX_NAMED)].join("; not "),
  });
  yield figure("recall", missed, expected, 95);
  yield figure("precision", extra, found, 99);
  yield { name: `${basename(repo)}: with an unknown prefix`, value: partial, unit: "", basis: `of ${found.length}` };
}

/** Frameworks differ on the names of parameters and on a slash at the end. */
function nameOf({ method, path }: Entry): string {
  const shape = canonical(path).replace(/\{[^{}]*\}/g, "{}");
  return `${method} ${shape.replace(/(?<=.)\/$/, "")}`;
}

function fits(ours: string, name: string): boolean {
  // A path that is unknown and has no word would fit every route.
  if (ours.includes(HOLE) && !/ .*\w/.test(ours)) return false;
  const pieces = ours.split(HOLE).map((piece) => piece.replace(/[^\w ]/g, "\\$&"));
  return new RegExp(`^${pieces.join(".*").replace(/^ALL /, "\\w+ ")}$`).test(name);
}

/** An edit drops the routes, so each round finds them anew. */
async function* speed(box: Sandbox): AsyncIterable<Figure> {
  const repo = checkOut(box, "django");
  const pi = await openPi(box, repo);
  await firstAnswer(pi, "slugify");
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    writeFiles(repo, { "django/edited.py": `ROUND = ${round}\n` });
    times.push((await ask(pi, "graph_map", { show: ["routes"] })).ms);
  }
  const basis = `median of ${ROUNDS}, at worst ${duration(Math.max(...times))}`;
  yield { name: "django: routes after an edit", value: median(times), unit: "ms", atMost: 2000, basis };
}
