/** Which branches of `#if` the grammar gets: all of them, unless they only make sense one at a time. */
import type { Mask } from "./mask.ts";
import { type Directive, isDirective, nested, type Token } from "./tokens.ts";

interface Branch {
  /** Whether it stands under `#if 0`. */
  isDead: boolean;
  tokens: Token[];
}

const DEPTHS: Record<string, number> = { "(": 1, "{": 1, "[": 1, ")": -1, "}": -1, "]": -1 };

/** The code and the directives that count. Every directive is masked, and so is each branch that is left out. */
export function chooseBranches(pieces: (Token | Directive)[], mask: Mask): { code: Token[]; directives: Directive[] } {
  const file: Branch = { isDead: false, tokens: [] };
  const directives: Directive[] = [];
  const open: Branch[][] = [];
  const current = (): Branch => open.at(-1)?.at(-1) ?? file;
  const close = (): void => {
    const branches = open.pop() ?? [];
    const { tokens } = current();
    for (const token of kept(branches, mask)) tokens.push(token);
  };
  const branchAt = ({ tokens }: Directive): Branch => {
    const isNever = tokens.length === 1 && tokens[0]?.text === "0";
    return { isDead: isNever || (open.at(-2)?.at(-1)?.isDead ?? false), tokens: [] };
  };

  for (const piece of pieces) {
    if (!isDirective(piece)) {
      current().tokens.push(piece);
      continue;
    }
    mask.blank(piece);
    if (piece.name.startsWith("if")) open.push([]);
    if (/^(?:if|el)/.test(piece.name)) open.at(-1)?.push(branchAt(piece));
    if (piece.name === "endif") close();
    if (!current().isDead) directives.push(piece);
  }
  while (open.length > 0) close();
  return { code: file.tokens, directives };
}

function kept(branches: Branch[], mask: Mask): Token[] {
  for (const token of branches.flatMap(({ isDead, tokens }) => (isDead ? tokens : []))) mask.blank(token);
  const live = branches.filter(({ isDead, tokens }) => !isDead && tokens.length > 0).map(({ tokens }) => tokens);
  if (live.length < 2 || live.every(standsAlone)) return live.flat();
  const [first = [], ...others] = live;
  for (const tokens of others) mask.hide(nested(tokens));
  return first;
}

/** Whether it holds whole declarations, statements or items of a list. */
function standsAlone(tokens: Token[]): boolean {
  const depth = tokens.reduce((sum, { kind, text }) => sum + ((kind === "mark" && DEPTHS[text]) || 0), 0);
  if (depth !== 0 || tokens[0]?.text === "else") return false;
  const startOfLastLine = tokens.findLast(({ startsLine }) => startsLine) ?? tokens[0];
  const endsInMacro = /^[A-Z][A-Z\d_]+$/.test(startOfLastLine?.text ?? "") && tokens.some(({ text }) => text === "{");
  return endsInMacro || /^[;},]$/.test(tokens.at(-1)?.text ?? "");
}
