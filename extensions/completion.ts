/** What Pi offers while someone types after `/cgc`. */
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import type { Completion, Subcommand } from "./feature.ts";
import type { Session } from "./session.ts";

/** Pi replaces all of `line` with the item that is taken, so each item repeats the words before the last. */
export async function completions(
  subcommands: ReadonlyMap<string, Subcommand>,
  line: string,
  session: Session | undefined,
): Promise<AutocompleteItem[]> {
  const earlier = line.trimStart().split(/\s+/);
  const word = earlier.pop() ?? "";
  const choices = await choicesFor(subcommands, earlier, word, session);
  // While a list is open, Enter takes from it. So a word that is already whole gets none, and Enter runs the command.
  if (choices.some(({ label }) => label === word)) return [];
  const start = line.slice(0, line.length - word.length);
  return choices.map((choice) => ({ ...choice, value: start + choice.label }));
}

async function choicesFor(
  subcommands: ReadonlyMap<string, Subcommand>,
  [name, ...args]: string[],
  word: string,
  session: Session | undefined,
): Promise<Completion[]> {
  if (name === undefined) {
    const all = [...subcommands].map(([label, { description }]) => ({ label, description }));
    return all.filter(({ label }) => label.startsWith(word));
  }
  const { flags = [], valueFlags = [], completeName } = subcommands.get(name.toLowerCase()) ?? {};
  const isValue = valueFlags.includes(args.at(-1) ?? "");
  // After a space Enter must run the command. A list of flags would also stay open, and be taken, while names load.
  if (isValue || word === "") return [];
  if (word.startsWith("-")) {
    const unused = [...flags, ...valueFlags].filter((flag) => !args.includes(flag));
    return unused.filter((flag) => flag.startsWith(word)).map((label) => ({ label }));
  }
  return session && completeName ? completeName(word, session) : [];
}
