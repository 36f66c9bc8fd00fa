/** JavaScript's many runners, told apart by what the project mentions. */
import type { Folder, TestConventions } from "../language.ts";

const RUNNERS: [sign: RegExp, command: string][] = [
  [/\bvitest\b/, "npx vitest run"],
  [/\bjest\b/, "npx jest"],
  [/\bmocha\b/, "npx mocha"],
  [/\bbun[ :]test\b/, "bun test"],
  [/\btsx\b[^"]*--test\b/, "npx tsx --test"],
  [/\bnode\b[^"]*--test\b/, "node --test"],
  [/"ava"/, "npx ava"],
];

const TEST_SCRIPT = /"test"\s*:\s*"(?!echo )(?:[^"\\]|\\.)*"/;
const PACKAGE_IMPORTS = /from ["'][^.].*/g;

/** The package's own script says most, then any manifest around it, then what the first test imports. */
function command(files: string[], folder: Folder): string[] {
  const manifests = folder.readUpwards("package.json");
  const script = TEST_SCRIPT.exec(manifests[0] ?? "")?.[0];
  const imports = folder.read(files[0] ?? "").match(PACKAGE_IMPORTS) ?? [];
  const evidence = [script ?? "", ...manifests, imports.join()];
  const [known] = evidence.flatMap((text) => RUNNERS.filter(([sign]) => sign.test(text)).map(([, words]) => words));
  const fallback = script ? "npm test --" : "node --test";
  return [...(known ?? fallback).split(" "), ...files];
}

export const tests: TestConventions = {
  sources: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  alwaysTests: /(?:^|\/)(?:__tests__\/.*|test\/[^/]+)\.[cm]?[jt]sx?$/,
  folderModules: ["index", "lib", "mod"],
  runner: { takes: /\.[cm]?[jt]sx?$/, markers: ["package.json"], command },
};
