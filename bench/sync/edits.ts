/** Seeded edits to Python source, of the kinds that an agent makes. */
import { readFileSync, writeFileSync } from "node:fs";
import type { Dice } from "../../scripts/soak/dice.ts";

/** A definition on one line, whose body starts on the next. */
const DEFINITION = /^( *)def ([a-z]\w*)\((.*)\)( -> .+)?:$/gm;

interface Definition {
  line: string;
  indent: string;
  name: string;
  parameters: string;
}

/** Each gives what stands in place of a definition's first line. Those that add a line move all that follows it. */
const EDITS: Record<string, (definition: Definition, unique: string) => string> = {
  body: ({ line, indent }, unique) => `${line}\n${indent}    print("${unique}")`,
  "new function": ({ line, indent, name }, unique) => `${indent}def ${unique}():\n${indent}    ${name}()\n\n${line}`,
  rename: ({ line, name }, unique) => line.replace(`def ${name}`, `def ${name}_${unique}`),
  signature: ({ line, parameters }, unique) => line.replace(`(${parameters})`, `(${unique}, ${parameters})`),
};

export function isEditable(file: string): boolean {
  return readFileSync(file, "utf8").search(DEFINITION) >= 0;
}

/** The kinds take turns by `count`, and the dice pick the function. Returns the kind. */
export function editFunction(file: string, count: number, dice: Dice): string {
  const text = readFileSync(file, "utf8");
  const found = dice.pick([...text.matchAll(DEFINITION)]);
  const [line, indent = "", name = "", parameters = ""] = found;
  const kinds = Object.entries(EDITS);
  const [kind, edit] = kinds[count % kinds.length] as (typeof kinds)[number];
  const replacement = edit({ line, indent, name, parameters }, `edit${count}`);
  writeFileSync(file, text.slice(0, found.index) + replacement + text.slice(found.index + line.length));
  return kind;
}
