/** Cargo: each file in `tests/` is a target, and unit tests are a module of the file that they test. */
import { posix } from "node:path";
import type { TestConventions } from "../language.ts";

function command(files: string[]): string[] {
  const areTargets = files.every((file) => posix.dirname(file) === "tests");
  const targets = areTargets ? files.flatMap((file) => ["--test", posix.parse(file).name]) : [];
  return ["cargo", "test", ...targets];
}

export const tests: TestConventions = {
  sources: /\.rs$/,
  alwaysTests: /(?:^|\/)tests\/[^/]+$/,
  folderModules: ["mod", "lib"],
  isInlineTest: ({ qualifiedName }) => /(?:^|\.)tests?\./.test(qualifiedName),
  runner: { markers: ["Cargo.toml"], command },
};
