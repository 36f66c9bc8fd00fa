/** Where a name is written without a call that the graph knows: a callback, a string, a setting, an unparsed file. */
import { failedToParse } from "../code/read/facts.ts";
import { Pace } from "../workspace/pace.ts";
import { isTestFile } from "./kinds.ts";
import { listed, siteRow } from "./layout.ts";
import { doubtAbout } from "./live/gaps.ts";
import { callPattern, type Hit } from "./live/texts.ts";
import type { View } from "./live/view.ts";

export const MAX_MENTIONS = 5;

const IMPORT = /^\s*(?:import\b|from\s+\S+\s+import\b|(?:pub\s+)?use\s|using\s|export\s+(?:type\s+)?[{*])/;
/** A comment, a documentation role, or a run of words that only a sentence has. */
const PROSE = /^\s*(?:#(?![[\w])|\/\/|\/?\*|--\s|"""|>>>)|:\w+:`|(?:\b[A-Za-z]+ ){2}(?:the|an?|to|be|that|this) [a-z]/;
const DOCUMENT = /\.(?:mdx?|rst|txt)$/;

/** In the order shown. `doubt`: in a file whose calls the graph may have missed. */
const SORTS = ["doubt", "use", "test", "import", "prose"] as const;

export interface Mention extends Hit {
  sort: (typeof SORTS)[number];
}

/** The likeliest uses come first. Without `paths`, every file is searched. */
export async function findMentions(view: View, word: string, paths?: Iterable<string>): Promise<Mention[]> {
  const definitions = Map.groupBy(view.graph.named(word), ({ path }) => path);
  const call = callPattern(word);
  const hits = await view.texts.search(word, view.signal, paths);
  const pace = new Pace(view.signal);
  const mentions: Mention[] = [];
  for (const [path, inFile] of Map.groupBy(hits, (hit) => hit.path)) {
    if (pace.due()) await pace.rest();
    const [facts, defined] = [view.facts.get(path), definitions.get(path)];
    const doubted = doubtAbout(view, path) !== undefined;
    const isParsed = facts !== undefined && !failedToParse(facts);
    const isCalled = isParsed && facts.called.includes(` ${word} `);
    // What looks like a call there is a signature, or a call that the linker has sent to this definition or another.
    const judged = !doubted && definitions.size > 0 && (isCalled || defined);
    const usual = DOCUMENT.test(path) ? "prose" : isTestFile(path) ? "test" : "use";
    for (const { line, text } of inFile) {
      if ((judged && call.test(text)) || defined?.some((each) => each.line === line)) continue;
      const sort = usual === "prose" || PROSE.test(text) ? "prose" : IMPORT.test(text) ? "import" : usual;
      // A grammar that stumbles on one line still reads most others, so there only what looks like a call is suspect.
      const suspect = doubted && sort === usual && (!isParsed || call.test(text));
      mentions.push({ path, line, text, sort: suspect ? "doubt" : sort });
    }
  }
  return SORTS.flatMap((sort) => mentions.filter((mention) => mention.sort === sort));
}

/** Whether it may make the code run, which an import or a sentence does not. */
export function isUse({ sort }: Mention): boolean {
  return sort !== "import" && sort !== "prose";
}

export function mentionLines(view: View, word: string, mentions: Mention[], rows: number): string[] {
  return listed(`Other mentions of ${word}, by word search`, mentions, rows, ({ path, line, sort }) => {
    const site = { name: word, path, line, enclosing: view.graph.at(path, line) };
    return siteRow(view, site, sort === "doubt" ? doubtAbout(view, path) : "");
  });
}
