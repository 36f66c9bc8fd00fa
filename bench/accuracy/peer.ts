/** codegraph's callers, read from its own index so that no limit of its command line cuts them short. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { CODEGRAPH_ENV, cached, codegraph } from "../corpora.ts";
import type { Subject } from "./truth.ts";

interface Edge {
  name: string;
  path: string;
  start: number;
  end: number;
  caller: string;
  line: number;
  written: string | null;
}

const EDGES = `
  SELECT target.name, target.file_path AS path, target.start_line AS start, target.end_line AS end,
    source.file_path AS caller, edges.line, edges.metadata ->> 'refName' AS written
  FROM edges JOIN nodes source ON source.id = edges.source JOIN nodes target ON target.id = edges.target
  WHERE edges.kind IN ('calls', 'instantiates', 'decorates') AND edges.line IS NOT NULL`;

/** codegraph gives the line where a chain of calls starts, and the oracles the line of the name that is called. */
function lineOfName(root: string, { caller, line, written, name }: Edge): number {
  const word = written?.split(/[.:]/).at(-1) ?? name;
  const following = readFileSync(join(root, caller), "utf8")
    .split("\n")
    .slice(line - 1);
  return (
    line +
    Math.max(
      0,
      following.findIndex((text) => text.includes(word)),
    )
  );
}

/** `root` is a copy of the corpus, since the index is written into it. */
export function peerCallers(corpus: string, root: string, env: Record<string, string>): (subject: Subject) => string[] {
  const kept = cached(`accuracy/${corpus}-codegraph.json`, (scratch) => {
    execFileSync(codegraph(), ["init", "--yes"], { cwd: root, env: { ...env, ...CODEGRAPH_ENV }, stdio: "ignore" });
    const database = new DatabaseSync(join(root, ".codegraph/codegraph.db"));
    const edges = database.prepare(EDGES).all() as unknown as Edge[];
    database.close();
    writeFileSync(
      join(scratch, "edges"),
      JSON.stringify(edges.map((edge) => ({ ...edge, line: lineOfName(root, edge) }))),
    );
    return join(scratch, "edges");
  });
  const byTarget = Map.groupBy(JSON.parse(readFileSync(kept, "utf8")) as Edge[], ({ path, name }) => `${path} ${name}`);
  return ({ path, name, line, sites }) =>
    (byTarget.get(`${path} ${name}`) ?? []).flatMap(({ start, end, caller, line: at }) => {
      // It keeps overload signatures apart, so a true call counts on any namesake in the file.
      return (start <= line && line <= end) || sites.includes(`${caller}:${at}`) ? `${caller}:${at}` : [];
    });
}
