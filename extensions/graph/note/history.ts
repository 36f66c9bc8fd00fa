/** The agent's recent edits, to tell a call that it has already rewritten from one that it has yet to. */
import { DEFINING_WORDS } from "../../code/languages/other/looks.ts";
import type { CallSite } from "../../code/link/model.ts";
import { callPattern } from "../live/texts.ts";
import type { View } from "../live/view.ts";

const MAX_EDITS = 50;
const MAX_CALL_BYTES = 2000;

export class History {
  /** Oldest first. `settled` names the functions whose signature has changed since, so this edit was not for that. */
  readonly #edits: { path: string; before: string; settled: Set<string> }[] = [];

  /** `before` is the file as `Texts.bytes` would have given it. */
  record(path: string, before: string): void {
    if (this.#edits.push({ path, before, settled: new Set() }) > MAX_EDITS) this.#edits.shift();
  }

  /** Leaves out each call that is new, in a file from which another call of that name has gone. */
  outdated({ texts }: View, sites: CallSite[], callee: string): CallSite[] {
    return [...Map.groupBy(sites, ({ path }) => path)].flatMap(([path, inFile]) => {
      const edit = this.#edits.find((each) => each.path === path && !each.settled.has(callee));
      if (!edit) return inFile;
      const names = [...new Set(inFile.map(({ name }) => name))];
      const [before, now] = [callsIn(edit.before, names), callsIn(texts.bytes(path), names)];
      const [was, is] = [Map.groupBy(before, ({ args }) => args), Map.groupBy(now, ({ args }) => args)];
      if ([...was].every(([args, calls]) => (is.get(args)?.length ?? 0) >= calls.length)) return inFile;
      const untouched = new Set(now.filter(({ args }) => was.has(args)).map(({ line }) => line));
      return inFile.filter(({ line }) => untouched.has(line));
    });
  }

  settle(callee: string): void {
    for (const { settled } of this.#edits) settled.add(callee);
  }
}

/** Each call of one of these names, its arguments without layout. A definition looks the same, and is passed over. */
function callsIn(bytes: string, names: string[]): { line: number; args: string }[] {
  return names.flatMap((name) => {
    const { source } = callPattern(Buffer.from(name).toString("latin1"));
    let [line, counted] = [1, 0];
    return [...bytes.matchAll(new RegExp(`${source}(?<!\\b(?:${DEFINING_WORDS.join("|")}) [^ (]+\\()`, "gu"))].map(
      (match) => {
        line += bytes.slice(counted, match.index).split("\n").length - 1;
        counted = match.index;
        const start = match.index + match[0].length;
        let end = start;
        for (let depth = 1; depth > 0 && end < start + MAX_CALL_BYTES; end++) {
          depth += Number(bytes[end] === "(") - Number(bytes[end] === ")");
        }
        return { line, args: withoutLayout(bytes.slice(start, end)) };
      },
    );
  });
}

/** The same for code that a formatter has only wrapped or requoted. */
export function withoutLayout(code: string): string {
  return code
    .replace(/\s+/g, "")
    .replace(/,(?=[)\]}>]|$)/g, "")
    .replaceAll("'", '"');
}
