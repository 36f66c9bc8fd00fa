/** Which file a `require` loads. */
import { posix } from "node:path";
import type { SourceFile } from "../../../link/file.ts";
import type { Resolution } from "../../../link/rules.ts";
import { foldersAround, type Workspace } from "../../../link/workspace.ts";

/** The folders that a gem, Rails and the test runners put on the load path. */
const LOAD_PATH = ["lib", "test", "spec"];

export function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  const name = /\.(?:rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
  const isRelative = specifier.startsWith(".");
  const roots = foldersAround(from.path).flatMap((folder) => LOAD_PATH.map((each) => posix.join(folder, each)));
  const nearby = (isRelative ? [posix.dirname(from.path)] : roots).map((folder) => posix.join(folder, name));
  const path =
    nearby.find((each) => workspace.files.has(each)) ?? (isRelative ? undefined : inOtherGem(name, workspace));
  return path === undefined ? undefined : { paths: [path] };
}

function inOtherGem(name: string, workspace: Workspace): string | undefined {
  const byName = workspace.grouped("ruby load path", ({ path }) => /(?:^|\/)lib\/(.*\.rb)$/.exec(path)?.[1]);
  const [only, another] = byName.get(name) ?? [];
  return another ? undefined : only;
}
