/** One pass over every parsed file: how often each holds the query's terms, and so how much each term tells. */
import { posix } from "node:path";
import { conventionsFor } from "../../code/languages/tests.ts";
import { Pace } from "../../workspace/pace.ts";
import type { View } from "../live/view.ts";
import { rarity, sum } from "./bm25.ts";
import type { TermMatch, TermMatcher } from "./matcher.ts";
import type { Query } from "./query.ts";
import { wordsOf } from "./words.ts";

/** `a.b`, `a_b` and `a::b` are all a pair. */
const MAX_PAIR_GAP = 2;
/** Below 1, since prose is rare in code without being telling. */
const RARITY_EXPONENT = 0.75;
/** A topic is repeated in the files that are about it, while a passing word is not. */
const REPETITION_EXPONENT = 0.4;
const MAX_REPETITION = 30;
const IN_PATHS_FACTOR = 1.3;
const VAGUE_FACTOR = 0.4;

/** Each list has a number for each term, or for each pair. */
export interface FileCounts {
  path: string;
  length: number;
  inText: number[];
  inName: number[];
  inFolders: number[];
  pairs: number[];
  nameWords: number;
}

export interface TermStatistics {
  /** Those that hold any term. */
  files: FileCounts[];
  averageLength: number;
  /** What a term is worth in a file's text, and in its path. Both are 0 for a term that no file has. */
  weights: number[];
  pathWeights: number[];
  pairWeights: number[];
}

export async function gatherStatistics(view: View, query: Query, matcher: TermMatcher): Promise<TermStatistics> {
  const pace = new Pace(view.signal);
  const files: FileCounts[] = [];
  let totalLength = 0;
  for (const path of view.facts.keys()) {
    if (pace.due()) await pace.rest();
    const text = view.texts.content(path).toString();
    const counts = countIn(path, text, query, matcher);
    if (sum(counts.inText) + sum(counts.inName) + sum(counts.inFolders) > 0) files.push(counts);
    totalLength += text.length;
  }
  const total = view.facts.size;
  const pairWeights = query.pairs.map((_, pair) => rarity(files.filter(({ pairs }) => pairs[pair]).length, total));
  return { files, averageLength: Math.max(1, totalLength / total), ...weigh(files, total, query), pairWeights };
}

function countIn(path: string, text: string, query: Query, matcher: TermMatcher): FileCounts {
  const matches = matcher.matchesIn(text);
  const { dir, name } = namesOf(path);
  return {
    path,
    length: text.length,
    inText: matcher.count(matches),
    inName: matcher.presenceIn(name),
    inFolders: matcher.presenceIn(dir),
    pairs: countPairs(matches, query),
    nameWords: wordsOf(name).length,
  };
}

/** An index file is known by the name of its folder. */
function namesOf(path: string): { dir: string; name: string } {
  const { dir, name } = posix.parse(path);
  const standsForFolder = dir !== "" && conventionsFor(path)?.folderModules?.includes(name);
  return standsForFolder ? { dir: posix.dirname(dir), name: posix.basename(dir) } : { dir, name };
}

function countPairs(matches: TermMatch[], { pairs }: Query): number[] {
  const counts = pairs.map(() => 0);
  for (const [at, second] of matches.entries()) {
    const first = matches[at - 1];
    if (!first || second.start - first.end > MAX_PAIR_GAP) continue;
    const pair = pairs.findIndex(([a, b]) => a === first.term && b === second.term);
    if (pair >= 0) counts[pair] = (counts[pair] ?? 0) + 1;
  }
  return counts;
}

function weigh(files: FileCounts[], total: number, { terms }: Query): Pick<TermStatistics, "weights" | "pathWeights"> {
  const distributions = terms.map(({ isVague }, term) => {
    const holders = files.filter(({ inText, inName, inFolders }) => inText[term] || inName[term] || inFolders[term]);
    const paths = holders.filter(({ inName, inFolders }) => inName[term] || inFolders[term]).length;
    const repetition = sum(holders.map(({ inText }) => Math.min(inText[term] ?? 0, MAX_REPETITION))) / holders.length;
    const clarity = isVague ? VAGUE_FACTOR : 1;
    const topicality = Math.max(1, repetition) ** REPETITION_EXPONENT * (paths > 0 ? IN_PATHS_FACTOR : 1) * clarity;
    return holders.length > 0 ? { holders: holders.length, paths, clarity, topicality } : undefined;
  });
  const found = distributions.filter((distribution) => distribution !== undefined);
  const usualTopicality = sum(found.map(({ topicality }) => topicality)) / found.length;
  return {
    weights: distributions.map((it) =>
      it ? (rarity(it.holders, total) ** RARITY_EXPONENT * it.topicality) / usualTopicality : 0,
    ),
    pathWeights: distributions.map((it) => (it ? rarity(it.paths, total) * it.clarity : 0)),
  };
}
