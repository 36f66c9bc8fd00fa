/**
 * The preprocessor's lines, taken out before parsing. Any build may be the one that matters, so all the branches of an
 * `#if` stay wherever they can follow each other. The grammar would read only those that hold whole constructs.
 */

const DIRECTIVE =
  /^[\s\uFEFF]*#\s*(if|elif|else|endif|define|undef|(?:end)?region|pragma|nullable|line|error|warning|r|load|:\w+)\b/;
const COMMENTS = [/\/\/.*/, /\/\*[\s\S]*?\*\//];
/** Raw, verbatim and plain strings, and characters. */
const LITERALS = [/("{3,})[\s\S]*?\1/, /@\$?"[^"]*(?:""[^"]*)*"/, /"(?:[^"\\\n]|\\.)*"/, /'(?:[^'\\\n]|\\.)+'/];
const COMMENT_OR_LITERAL = new RegExp([...COMMENTS, ...LITERALS].map(({ source }) => source).join("|"), "g");
const CALLED_NAME = /([\p{L}_][\p{L}\p{N}_]*)\s*(?:<[^()]*>)?\(/gu;
const NOT_CALLED = /^(?:base|catch|default|for|foreach|if|lock|nameof|new|return|switch|this|typeof|using|when|while)$/;

/** How many lines of comments and directives may lie between an operator and the `#if` that follows it. */
const MAX_GAP = 10;

/** A call in a dropped branch is kept as a comment that starts with this and goes on with the called name. */
export const SKIPPED_CALL = "/*call:";

/** The lines of one branch, counted from 0, without its directives. */
interface Branch {
  from: number;
  to: number;
}

export function withoutDirectives(source: string): string {
  if (!/^[ \t\uFEFF]*#/m.test(source)) return source;
  const lines = source.split("\n");
  // A line inside a long string or a comment may look like a directive.
  const code = source
    .replace(COMMENT_OR_LITERAL, (text) => text.replace(/[^\n]+/g, text.startsWith("/") ? "" : "_"))
    .split("\n");
  const groups: Branch[][] = [];
  for (const [index, line] of code.entries()) {
    const directive = DIRECTIVE.exec(line)?.[1];
    if (!directive) continue;
    lines[index] = "";
    code[index] = "";
    if (directive === "if") groups.push([]);
    const group = groups.at(-1);
    if (!group || !["if", "elif", "else", "endif"].includes(directive)) continue;
    const previous = group.at(-1);
    if (previous) previous.to = index;
    if (directive === "endif") skipAlternatives(groups.pop() ?? [], lines, code);
    else group.push({ from: index + 1, to: lines.length });
  }
  return lines.join("\n");
}

/** Where the branches are versions of one part of a construct, such as a method's head, only the first stays. */
function skipAlternatives(branches: Branch[], lines: string[], code: string[]): void {
  const textOf = ({ from, to }: Branch): string => code.slice(from, to).join("\n").trim();
  const [first, ...alternatives] = branches.filter(textOf);
  if (!first) return;
  const canFollowEachOther = [first, ...alternatives].map(textOf).every(isWhole) && !followsOperator(first, code);
  if (canFollowEachOther) return;
  for (const { from, to } of alternatives) {
    for (let index = from; index < to; index++) {
      const calls = callsIn(code[index] ?? "");
      const wasDroppedByInnerIf = lines[index]?.startsWith(SKIPPED_CALL);
      if (!wasDroppedByInnerIf) lines[index] = calls.map((name) => `${SKIPPED_CALL}${name}*/`).join("");
      code[index] = "";
    }
  }
}

/** Whether the text is a run of declarations, statements, attributes or items, after which another can stand. */
function isWhole(text: string): boolean {
  const count = (brackets: RegExp): number => text.match(brackets)?.length ?? 0;
  const continuesSomething = /^(?:[.:?=+|&{})]|(?:else|catch|finally|where)\b)/.test(text);
  return /[;},\]]$/.test(text) && count(/[({]/g) === count(/[)}]/g) && !continuesSomething;
}

/** Whether the code above the branch waits for the rest of an expression. */
function followsOperator({ from }: Branch, code: string[]): boolean {
  const above = code
    .slice(Math.max(from - MAX_GAP, 0), from)
    .join("")
    .trimEnd();
  return /(?:[=?+&|]|=>|\breturn)$/.test(above);
}

function callsIn(line: string): string[] {
  const isDeclaration = /^\s*(?:public|private|protected|internal)\b[^=]*$/.test(line);
  if (isDeclaration) return [];
  return [...line.matchAll(CALLED_NAME)].map(([, name = ""]) => name).filter((name) => !NOT_CALLED.test(name));
}
