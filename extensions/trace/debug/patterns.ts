/** Patterns for the URLs under which the server will load a file, or a build of it. */
import { readFileSync } from "node:fs";
import { parse, sep } from "node:path";
import type { Plan } from "../plan.ts";

/** The scripts that may be compiled from a stop's file: others of the same name, and a bundled entry. */
export function heldScripts({ repository, entry, stops, tsx }: Plan): string {
  const files = stops.map(({ file }) => file);
  const names = files.map((file) => spelled(parse(file).name)).join("|");
  const itself = files.map(exactly).join("|");
  const namesakes = `^(?!${itself})(file:/*)?${spelled(repository.root)}(?!.*node_modules).*[/\\\\](${names})\\.[cm]?js(\\?|$)`;
  const bundle = readFileSync(entry, "utf8").includes("//# sourceMappingURL=") ? [entry] : [];
  return [namesakes, ...[...bundle, ...(tsx ? files : [])].map(exactly)].join("|");
}

export function exactly(file: string): string {
  return `^(file:/*)?${spelled(file)}(\\?|$)`;
}

/** A path as it is and as a URL spells it. Loaders differ in which characters they encode. */
function spelled(path: string): string {
  return path.replace(/[^a-z\d]/giu, (character) => {
    if (character === sep) return "[/\\\\]";
    const encoded = [...Buffer.from(character)].map((byte) => `%${byte.toString(16).toUpperCase()}`).join("");
    return `(${character.replace(/[$()*+.?[\\\]^{|}]/, "\\$&")}|${encoded})`;
  });
}
