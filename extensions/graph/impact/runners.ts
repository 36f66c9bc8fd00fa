/** Shell commands that run some test files, from the session's folder. They are printed and never run. */
import { existsSync } from "node:fs";
import { dirname, extname, join, relative, sep } from "node:path";
import type { Folder } from "../../code/languages/language.ts";
import { runnerFor } from "../../code/languages/tests.ts";
import { ancestors } from "../../workspace/git.ts";
import { readBytes } from "../live/texts.ts";
import type { View } from "../live/view.ts";

const upTo = (root: string, folder: string): string[] => ancestors(folder).filter((it) => it.length >= root.length);

function folderAt(root: string, path: string): Folder {
  return {
    has: (name) => existsSync(join(path, name)),
    read: (name) => readBytes(join(path, name)),
    readUpwards: (name) => upTo(root, path).map((each) => readBytes(join(each, name))),
  };
}

/** One for each language and package. Where no runner is known, a shell comment lists the files. */
export function testCommands({ root, session }: View, paths: string[]): string[] {
  const from = (folder: string, path: string): string =>
    relative(folder, path).replaceAll(sep, "/").replace(/^-/, "./-");
  const tests = paths.map((path) => {
    const file = join(root, path);
    const runner = runnerFor(path);
    const isMarked = (folder: string) => runner?.markers.some((name) => existsSync(join(folder, name)));
    const folder = upTo(root, dirname(file)).find(isMarked) ?? root;
    return { file, runner, folder, group: `${runner?.markers ?? extname(path)} ${folder}` };
  });
  return [...Map.groupBy(tests, ({ group }) => group).values()].map((group) => {
    const { runner, folder = root } = group[0] ?? {};
    const files = group.map(({ file }) => from(folder, file));
    const command = runner?.command(files, folderAt(root, folder))?.map(quoted).join(" ");
    if (!command) return `# no known runner for ${group.map(({ file }) => from(session.cwd, file)).join(" ")}`;
    return folder === session.cwd ? command : `(cd ${quoted(from(session.cwd, folder))} && ${command})`;
  });
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
