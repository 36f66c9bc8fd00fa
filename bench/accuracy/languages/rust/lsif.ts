/** From rust-analyzer's index of a crate to where each call goes. */
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { filesUnder } from "../../../../specs/linker/facts.ts";
import { type ResolvedCall, type Truth, truthFrom } from "../../truth.ts";

/** A vertex or an edge, with the properties that any of them has. */
interface Entry {
  id: number;
  label: string;
  uri: string;
  start: { line: number; character: number };
  outV: number;
  inV: number;
  inVs: number[];
}

interface Position {
  path: string;
  line: number;
  column: number;
}

/** The index does not tell a call from any other use, so the text has to: a name before a bracket, and after no `fn`. */
const CALL = /(?<!\bfn\s+|\w)\w+(?=\s*(?:::<(?:[^()]|\([^()]*\))*>)?\()/g;

const keyOf = ({ path, line, column }: Position): string => `${path}:${line}:${column}`;

/** Where each name that the index knows is defined. Null for a place outside of the crate. */
function definitionsIn(index: string, root: string): Map<string, Position | null> {
  const entries: Entry[] = index.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const edges = (label: string): Map<number, Entry> =>
    new Map(entries.filter((entry) => entry.label === label).map((edge) => [edge.outV, edge]));
  const [resultSets, results, items] = [edges("next"), edges("textDocument/definition"), edges("item")];

  const positions = new Map<number, Position>();
  for (const { outV, inVs } of entries.filter(({ label }) => label === "contains")) {
    const path = relative(root, fileURLToPath((byId.get(outV) as Entry).uri));
    for (const range of path.startsWith("..") ? [] : inVs) {
      const { line, character } = (byId.get(range) as Entry).start;
      positions.set(range, { path, line: line + 1, column: character });
    }
  }
  const definitions = new Map<string, Position | null>();
  for (const [range, position] of positions) {
    const resultSet = resultSets.get(range)?.inV ?? -1;
    const [definition = -1] = items.get(results.get(resultSet)?.inV ?? -1)?.inVs ?? [];
    definitions.set(keyOf(position), positions.get(definition) ?? null);
  }
  return definitions;
}

export function truthOfIndex(index: string, root: string): Truth {
  const definitions = definitionsIn(index, root);
  const sources = filesUnder(root).filter((path) => path.endsWith(".rs"));
  const lines = new Map(sources.map((path) => [path, readFileSync(join(root, path), "utf8").split("\n")]));
  const functionAt = ({ path, line, column }: Position): string | undefined => {
    const text = lines.get(path)?.[line - 1] ?? "";
    return /\bfn\s+$/.test(text.slice(0, column)) ? /^\w+/.exec(text.slice(column))?.[0] : undefined;
  };

  const calls: ResolvedCall[] = [];
  for (const [path, texts] of lines) {
    for (const [at, text] of texts.entries()) {
      for (const { 0: written, index: column } of text.matchAll(CALL)) {
        const site = `${path}:${at + 1}`;
        const definition = definitions.get(keyOf({ path, line: at + 1, column }));
        const name = definition && functionAt(definition);
        if (name) calls.push([name, `${definition.path}:${definition.line}`, site]);
        // Code that a `#[cfg]` turns off and the text of a macro's definition have no entry.
        else if (definition === undefined) calls.push([written, undefined, site]);
      }
    }
  }
  return truthFrom(calls);
}
