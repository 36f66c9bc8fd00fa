/** A close look at one file: the definitions and the lines in it that match a query best. */
import type { Definition } from "../../code/link/model.ts";
import { isCallable, isType } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { nameScore, normalised, type Saturation, saturated, weighted } from "./bm25.ts";
import type { TermMatch, TermMatcher } from "./matcher.ts";
import type { Query } from "./query.ts";
import { wordsOf } from "./words.ts";

const PASSAGE_LINES = 5;
const SATURATION: Saturation = { k: 1.2, b: 0.5 };
const USUAL_DEFINITION_LINES = 20;
/** How many occurrences in a definition's body count as much as one here. */
const OCCURRENCES = { name: 3, doc: 1, owner: 0.3 };
const FACTORS = { data: 0.7, inlineTest: 0.5, named: 2 };

export interface WeightedQuery {
  query: Query;
  matcher: TermMatcher;
  weights: number[];
}

/** A few lines in a row, with the weight of the terms that they hold. */
export interface MatchingLines {
  /** The line with its most telling term. */
  line: number;
  score: number;
}

export interface RankedPlace {
  /** Undefined for the code that stands outside of any definition, such as a component's template. */
  definition: Definition | undefined;
  /** The best one in its own text. Undefined if only its documentation matches. */
  passage: MatchingLines | undefined;
  score: number;
  /** Whether the query is its very name, or has that written as code. */
  isNamed: boolean;
}

type LineMatch = TermMatch & { line: number };

export interface FilePlaces {
  /** Best first. */
  places: RankedPlace[];
  /** The best of the whole file. */
  passage: MatchingLines | undefined;
}

export function placesIn(view: View, path: string, text: string, weightedQuery: WeightedQuery): FilePlaces {
  const matches = withLines(weightedQuery.matcher.matchesIn(text), text);
  const byDefinition = Map.groupBy(matches, ({ line }) => view.graph.at(path, line));
  const definitions = view.graph.inFile(path);
  const places = definitions.map((it) => placeOf(view, it, byDefinition.get(it) ?? [], weightedQuery));

  const outside = bestPassage(byDefinition.get(undefined) ?? [], weightedQuery.weights);
  if (outside) places.push({ definition: undefined, passage: outside, score: outside.score, isNamed: false });
  return {
    places: places.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score),
    passage: bestPassage(matches, weightedQuery.weights),
  };
}

function withLines(matches: TermMatch[], text: string): LineMatch[] {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return matches.map((match) => {
    while (lineEnd >= 0 && lineEnd < match.start) {
      line++;
      lineEnd = text.indexOf("\n", lineEnd + 1);
    }
    return { ...match, line };
  });
}

function placeOf(view: View, definition: Definition, matches: LineMatch[], weightedQuery: WeightedQuery): RankedPlace {
  const { query, matcher, weights } = weightedQuery;
  const { name, qualifiedName, doc, path, startLine, endLine } = definition;
  const inName = matcher.presenceIn(name);
  const inDoc = matcher.presenceIn(doc);
  const matchesItself = matches.length > 0 || weighted(inName, weights) + weighted(inDoc, weights) > 0;
  if (!matchesItself) return { definition, passage: undefined, score: 0, isNamed: false };

  const inOwner = matcher.presenceIn(qualifiedName.slice(0, -name.length));
  const relativeLength = (endLine - startLine + 1) / USUAL_DEFINITION_LINES;
  const frequencies = matcher.count(matches).map((inBody, term) => {
    const inHeading =
      OCCURRENCES.name * (inName[term] ?? 0) +
      OCCURRENCES.doc * (inDoc[term] ?? 0) +
      OCCURRENCES.owner * (inOwner[term] ?? 0);
    return saturated(normalised(inBody, relativeLength, SATURATION) + inHeading, SATURATION);
  });
  const nameWords = wordsOf(name).length;
  let score = weighted(frequencies, weights) + nameScore(inName, nameWords, weights);

  const isWholeQuery = inName.every((worth) => worth === 1) && inName.length === nameWords;
  const isNamed = isWholeQuery || query.identifiers.some((identifier) => isNameOf(identifier, definition));
  const isInlineTest = !view.tests.has(path) && view.tests.holds({ path, enclosing: definition });
  if (isNamed) score *= FACTORS.named;
  if (isInlineTest && !query.wantsTests) score *= FACTORS.inlineTest;
  if (!isCallable(definition) && !isType(definition)) score *= FACTORS.data;
  return { definition, passage: bestPassage(matches, weights), score, isNamed };
}

/** `Cart.total` names that method, and `cart.addItem` any `addItem`. */
function isNameOf(identifier: string, { name, qualifiedName }: Definition): boolean {
  return identifier === qualifiedName || (identifier.split(".").includes(name) && wordsOf(name).length > 1);
}

function bestPassage(matches: LineMatch[], weights: number[]): MatchingLines | undefined {
  const latest = new Map<number, LineMatch>();
  const weightOf = ({ term, worth }: TermMatch): number => worth * (weights[term] ?? 0);
  let best: MatchingLines | undefined;
  for (const match of matches) {
    latest.set(match.term, match);
    let score = 0;
    let heaviest = match;
    for (const other of latest.values()) {
      if (match.line - other.line >= PASSAGE_LINES) continue;
      score += weightOf(other);
      if (weightOf(other) > weightOf(heaviest)) heaviest = other;
    }
    if (!best || score > best.score) best = { line: heaviest.line, score };
  }
  return best;
}
