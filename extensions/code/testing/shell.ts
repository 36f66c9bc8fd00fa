/** Enough of the shell's syntax to take a script apart and to write a command. */

export interface ShellStep {
  words: string[];
  /** False if the shell does more than split it into words: it expands a variable, redirects or groups. */
  isLiteral: boolean;
  /** What joins it to the next step. */
  operator?: string;
}

const PART = String.raw`'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\$\([^)]*\)|[<>]&`;
const TOKEN = new RegExp(String.raw`(&&|\|\||[;|&\n])|#.*|((?:${PART}|[^\s;|&])+)`, "g");
const QUOTED = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/g;
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

export function stepsOf(script: string): ShellStep[] {
  const steps: ShellStep[] = [];
  let step: ShellStep = { words: [], isLiteral: true };
  for (const [, operator, word] of script.replaceAll("\\\n", " ").matchAll(TOKEN)) {
    if (word) {
      step.words.push(unquoted(word));
      step.isLiteral &&= isLiteral(word);
    } else if (operator && step.words.length > 0) {
      steps.push({ ...step, operator });
      step = { words: [], isLiteral: true };
    }
  }
  return step.words.length > 0 ? [...steps, step] : steps;
}

function unquoted(word: string): string {
  return word.replace(
    QUOTED,
    (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1"),
  );
}

function isLiteral(word: string): boolean {
  const expands = /\$[\w{(]|`/.test(word.replace(QUOTED, (_, _single, double = "") => double));
  return !expands && !/[<>]|^[(~]/.test(word.replace(QUOTED, "_"));
}

export function isAssignment(word: string): boolean {
  return /^[A-Za-z_]\w*=/.test(word);
}

/** The name in `NAME=value` stays outside the quotes, or the shell would not take it for a variable. */
export function quoted(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  const name = /^[\w.-]+=/.exec(word)?.[0] ?? "";
  return `${name}'${word.slice(name.length).replaceAll("'", "'\\''")}'`;
}
