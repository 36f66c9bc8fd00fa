/**
 * `node templates.ts APPLICATION`: scores the names that we say its templates take from their components, against the
 * compilers of Vue, Svelte and Angular. It prints each difference. Tags and inline templates are not scored.
 */
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { referencedName } from "../../../../extensions/code/link/code.ts";
import { type Expression, failedToParse, type ParsedFacts } from "../../../../extensions/code/read/facts.ts";
import { unpackCode, unpackUses } from "../../../../extensions/code/read/packing.ts";
import { factsOf, filesUnder, graphOf } from "../../../../specs/linker/facts.ts";
import { Sandbox } from "../../../../specs/support/sandbox.ts";
import { COMPILERS } from "./template-compilers.ts";

/** What a framework or the platform supplies. The compilers differ in which of these they list. */
const SUPPLIED = /^\d+ (\$.*|_|undefined|require|console|Array|Boolean|Date|JSON|Math|Number|Object|String)$/;

function scored(names: string[]): string[] {
  return [...new Set(names)].filter((name) => !SUPPLIED.test(name));
}

/** In Angular, a name that stays plain is one of the template's own variables. */
function isFromComponent(target: Expression, language: string): boolean {
  if (!Array.isArray(target)) return typeof target === "string" && language !== "angular";
  const [operator, owner] = target;
  return operator === "." && (owner === "$$component" || (Array.isArray(owner) && owner[0] === "this"));
}

function namesIn(facts: ParsedFacts): [line: number, name: string][] {
  const uses = unpackUses(facts).flatMap(([line, , kind, target]) => (kind === "type" ? [] : { line, target }));
  const calls = unpackCode(facts).calls.map(([line, , target]) => ({ line, target }));
  return [...uses, ...calls]
    .filter(({ target }) => isFromComponent(target, facts.language))
    .map((each) => [each.line, referencedName(each.target)]);
}

const root = resolve(process.argv[2] ?? ".");
const box = new Sandbox();
const sources = filesUnder(root).filter(
  (path) => /\.(vue|svelte|html|[jt]s)$/.test(path) && !path.includes("node_modules/"),
);
const allFacts = await factsOf(box, root, sources);
await box.close();
const graph = graphOf(root, allFacts);
const count = { files: 0, right: 0, missed: 0, wrong: 0, linked: 0 };
for (const [path, facts] of allFacts) {
  const compile = COMPILERS[facts.language];
  if (!compile || failedToParse(facts)) continue;
  const { names, holds } = compile(readFileSync(join(root, path), "utf8"));
  const expected = scored(names);
  const found = scored(namesIn(facts).flatMap(([line, name]) => (holds(line) ? `${line} ${name}` : [])));
  const uses = (await graph.usesIn(path)).filter(({ targets }) => targets.length > 0);
  const linked = uses.map(({ site }) => `${site.line} ${site.name}`);
  const missed = expected.filter((name) => !found.includes(name));
  const wrong = found.filter((name) => !expected.includes(name));
  for (const name of missed) console.log(`missed ${path}:${name}`);
  for (const name of wrong) console.log(`wrong ${path}:${name}`);
  count.files++;
  count.right += expected.length - missed.length;
  count.missed += missed.length;
  count.wrong += wrong.length;
  count.linked += expected.filter((name) => linked.includes(name)).length;
}
const { files, right, missed, wrong, linked } = count;
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
console.log(`${right + missed} names in ${files} templates: recall ${percent(right, right + missed)},`);
console.log(`precision ${percent(right, right + wrong)}, linked to a definition ${percent(linked, right + missed)}`);
