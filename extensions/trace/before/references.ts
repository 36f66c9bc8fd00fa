/** `{{before[0].user.token}}` in a header: a value from the JSON that an earlier request was answered with. */
import { type DeclaredRequest, HEADER_VALUE } from "../declaration.ts";
import { TraceError } from "../errors.ts";

const REFERENCE = /\{\{\s*before\[(\d+)\]((?:\.[^\s.[\]{}]+|\[\d+\])*)\s*\}\}/g;
const MAX_NAMES_SHOWN = 12;

export interface ResponseReference {
  text: string;
  /** Which of the `before` requests. */
  index: number;
  keys: string[];
}

export function referencesIn(text: string): ResponseReference[] {
  return [...text.matchAll(REFERENCE)].map(([whole, index, path = ""]) => ({
    text: whole,
    index: Number(index),
    keys: path.split(/[.[\]]+/).filter(Boolean),
  }));
}

/** Refuses what would otherwise be sent as it is written, and be answered with a puzzling 401. */
export function checkReferences(before: DeclaredRequest[], request: DeclaredRequest): void {
  for (const [position, { path, headers, body = "" }] of [...before, request].entries()) {
    const refuse = (problem: string): never => {
      const where = position < before.length ? `before.${position}` : "request";
      throw new TraceError("INVALID_ARGUMENTS", `${where}: ${problem}.`);
    };
    if (referencesIn(path + body).length > 0) refuse("only a header can take a value from an earlier response");
    for (const [name, value] of Object.entries(headers)) {
      const early = referencesIn(value).find(({ index }) => index >= position);
      if (early) refuse(`${early.text} names no earlier request`);
      if (before.length > 0 && value.replace(REFERENCE, "").includes("{{"))
        refuse(`in the header ${name}, write a reference as {{before[0].field}}`);
    }
  }
}

/** The text that a reference stands for, or why there is none. A reason names fields, and never a value. */
export function lookUp({ keys }: ResponseReference, json: unknown): { value: string } | { problem: string } {
  let found = json;
  for (const key of keys) {
    const fields = typeof found === "object" && found !== null ? (found as Record<string, unknown>) : {};
    if (!Object.hasOwn(fields, key)) {
      const names = Object.keys(fields).slice(0, MAX_NAMES_SHOWN).join(", ");
      return { problem: `it has no field ${key}${names && ` beside ${names}`}` };
    }
    found = fields[key];
  }
  if (typeof found === "object") return { problem: "that field is not text, a number or a boolean" };
  const value = String(found);
  return HEADER_VALUE.test(value) ? { value } : { problem: "that field is not one line of Latin-1 text" };
}
