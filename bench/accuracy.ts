/**
 * Callers and references against the TypeScript compiler and jedi. `docs/linker.md` gives the method.
 * The parts are `calls`, `references`, and the path of any application, whose references are then scored.
 */
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { CallSite, Definition, Graph, Reference } from "../extensions/code/link/model.ts";
import { factsOf, filesUnder, graphOf } from "../specs/linker/facts.ts";
import { Sandbox } from "../specs/support/sandbox.ts";
import { compilerTruth, jediTruth, type Question } from "./accuracy/oracles.ts";
import { peerCallers } from "./accuracy/peer.ts";
import { type Score, type Subject, score, type Truth } from "./accuracy/truth.ts";
import { CACHE, corpus } from "./corpora.ts";
import type { Figure, Suite } from "./suite.ts";

interface Corpus {
  name: string;
  source(): string;
  language: keyof typeof TARGETS;
  /** How many definitions are drawn, where jedi would take hours for all. */
  sample?: number;
}

const CORPORA: Corpus[] = [
  { name: "click", source: () => corpus("click"), language: "python" },
  { name: "django", source: () => corpus("django"), language: "python", sample: 400 },
  { name: "rxjs", source: () => corpus("rxjs"), language: "typescript" },
  { name: "zod", source: () => corpus("zod"), language: "typescript" },
];

const TARGETS = {
  python: { calls: { recall: 90, precision: 97 }, references: { recall: 90, precision: 98 } },
  typescript: { calls: { recall: 85, precision: 97 }, references: { recall: 95, precision: 99 } },
};

function application(path: string): Corpus {
  const root = resolve(path);
  if (!existsSync(root)) throw new Error(`${path} is not "calls", "references" or the folder of an application.`);
  const language = existsSync(join(root, "tsconfig.json")) ? "typescript" : "python";
  return { name: basename(root), source: () => root, language, sample: 400 };
}

function truthOf(question: Question, { source, language, sample }: Corpus): Truth {
  return language === "python" ? jediTruth(question, source(), sample) : compilerTruth(question, source());
}

/** Tests import their package by its name. The compiler is told where that leads, so both tools are too. */
function copy(box: Sandbox, { name, source, language }: Corpus): string {
  const paths = { [name]: ["./index.ts"], [`${name}/*`]: ["./*"] };
  const config = { "tsconfig.json": JSON.stringify({ compilerOptions: { paths } }) };
  const root = box.folder(name, language === "typescript" ? config : {});
  cpSync(source(), root, { recursive: true, filter: (path) => !/\/(\.git|node_modules)$/.test(path) });
  return root;
}

/** Scores the sites that `find` gives for our definition of each subject. */
function scoreOurs(
  graph: Graph,
  truth: Truth,
  find: (definition: Definition, subject: Subject) => Promise<CallSite[]>,
): Promise<Score> {
  return score(truth, async (subject) => {
    const { name, path, line } = subject;
    const definition = graph
      .named(name)
      .findLast((each) => each.path === path && each.startLine <= line && line <= each.endLine);
    return definition ? (await find(definition, subject)).map((site) => `${site.path}:${site.line}`) : [];
  });
}

function keepErrors(name: string, { missed, wrong }: Score): void {
  writeFileSync(join(CACHE, "accuracy", `${name}-errors.json`), JSON.stringify({ missed, wrong }, null, 2));
}

async function* callFigures(subject: Corpus, graph: Graph, root: string, box: Sandbox): AsyncIterable<Figure> {
  const { name, language } = subject;
  const truth = truthOf("calls", subject);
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
  yield beside("recall of linked callers", "recall", TARGETS[language].calls.recall);
  yield beside("precision of linked callers", "precision", TARGETS[language].calls.precision);
  yield beside("precision if every undecided call is wrong", "strictPrecision");
  const basis = `${linked.sites} call sites of ${linked.subjects} definitions`;
  yield { name: `${name}: recall with matches by name`, value: named.recall, unit: "%", atLeast: 99, basis };
}

/** An oracle mostly takes a field that a subclass declares again for a definition, and then does not judge it. */
function isJudged({ kind, path, line }: Reference, { sites }: Subject): boolean {
  return kind !== "override" || sites.includes(`${path}:${line}`);
}

async function* referenceFigures(subject: Corpus, graph: Graph): AsyncIterable<Figure> {
  const { name, language } = subject;
  const truth = truthOf("references", subject);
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
  yield byGroup("recall of linked references", "recall", TARGETS[language].references.recall);
  yield byGroup("precision of linked references", "precision", TARGETS[language].references.precision);
  yield byGroup("precision if every undecided use is wrong", "strictPrecision");
  const basis = `${linked.sites} references to ${linked.subjects} definitions`;
  yield { name: `${name}: recall of references with matches by name`, value: named.recall, unit: "%", basis };
}

const accuracy: Suite = async function* (part) {
  const isApplication = part !== undefined && part !== "calls" && part !== "references";
  for (const subject of isApplication ? [application(part)] : CORPORA) {
    const box = new Sandbox();
    try {
      const root = copy(box, subject);
      const sources = filesUnder(root).filter((path) => /\.(py|tsx?)$/.test(path));
      const graph = graphOf(root, await factsOf(box, root, sources));
      if (part === undefined || part === "calls") yield* callFigures(subject, graph, root, box);
      if (part !== "calls") yield* referenceFigures(subject, graph);
    } finally {
      await box.close();
    }
  }
};

export default accuracy;
