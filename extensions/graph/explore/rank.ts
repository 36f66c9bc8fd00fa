/** Ranks definitions for some words: by their names, their documentation and their text, rare words counting most. */

import type { CallSite, Definition } from "../../code/link/model.ts";
import { Pace } from "../../workspace/pace.ts";
import { isCallable, isTestFile, isType } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { stemOf, termsOf, wordsOf } from "./terms.ts";

/** Bodies are read in this many of the files that match best, and calls followed among this many definitions. */
const FILES_READ = 40;
const SHORTLIST = 30;
const WEIGHTS = { name: 3, owner: 1.2, doc: 1.5, signature: 0.7, body: 1, path: 0.8 };
/** The share of a neighbour's score that a call to or from it is worth. */
const NEIGHBOUR = 0.15;
/** The share of its score that a generated definition keeps: next to nothing, so that it ranks last. */
const GENERATED = 0.001;

export interface Connection {
  from: Definition;
  to: Definition;
  site: CallSite;
}

export interface Ranking {
  /** Best first. */
  best: Definition[];
  connections: Connection[];
  /** How many definitions matched at all. */
  total: number;
}

interface Term {
  stem: string;
  /** Finds the stem at the start of a word, in any word style. */
  pattern: RegExp;
  weight: number;
}

export async function rank(view: View, query: string): Promise<Ranking> {
  const { terms, paths } = await weigh(view, termsOf(query));
  const wantsTests = /\b(?:test|spec)/i.test(query);
  const favour = (path: string): number => {
    if (view.generated.has(path)) return GENERATED;
    return isTestFile(path) && !wantsTests ? 0.35 : 1;
  };
  const ranked = paths.sort((a, b) => b.score * favour(b.path) - a.score * favour(a.path));
  const typed = new Set(query.match(/[\p{L}\p{N}_$.]+/gu));
  const pace = new Pace(view.signal);
  const scores = new Map<Definition, number>();
  for (const [at, { path, present }] of ranked.entries()) {
    if (pace.due()) await pace.rest();
    const bodies = at < FILES_READ ? termsByBody(view, path, present) : undefined;
    for (const definition of view.graph.inFile(path)) {
      const score = scoreOf(definition, present, bodies?.get(definition), terms.length);
      // A plain word is often a name by chance. One written as code is meant as a name.
      const isNamed = [definition.name, definition.qualifiedName].some((it) => typed.has(it) && wordsOf(it).length > 1);
      if (score > 0) scores.set(definition, score * favour(path) * (isNamed ? 2 : 1));
    }
  }

  const byScore = (table: Map<Definition, number>): Definition[] =>
    [...table].sort(([, a], [, b]) => b - a).map(([definition]) => definition);
  const shortlist = new Map(
    byScore(scores)
      .slice(0, SHORTLIST)
      .map((each) => [each, scores.get(each) ?? 0]),
  );
  const connections = await connectionsAmong(view, shortlist);
  for (const [definition, own] of shortlist) {
    const neighbours = connections.flatMap(({ from, to }) =>
      from === definition ? to : to === definition ? from : [],
    );
    const support = Math.max(0, ...neighbours.map((each) => scores.get(each) ?? 0));
    shortlist.set(definition, own + NEIGHBOUR * support);
  }
  return { best: byScore(shortlist), connections, total: scores.size };
}

/** A word's weight falls with the number of files that hold it. */
async function weigh({ facts, texts, signal }: View, stems: string[]) {
  const terms = stems.map((stem): Term => {
    const forms = [stem, stem.charAt(0).toUpperCase() + stem.slice(1), stem.toUpperCase()];
    const [lower, capital, upper] = forms.map((form) => Buffer.from(form).toString("latin1"));
    return { stem, pattern: new RegExp(`${lower}(?<![a-zA-Z]${lower})|${capital}|${upper}`), weight: 0 };
  });
  const pace = new Pace(signal);
  const matching: { path: string; present: Term[] }[] = [];
  for (const path of facts.keys()) {
    if (pace.due()) await pace.rest();
    const bytes = texts.bytes(path);
    const present = terms.filter(({ pattern }) => pattern.test(bytes) || pattern.test(path));
    if (present.length > 0) matching.push({ path, present });
  }
  for (const term of terms) {
    term.weight = Math.log(1 + facts.size / (1 + matching.filter(({ present }) => present.includes(term)).length));
  }
  const paths = matching.map((it) => ({ ...it, score: it.present.reduce((sum, { weight }) => sum + weight, 0) }));
  return { terms, paths };
}

function termsByBody({ graph, texts }: View, path: string, terms: Term[]): Map<Definition, Set<Term>> {
  const found = new Map<Definition, Set<Term>>();
  for (const [at, line] of texts.bytes(path).split("\n").entries()) {
    const present = terms.filter(({ pattern }) => pattern.test(line));
    const definition = present.length > 0 ? graph.at(path, at + 1) : undefined;
    if (definition) found.set(definition, new Set([...(found.get(definition) ?? []), ...present]));
  }
  return found;
}

function scoreOf(definition: Definition, terms: Term[], inBody: Set<Term> | undefined, asked: number): number {
  const { name, owner, doc, signature, path, startLine, endLine } = definition;
  const own = `${name} ${doc} ${signature}`;
  if (!inBody && !terms.some(({ pattern }) => pattern.test(own))) return 0;
  const nameStems = wordsOf(name).map(stemOf);
  // A long body holds most words by chance.
  const body = WEIGHTS.body / Math.max(1, Math.log10(1 + endLine - startLine));
  let [score, matched, named] = [0, 0, 0];
  for (const term of terms) {
    const { stem, pattern, weight } = term;
    const inName = nameStems.includes(stem) ? 1 : pattern.test(name) ? 0.5 : 0;
    const text = pattern.test(doc) ? WEIGHTS.doc : pattern.test(signature) ? WEIGHTS.signature : 0;
    const place = pattern.test(owner?.qualifiedName ?? "") ? WEIGHTS.owner : pattern.test(path) ? WEIGHTS.path : 0;
    const worth = Math.max(inName * WEIGHTS.name, text, inBody?.has(term) ? body : 0) + place;
    score += weight * worth;
    matched += Number(worth > 0);
    named += inName;
  }
  const kind = isCallable(definition) || isType(definition) ? 1 : 0.6;
  return score * kind * (0.5 + matched / asked) * (1 + (0.3 * named) / Math.max(nameStems.length, named, 1));
}

async function connectionsAmong({ graph }: View, shortlist: ReadonlyMap<Definition, number>): Promise<Connection[]> {
  const connections: Connection[] = [];
  for (const from of shortlist.keys()) {
    const seen = new Set([from]);
    for (const { site, targets } of await graph.callees(from)) {
      for (const to of targets.filter((target) => shortlist.has(target) && !seen.has(target))) {
        seen.add(to);
        connections.push({ from, to, site });
      }
    }
  }
  return connections;
}
