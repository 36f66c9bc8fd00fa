/** Texts and annotations, read from their source: the grammar splits `$name`, and a class's annotations are often masked. */
import type { RecordEntry, Term } from "../../../read/sketch.ts";

const STRING = String.raw`"(?:\\.|[^"\\\n])*"`;
const BRACKETS = String.raw`\((?:${STRING}|[^()"])*\)|\[(?:${STRING}|[^\]"])*\]`;
const ANNOTATION = new RegExp(
  String.raw`//.*|/\*[\s\S]*?\*/|@(?:\w+\.)*(\w+)(?:\(((?:${STRING}|${BRACKETS}|[^()"[])*)\))?`,
  "g",
);
const ARGUMENT = new RegExp(`(?:${STRING}|${BRACKETS}|[^,"([])+`, "g");
const OPERAND = new RegExp(String.raw`${STRING}|[\w.]+`, "g");

export interface WrittenAnnotation {
  name: string;
  args: Term[];
  named: RecordEntry[];
}

/** The annotations in the text before a declaration's name. Their arguments are constants, which keeps this small. */
export function annotationsIn(head: string): WrittenAnnotation[] {
  return [...head.matchAll(ANNOTATION)].flatMap(([, name, inside = ""]) => {
    const given = argumentsIn(inside).map((text) => /^(?:(\w+)\s*=\s*)?(.*)$/s.exec(text) ?? []);
    const args = given.filter(([, key]) => !key).map(([, , value = ""]) => constant(value));
    const named = given.flatMap(([, key, value = ""]): RecordEntry[] => (key ? [[key, constant(value)]] : []));
    // The paths of a mapping may be given one by one.
    return name ? { name, args: args.length > 1 ? [["list", ...args]] : args, named } : [];
  });
}

function argumentsIn(text: string): string[] {
  return (text.match(ARGUMENT) ?? []).map((each) => each.trim()).filter(Boolean);
}

function constant(text: string): Term {
  const items = /^\*?(?:\[|arrayOf\()(.*)[\])]$/s.exec(text)?.[1];
  if (items !== undefined) return ["list", ...argumentsIn(items).map(constant)];
  const operands = (text.match(OPERAND) ?? []).map((each) => (each.startsWith('"') ? template(each) : dotted(each)));
  return operands.length === 1 ? (operands[0] ?? null) : ["+", ...operands];
}

function dotted(text: string): Term {
  const [first = null, ...members] = /^[\w.]+$/.test(text) ? text.split(".") : [];
  return members.reduce<Term>((owner, member) => [".", owner, member], first);
}

/** A string literal, given with its quotes, as the concatenation of its text and its `$name` parts. */
export function template(literal: string): Term {
  const pieces = literal.slice(1, -1).split(/(?<!\\)\$(\{[^{}]*\}|[A-Za-z_]\w*)/);
  const terms = pieces.map(
    (piece, at): Term => (at % 2 === 0 ? ["text", piece.replace(/\\(.)/g, "$1")] : dotted(piece.replace(/[{}]/g, ""))),
  );
  return terms.length === 1 ? (terms[0] ?? null) : ["+", ...terms];
}
