/**
 * A small project with tests. Its code has a function `answer` that returns `ANSWER`, and its nth test file fails when
 * that is n. So a real run can show that a command passes on sound code, and that it runs every one of the files.
 */
export interface Project {
  files: Record<string, string>;
  tests: string[];
  /** As printed, for the files in that order. */
  commands: string[];
  /** The programs that must be on PATH for a real run. */
  needs?: string[];
  /** The shell command that installs its dependencies. */
  setup?: string;
  /** Why it is not run for real. */
  printedOnly?: string;
}

export const ANSWER = "__ANSWER__";

/** `write` gives the text of the test file that fails on the answer `n`. */
export function withTests(
  paths: string[],
  write: (n: number, path: string) => string,
  project: Omit<Project, "tests">,
) {
  const tests = Object.fromEntries(paths.map((path, at) => [path, write(at + 1, path)]));
  return { ...project, tests: paths, files: { ...tests, ...project.files } };
}

export function filesOf({ files }: Project, answer: number): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(ANSWER, `${answer}`)]));
}
