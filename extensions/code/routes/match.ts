/** Finds the routes that a URL, or a path as someone wrote it, may mean. */
import { escapeRegExp } from "../../text.ts";
import { ANY_METHOD, type Route } from "./model.ts";
import { HOLE } from "./run/texts.ts";

export interface MethodAndPath {
  method: string;
  /** Without host and query. A `HOLE` at its start is an unknown base, and any other is a value. */
  path: string;
}

export interface RouteMatch {
  route: Route;
  /** Whether an unknown base or prefix had to stand for something. */
  isByEnd: boolean;
}

interface Segment {
  /** `unknown` is a prefix that could not be worked out. Like the `rest`, it takes any number of segments. */
  kind: "literal" | "pattern" | "parameter" | "optional" | "rest" | "unknown";
  text: string;
  pattern?: RegExp;
}

/** How well the segments fit, one mark for each of the URL's. Earlier segments count more, as they do in a router. */
const MARKS = { literal: "4", pattern: "3", parameter: "2", optional: "2", unknown: "1", rest: "0" };

const WORD_MARKS = new RegExp(`[${MARKS.literal}${MARKS.pattern}]`, "g");

const segmented = new WeakMap<Route, Segment[]>();

function segmentsOf(route: Route): Segment[] {
  const segments = segmented.get(route) ?? split(route.path).map(segmentOf);
  segmented.set(route, segments);
  return segments;
}

function split(path: string): string[] {
  return path.split("/").filter(Boolean);
}

function segmentOf(text: string): Segment {
  if (text === HOLE) return { kind: "unknown", text };
  if (/^\{[^{}]*\}$/.test(text)) return { kind: parameterKind(text), text };
  if (!/[{…*]/.test(text)) return { kind: "literal", text };
  const pieces = text.split(/\{[^{}]*\}|[…*]/).map(escapeRegExp);
  return { kind: "pattern", text, pattern: new RegExp(`^${pieces.join(".*")}$`) };
}

/** Tells `{path*}` and `{page?}` from a plain `{id}`. */
function parameterKind(text: string): Segment["kind"] {
  if (text.endsWith("*}")) return "rest";
  return text.endsWith("?}") ? "optional" : "parameter";
}

/** The most specific routes that fit. There are several only if they fit equally well. */
export function bestMatches(routes: readonly Route[], { method, path }: MethodAndPath): RouteMatch[] {
  const hasUnknownBase = path.startsWith(HOLE);
  const parts = split(hasUnknownBase ? path.slice(HOLE.length) : path);
  let best: RouteMatch[] = [];
  let bestScore = "";
  for (const route of routes) {
    if (!allows(route, method)) continue;
    const fit = fitOf(segmentsOf(route), parts, hasUnknownBase);
    if (!fit) continue;
    const score = `${fit.score}${Number(route.method === method)}`;
    if (score > bestScore) {
      best = [];
      bestScore = score;
    }
    if (score === bestScore) best.push({ route, isByEnd: fit.isByEnd });
  }
  return best;
}

export function allows(route: Route, method: string): boolean {
  const isHeadOfGet = method === "HEAD" && route.method === "GET";
  return route.method === method || route.method === ANY_METHOD || method === ANY_METHOD || isHeadOfGet;
}

/** An unknown base may stand for the route's first segments, as long as those are plain words. */
function fitOf(segments: Segment[], parts: string[], hasUnknownBase: boolean) {
  for (let skipped = 0; skipped <= segments.length; skipped++) {
    const marks = marksOf(segments, skipped, parts, 0);
    const words = marks?.match(WORD_MARKS)?.length ?? 0;
    const isByEnd = skipped > 0 || segments.some(({ kind }) => kind === "unknown");
    // Without a word in common, `/{slug}` and `/*` would take every URL that fits nothing else.
    const isRoot = parts.length === 0 && segments.length === 0 && !hasUnknownBase;
    const isOwnValue = !hasUnknownBase && !isByEnd && segments.every(({ kind }) => kind === "parameter");
    if (marks !== undefined && (words > 0 || isRoot || isOwnValue)) {
      // Scores are compared as strings, so each number gets two digits, and the most important comes first.
      const rank = [words, Number(!marks.includes(MARKS.rest)), 99 - skipped, Number(!isByEnd)];
      return { isByEnd, score: `${rank.map((number) => String(number).padStart(2, "0")).join("")}${marks}` };
    }
    const kind = segments[skipped]?.kind;
    if (!hasUnknownBase || (kind !== "literal" && kind !== "unknown")) break;
  }
  return undefined;
}

/** Undefined if the segments from `at` do not fit the parts from `from`. */
function marksOf(segments: Segment[], at: number, parts: string[], from: number): string | undefined {
  const segment = segments[at];
  if (!segment) return from === parts.length ? "" : undefined;
  const { kind } = segment;
  const left = parts.length - from;
  const least = kind === "optional" || kind === "rest" || kind === "unknown" ? 0 : 1;
  const most = Math.min(kind === "rest" || kind === "unknown" ? left : 1, left);
  for (let taken = most; taken >= least; taken--) {
    if (taken === 1 && !accepts(segment, parts[from] ?? "", left === 1)) continue;
    const others = marksOf(segments, at + 1, parts, from + taken);
    if (others !== undefined) return MARKS[kind].repeat(taken) + others;
  }
  return undefined;
}

/** An unknown end of the last part may be the query. */
function accepts({ kind, text, pattern }: Segment, part: string, isLast: boolean): boolean {
  if (kind === "literal") return part === text || (isLast && part === text + HOLE);
  return pattern?.test(part) ?? true;
}
