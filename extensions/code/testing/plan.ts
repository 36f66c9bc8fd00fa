/** What a language answers when asked how one file's tests are run. */

/** A runner as a project has set it up. The files whose suites have one `folder` and one `name` share a command. */
export interface Suite {
  /** Where the command runs. */
  folder: string;
  name: string;
  /** The words of each step, to be joined by `&&`. `files` count from `folder`. */
  steps(files: string[]): string[][];
  /** What a reader must know before trusting a pass. */
  caveat?: string;
}

/** A test for which no command is certain to fail when the test does. */
export interface NoCommand {
  reason: string;
}

export type TestPlan = Suite | NoCommand;

export const NO_RUNNER: NoCommand = { reason: "no known runner is set up for them" };

/** The suite for a runner that takes one file, and ignores any other without a word. */
export function oneByOne(folder: string, words: string[]): Suite {
  return { folder, name: words.join(" "), steps: (files) => files.map((file) => [...words, file]) };
}

/** A suite with one step, which ends in the files or in what `select` makes of them. */
export function suite(folder: string, words: string[], select = (files: string[]) => files): Suite {
  return { folder, name: words.join(" "), steps: (files) => [[...words, ...select(files)]] };
}
