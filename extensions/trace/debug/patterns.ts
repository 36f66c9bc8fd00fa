/** Patterns for the URLs under which the server will load a file, or a build of it. */
import { readFileSync } from "node:fs";
import { parse, sep } from "node:path";
import { escapeRegExp } from "../../text.ts";
import type { TracePlan } from "../plan.ts";

const SLASH = "[/\\\\]";
const SCRIPT_ENDING = "\\.[cm]?js(\\?|$)";
/** In development webpack evaluates each module by itself, under a URL that ends in its path. */
export const EVALUATED_MODULE = "^webpack(-internal)?://(?!.*node_modules)";

/**
 * The scripts that may be compiled from a stop's file: others of the same name, a bundled entry, and bundlers' chunks.
 */
export function scriptsToPauseAtLoad(plan: TracePlan): string {
  const { entry, stops, tsx } = plan;
  const files = stops.map(({ file }) => file);
  const names = files.map((file) => pathPattern(parse(file).name)).join("|");
  const anotherScript = `^(?!${files.map(filePattern).join("|")})${ownScripts(plan)}`;
  // Only a bundler's hash has a capital or a digit in it, which keeps `user-provider.js` apart from `user.js`.
  const sameName = `${anotherScript}.*${SLASH}(${names})(-(?=[\\w-]*[A-Z\\d])[\\w-]{8})?${SCRIPT_ENDING}`;
  const chunks = `${anotherScript}.*${SLASH}(\\.[^/\\\\]+${SLASH}|chunks${SLASH}|chunk[-.]).*${SCRIPT_ENDING}`;
  const evaluated = `${EVALUATED_MODULE}.*/(${names})\\.\\w+(\\?|$)`;
  const bundle = readFileSync(entry, "utf8").includes("//# sourceMappingURL=") ? [entry] : [];
  // A launcher may run TypeScript under a loader that we know nothing of.
  const compiledInPlace = files.filter((file) => tsx || !/\.[cm]?js$/.test(file));
  return [sameName, chunks, evaluated, ...[...bundle, ...compiledInPlace].map(filePattern)].join("|");
}

/** The start of any script in the repository that is not a dependency's. */
function ownScripts({ repository }: TracePlan): string {
  return `(file:/*)?${pathPattern(repository.root)}(?=${SLASH})(?!.*node_modules)`;
}

/** The repository's own scripts, and the modules that webpack evaluates. */
export function ownScriptsAndModules(plan: TracePlan): string {
  return `^${ownScripts(plan)}|${EVALUATED_MODULE}`;
}

/** The repository's scripts that are yet to be loaded. */
export function ownScriptsExcept(plan: TracePlan, loadedUrls: string[]): string {
  return `^(?=${ownScriptsAndModules(plan)})(?!(${loadedUrls.map(escapeRegExp).join("|")})$)`;
}

export function filePattern(file: string): string {
  return `^(file:/*)?${pathPattern(file)}(\\?|$)`;
}

/** Matches a path both as it is and as a URL encodes it. Loaders differ in which characters they encode. */
function pathPattern(path: string): string {
  return path.replace(/[^a-z\d]/giu, (character) => {
    if (character === sep) return SLASH;
    const encoded = [...Buffer.from(character)].map((byte) => `%${byte.toString(16).toUpperCase()}`).join("");
    return `(${escapeRegExp(character)}|${encoded})`;
  });
}
