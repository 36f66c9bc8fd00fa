/** What `graph_explore` has to beat: textbook BM25 over whole files, with identifiers split and tests demoted. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isTestFile } from "../../extensions/code/languages/tests.ts";
import { normalised, rarity, saturated, sum } from "../../extensions/graph/explore/bm25.ts";
import { readQuery } from "../../extensions/graph/explore/query.ts";
import { stemOf, wordsOf } from "../../extensions/graph/explore/words.ts";
import { git } from "../../specs/support/sandbox.ts";
import { isSource } from "./fixes.ts";

const SATURATION = { k: 1.2, b: 0.75 };
const TEST_FACTOR = 0.35;

interface Document {
  path: string;
  blob: string;
  counts: Map<string, number>;
  length: number;
}

export class Baseline {
  readonly #repo: string;
  readonly #known = new Map<string, Document>();

  constructor(repo: string) {
    this.#repo = repo;
  }

  /** The files of the commit that is checked out, best first. */
  rank(question: string): string[] {
    const documents = this.#documents();
    const averageLength = sum(documents.map(({ length }) => length)) / documents.length;
    const terms = readQuery(question).terms.map(({ stem }) => {
      return { stem, weight: rarity(documents.filter(({ counts }) => counts.has(stem)).length, documents.length) };
    });
    const scored = documents.map(({ path, counts, length }) => {
      const scores = terms.map(({ stem, weight }) => {
        return weight * saturated(normalised(counts.get(stem) ?? 0, length / averageLength, SATURATION), SATURATION);
      });
      return { path, score: sum(scores) * (isTestFile(path) ? TEST_FACTOR : 1) };
    });
    return scored.sort((a, b) => b.score - a.score).map(({ path }) => path);
  }

  #documents(): Document[] {
    return git(this.#repo, "ls-files", "-z", "--format=%(objectname)\t%(path)")
      .split("\0")
      .flatMap((entry) => {
        const [blob = "", path = ""] = entry.split("\t");
        if (!isSource(path) || !existsSync(join(this.#repo, path))) return [];
        const known = this.#known.get(path);
        return known?.blob === blob ? known : this.#read(path, blob);
      });
  }

  #read(path: string, blob: string): Document {
    const words = wordsOf(`${path} ${readFileSync(join(this.#repo, path), "utf8")}`);
    const counts = new Map<string, number>();
    for (const stem of words.map(stemOf)) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const document = { path, blob, counts, length: words.length };
    this.#known.set(path, document);
    return document;
  }
}
