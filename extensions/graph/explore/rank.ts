/**
 * Ranks files for a query: all of them by BM25 and their paths, then the best few by a close look. The weights were
 * fitted to the subjects of bug fixes, so that a score is the logarithm of the odds that the file is the one meant.
 */

import { subjectOf } from "../../code/languages/tests.ts";
import { compareText } from "../../text.ts";
import { Pace } from "../../workspace/pace.ts";
import { isTestFile } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { nameScore, normalised, type Saturation, saturated, weighted } from "./bm25.ts";
import { TermMatcher } from "./matcher.ts";
import { placesIn, type RankedPlace, type WeightedQuery } from "./places.ts";
import type { Query } from "./query.ts";
import { type FileCounts, gatherStatistics, type TermStatistics } from "./survey.ts";

const SHORTLIST = 60;
const TEXT_SATURATION: Saturation = { k: 3, b: 0.4 };
const PAIR_SATURATION: Saturation = { k: 1.2, b: 0.75 };
/** How many occurrences in a file's text count as much as one in its path. */
const OCCURRENCES = { name: 8, folders: 3 };
/** For each kind of match. */
const WEIGHTS = { text: 0.33, name: 0.39, folders: 0.36, pairs: 0.2, passage: 0.45, definition: 0.1 };
/** Added to the score. A file that branches a lot holds behaviour, which is what people mostly look for. */
const BONUSES = { definesName: 1.5, holdsIdentifier: 0.5, branches: 0.44 };
/** For tests that were not asked for, and for generated files. */
const DEMOTION = { factor: 0.7, penalty: 1.5 };
/** The share of its lead that a test passes on to the file that it is named after. */
const TEST_SUPPORT = 0.6;
/** About how many files the smallest workspace had that the weights were fitted to. */
const FITTED_FILES = 600;
/** More terms give higher scores, without the best file being that much surer. */
const LENGTH_EXPONENT = 0.25;

interface Scored {
  path: string;
  score: number;
}

export interface RankedFile extends Scored {
  /** Best first. Empty if only its path matches. */
  places: RankedPlace[];
}

export interface Ranking {
  /** Best first, with generated files last. */
  files: RankedFile[];
  /** How many files hold any of the words. */
  total: number;
  /** The words that no file holds. */
  absent: string[];
}

export async function rank(view: View, query: Query): Promise<Ranking> {
  const matcher = new TermMatcher(query);
  const statistics = await gatherStatistics(view, query, matcher);
  const { weights } = statistics;
  const absent = query.terms.filter((_, term) => weights[term] === 0).map(({ word }) => word);
  const scale = (query.terms.length - absent.length) ** -LENGTH_EXPONENT;
  const demoted = (path: string, score: number): number => {
    const isSecondary = view.generated.has(path) || (isTestFile(path) && !query.wantsTests);
    return isSecondary ? score * DEMOTION.factor - DEMOTION.penalty : score;
  };

  const pace = new Pace(view.signal);
  const scores = new Map<string, number>();
  for (const file of statistics.files) {
    if (pace.due()) await pace.rest();
    scores.set(file.path, overallScore(file, statistics) * scale);
  }
  const candidates = withSupportOfTests(scores).map(({ path, score }) => {
    return { path, overall: score, score: demoted(path, score) };
  });

  const files: RankedFile[] = [];
  for (const { path, overall } of candidates.sort(bestFirst).slice(0, SHORTLIST)) {
    if (pace.due()) await pace.rest();
    const { places, matches, bonus } = scoreInDetail(view, path, { query, matcher, weights });
    files.push({ path, places, score: demoted(path, overall + matches * scale + bonus) });
  }
  return { files: view.generated.last(files.sort(bestFirst)), total: candidates.length, absent };
}

/** A test tells in plain words what its subject does, so a file gains where its own test matches better. */
function withSupportOfTests(scores: ReadonlyMap<string, number>): Scored[] {
  const files = [...scores].map(([path, score]) => ({ path, score }));
  const tests = files.filter(({ path }) => isTestFile(path)).sort(bestFirst);
  const bySubject = Map.groupBy(tests.slice(0, SHORTLIST), ({ path }) => subjectOf(path));
  return files.map(({ path, score }) => {
    const test = isTestFile(path) ? undefined : bySubject.get(subjectOf(path))?.[0];
    return { path, score: score + TEST_SUPPORT * Math.max(0, (test?.score ?? 0) - score) };
  });
}

function bestFirst(a: Scored, b: Scored): number {
  return b.score - a.score || compareText(a.path, b.path);
}

function overallScore(file: FileCounts, { averageLength, weights, pathWeights, pairWeights }: TermStatistics): number {
  const { inText, inName, inFolders } = file;
  const relativeLength = file.length / averageLength;
  const frequencies = inText.map((count, term) => {
    const inPath = OCCURRENCES.name * (inName[term] ?? 0) + OCCURRENCES.folders * (inFolders[term] ?? 0);
    return saturated(normalised(count, relativeLength, TEXT_SATURATION) + inPath, TEXT_SATURATION);
  });
  const pairs = file.pairs.map((count) =>
    saturated(normalised(count, relativeLength, PAIR_SATURATION), PAIR_SATURATION),
  );
  const inFoldersOnly = inFolders.map((worth, term) => (inName[term] ? 0 : worth));
  return (
    WEIGHTS.text * weighted(frequencies, weights) +
    WEIGHTS.name * nameScore(inName, file.nameWords, pathWeights) +
    WEIGHTS.folders * weighted(inFoldersOnly, pathWeights) +
    WEIGHTS.pairs * weighted(pairs, pairWeights)
  );
}

function scoreInDetail(
  view: View,
  path: string,
  search: WeightedQuery,
): { places: RankedPlace[]; matches: number; bonus: number } {
  const text = view.texts.content(path).toString();
  const { places, passage } = placesIn(view, path, text, search);
  const bestDefinition = places.find(({ definition }) => definition);
  const matches = WEIGHTS.passage * (passage?.score ?? 0) + WEIGHTS.definition * (bestDefinition?.score ?? 0);

  const holdsIdentifier = search.query.identifiers.some((it) => text.includes(it) || path.includes(it));
  const branches = text.match(/\bif\b/g)?.length ?? 0;
  // In a small workspace no word is rare, so the matches would be outweighed.
  const sizeShare = Math.min(1, Math.log(view.facts.size) / Math.log(FITTED_FILES)) ** 2;
  let bonus = BONUSES.branches * Math.log(1 + branches) * sizeShare;
  if (holdsIdentifier) bonus += BONUSES.holdsIdentifier;
  if (places.some(({ isNamed }) => isNamed)) bonus += BONUSES.definesName;
  return { places, matches, bonus };
}
