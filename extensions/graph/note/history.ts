/** The agent's recent edits, to tell a call that it has already rewritten from one that it has yet to. */
import type { CallSite } from "../link/model.ts";
import { wordPattern } from "../live/texts.ts";
import type { View } from "../live/view.ts";

const MAX_EDITS = 50;
const MAX_CALL_CHARACTERS = 2000;

export class History {
  /** Oldest first. `settled` names the functions whose signature has changed since, so this edit was not for that. */
  readonly #edits: { path: string; before: string; settled: Set<string> }[] = [];

  record(path: string, before: string): void {
    if (this.#edits.push({ path, before, settled: new Set() }) > MAX_EDITS) this.#edits.shift();
  }

  /** Whether the call is new, in a file from which another call of that name has gone. */
  isUpdated({ texts }: View, { path, line, name }: CallSite, callee: string): boolean {
    const edit = this.#edits.find((each) => each.path === path && !each.settled.has(callee));
    if (!edit) return false;
    const from = (first: number): string[] => callsIn(texts.lines(path, first, Infinity).join("\n"), name);
    const [before, now, [call = ""]] = [callsIn(edit.before, name), from(1), from(line)];
    const count = (calls: string[], text: string): number => calls.filter((each) => each === text).length;
    return !before.includes(call) && before.some((old) => count(now, old) < count(before, old));
  }

  settle(callee: string): void {
    for (const { settled } of this.#edits) settled.add(callee);
  }
}

/** The arguments of each call of `name`, without layout. A definition looks the same, and is passed over. */
function callsIn(text: string, name: string): string[] {
  const { source } = wordPattern(name, "\\s*(?:<[^()]{0,200}>)?\\(");
  return [...text.matchAll(new RegExp(`(?<!\\b(?:def|function|fn|func|fun)\\s+)${source}`, "gu"))].map((match) => {
    const rest = text.slice(match.index + match[0].length).slice(0, MAX_CALL_CHARACTERS);
    let depth = 1;
    const end = [...rest.matchAll(/[()]/g)].find(([bracket]) => {
      depth += bracket === "(" ? 1 : -1;
      return depth === 0;
    });
    return withoutLayout(rest.slice(0, end?.index));
  });
}

/** The same for code that a formatter has only wrapped or requoted. */
export function withoutLayout(code: string): string {
  return code
    .replace(/\s+/g, "")
    .replace(/,(?=[)\]}>]|$)/g, "")
    .replaceAll("'", '"');
}
