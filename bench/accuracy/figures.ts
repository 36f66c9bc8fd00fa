/** A corpus's scores as figures, beside codegraph's. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CallSite, Definition, Graph, Reference } from "../../extensions/code/link/model.ts";
import type { Sandbox } from "../../specs/support/sandbox.ts";
import { CACHE } from "../corpora.ts";
import type { Figure } from "../suite.ts";
import { peerCallers } from "./peer.ts";
import { type Corpus, type Score, type Subject, score, type Truth } from "./truth.ts";

/** Scores the sites that `find` gives for our definition of each subject. */
function scoreOurs(
  graph: Graph,
  truth: Truth,
  find: (definition: Definition, subject: Subject) => Promise<CallSite[]>,
): Promise<Score> {
  return score(truth, async (subject) => {
    const { name, path, line } = subject;
    const around = graph
      .named(name)
      .filter((each) => each.path === path && each.startLine <= line && line <= each.endLine);
    const definition = around.findLast((each) => each.line === line) ?? around.at(-1);
    return definition ? (await find(definition, subject)).map((site) => `${site.path}:${site.line}`) : [];
  });
}

function keepErrors(name: string, { missed, wrong }: Score): void {
  writeFileSync(join(CACHE, "accuracy", `${name}-errors.json`), JSON.stringify({ missed, wrong }, null, 2));
}

export async function* callFigures(subject: Corpus, graph: Graph, root: string, box: Sandbox): AsyncIterable<Figure> {
  const { name, target, oracle } = subject;
  const truth = subject.calls();
  if (truth.definitions.length === 0) throw new Error(`${oracle} found no call in ${name}.`);
  const linked = await scoreOurs(graph, truth, async (each) => (await graph.callers(each)).linked);
  const named = await scoreOurs(graph, truth, async (each) => {
    const callers = await graph.callers(each);
    return [...callers.linked, ...callers.byName];
  });
  const peer = await score(truth, peerCallers(name, root, box.env));
  keepErrors(name, linked);
  const beside = (what: string, key: "recall" | "precision" | "strictPrecision", floor?: number): Figure => ({
    name: `${name}: ${what}`,
    value: linked[key],
    unit: "%",
    atLeast: floor && Math.max(floor, peer[key]),
    basis: `codegraph ${peer[key].toFixed(1)}%`,
  });
  yield beside("recall of linked callers", "recall", target?.recall);
  yield beside("precision of linked callers", "precision", target?.precision);
  yield beside("precision if every undecided call is wrong", "strictPrecision");
  const basis = `${linked.sites} call sites of ${linked.subjects} definitions, by ${oracle}`;
  yield { name: `${name}: recall with matches by name`, value: named.recall, unit: "%", basis };
}

/** An oracle mostly takes a field that a subclass declares again for a definition, and then does not judge it. */
function isJudged({ kind, path, line }: Reference, { sites }: Subject): boolean {
  return kind !== "override" || sites.includes(`${path}:${line}`);
}

export async function* referenceFigures(subject: Corpus, truth: Truth, graph: Graph): AsyncIterable<Figure> {
  const { name, referenceTarget: target } = subject;
  const linkedTo = async (each: Definition, asked: Subject) =>
    (await graph.references(each)).linked.filter((site) => isJudged(site, asked));
  const linked = await scoreOurs(graph, truth, linkedTo);
  const named = await scoreOurs(graph, truth, async (each) => Object.values(await graph.references(each)).flat());
  keepErrors(`${name}-references`, linked);
  const groups: { group: string | undefined; score: Score }[] = [];
  for (const [group, definitions] of Map.groupBy(truth.definitions, (each) => each.group)) {
    groups.push({ group, score: await scoreOurs(graph, { ...truth, definitions }, linkedTo) });
  }
  const byGroup = (what: string, key: "recall" | "precision" | "strictPrecision", atLeast?: number): Figure => ({
    name: `${name}: ${what}`,
    value: linked[key],
    unit: "%",
    atLeast,
    basis: groups.map((each) => `${each.group} ${each.score[key].toFixed(1)}%`).join(", "),
  });
  yield byGroup("recall of linked references", "recall", target?.recall);
  yield byGroup("precision of linked references", "precision", target?.precision);
  yield byGroup("precision if every undecided use is wrong", "strictPrecision");
  const basis = `${linked.sites} references to ${linked.subjects} definitions`;
  yield { name: `${name}: recall of references with matches by name`, value: named.recall, unit: "%", basis };
}
