/** Shell commands that run some test files, from the session's folder. They are printed and never run. */
import { existsSync } from "node:fs";
import { dirname, extname, join, parse, relative, sep } from "node:path";
import { ancestors } from "../../workspace/git.ts";
import { readBytes } from "../live/texts.ts";
import type { View } from "../live/view.ts";

interface Runner {
  extensions: RegExp;
  /** The nearest folder with one of these files is where the command runs. */
  markers: string[];
  /** `files` are relative to `folder`. Undefined if the project names no runner that we know. */
  words(files: string[], folder: string, root: string): string[] | undefined;
}

const stems = (files: string[]): string[] => files.map((file) => parse(file).name);
const dotted = (file: string): string => file.replace(/\.py$/, "").replaceAll("/", ".");
const has = (folder: string, name: string): boolean => existsSync(join(folder, name));
const upTo = (root: string, folder: string): string[] => ancestors(folder).filter((it) => it.length >= root.length);

const JS_RUNNERS: [RegExp, string][] = [
  [/\bvitest\b/, "npx vitest run"],
  [/\bjest\b/, "npx jest"],
  [/\bmocha\b/, "npx mocha"],
  [/\bbun[ :]test\b/, "bun test"],
  [/\btsx\b[^"]*--test\b/, "npx tsx --test"],
  [/\bnode\b[^"]*--test\b/, "node --test"],
  [/"ava"/, "npx ava"],
];

const RUNNERS: Runner[] = [
  {
    extensions: /\.py$/,
    markers: ["runtests.py", "manage.py", "pytest.ini", "pyproject.toml", "setup.cfg", "setup.py"],
    words(files, folder) {
      const settings = ["pyproject.toml", "setup.cfg"].map((name) => readBytes(join(folder, name))).join();
      const usesPytest = has(folder, "pytest.ini") || has(folder, "conftest.py") || settings.includes("pytest");
      if (!usesPytest && has(folder, "runtests.py")) return ["python", "runtests.py", ...files.map(dotted)];
      if (!usesPytest && has(folder, "manage.py")) return ["python", "manage.py", "test", ...files.map(dotted)];
      return ["python", "-m", "pytest", ...files];
    },
  },
  {
    extensions: /\.[cm]?[jt]sx?$/,
    markers: ["package.json"],
    words(files, folder, root) {
      const manifests = upTo(root, folder).map((each) => readBytes(join(each, "package.json")));
      const script = /"test"\s*:\s*"(?!echo )(?:[^"\\]|\\.)*"/.exec(manifests[0] ?? "")?.[0];
      const imports =
        readBytes(join(folder, files[0] ?? ""))
          .match(/from ["'][^.].*/g)
          ?.join() ?? "";
      const known = [script ?? "", ...manifests, imports].flatMap((text) =>
        JS_RUNNERS.filter(([sign]) => sign.test(text)),
      );
      return [...(known[0]?.[1] ?? (script ? "npm test --" : "node --test")).split(" "), ...files];
    },
  },
  {
    extensions: /\.go$/,
    markers: ["go.mod"],
    words: (files) => ["go", "test", ...new Set(files.map((file) => `./${dirname(file)}`.replace(/^\.\/\.$/, ".")))],
  },
  {
    extensions: /\.rs$/,
    markers: ["Cargo.toml"],
    words: (files) =>
      files.every((file) => dirname(file) === "tests")
        ? ["cargo", "test", ...stems(files).flatMap((stem) => ["--test", stem])]
        : ["cargo", "test"],
  },
  {
    extensions: /\.(?:java|kt|scala)$/,
    markers: ["pom.xml", "build.gradle", "build.gradle.kts"],
    words(files, folder) {
      if (has(folder, "pom.xml")) return ["mvn", "test", `-Dtest=${stems(files).join()}`];
      if (!has(folder, "build.gradle") && !has(folder, "build.gradle.kts")) return undefined;
      return [
        has(folder, "gradlew") ? "./gradlew" : "gradle",
        "test",
        ...stems(files).flatMap((it) => ["--tests", it]),
      ];
    },
  },
  { extensions: /_spec\.rb$/, markers: ["Gemfile"], words: (files) => ["bundle", "exec", "rspec", ...files] },
  { extensions: /\.php$/, markers: ["composer.json"], words: (files) => ["vendor/bin/phpunit", ...files] },
  { extensions: /\.exs$/, markers: ["mix.exs"], words: (files) => ["mix", "test", ...files] },
  { extensions: /\.dart$/, markers: ["pubspec.yaml"], words: (files) => ["dart", "test", ...files] },
];

/** One for each language and package. Where no runner is known, a shell comment lists the files. */
export function testCommands({ root, session }: View, paths: string[]): string[] {
  const from = (folder: string, path: string): string =>
    relative(folder, path).replaceAll(sep, "/").replace(/^-/, "./-");
  const tests = paths.map((path) => {
    const file = join(root, path);
    const runner = RUNNERS.find(({ extensions }) => extensions.test(path));
    const folder = upTo(root, dirname(file)).find((it) => runner?.markers.some((name) => has(it, name))) ?? root;
    return { file, runner, folder, group: `${runner?.extensions ?? extname(path)} ${folder}` };
  });
  return [...Map.groupBy(tests, ({ group }) => group).values()].map((group) => {
    const { runner, folder = root } = group[0] ?? {};
    const files = group.map(({ file }) => from(folder, file));
    const command = runner?.words(files, folder, root)?.map(quoted).join(" ");
    if (!command) return `# no known runner for ${group.map(({ file }) => from(session.cwd, file)).join(" ")}`;
    return folder === session.cwd ? command : `(cd ${quoted(from(session.cwd, folder))} && ${command})`;
  });
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
