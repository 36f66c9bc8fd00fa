/** Edits to small projects, with the lines that they break marked in the source. */
import { expect } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";

export interface Case {
  /**
   * A line that ends in a comment with `!` must be listed as broken once the edit is made, and no other may be. One
   * with `?` must be listed as perhaps broken.
   */
  files: Record<string, string>;
  /** New contents, a replacement, or null to delete the file. */
  edit: Record<string, string | [from: string, to: string] | null>;
}

const MARK = /(#|\/\/) !$/;
const DOUBT = /(#|\/\/) \?$/;

/** Each case gets a folder of one repository, so that all of them cost one diff. */
export async function expectBroken(cases: Record<string, Case>): Promise<string> {
  await using box = ownSandbox();
  const inFolders = <T>(part: (each: Case) => Record<string, T>): [string, T][] =>
    Object.entries(cases).flatMap(([name, each]) =>
      Object.entries(part(each)).map(([path, value]): [string, T] => [`${name}/${path}`, value]),
    );
  const files = Object.fromEntries(inFolders(({ files }) => files));
  const repo = box.repo("project", files);
  const { call, write } = toolsIn(box, repo);
  for (const [path, edit] of inFolders(({ edit }) => edit)) {
    if (edit === null) {
      rmSync(join(repo, path));
      delete files[path];
      continue;
    }
    if (Array.isArray(edit)) expect(files[path]).toContain(edit[0]);
    files[path] = Array.isArray(edit) ? files[path].replace(...edit) : edit;
    write({ [path]: files[path] });
  }
  const linesWith = (mark: RegExp): string[] =>
    Object.entries(files).flatMap(([path, text]) =>
      text.split("\n").flatMap((line, at) => (mark.test(line) ? `${path}:${at + 1}` : [])),
    );
  const { text, details } = await call("impact");
  expect([...new Set(details.broken.map(({ path, line }) => `${path}:${line}`))].sort()).toEqual(
    linesWith(MARK).sort(),
  );
  for (const place of linesWith(DOUBT)) expect(text.split("May be broken")[1]).toContain(`${place} `);
  return text;
}
