/** JavaScript's runners: how each is recognised, and how it is given files so that it runs them once and exits. */
import { escapeRegExp } from "../../../../text.ts";
import type { FlagRules } from "../../../testing/arguments.ts";
import { asGlob, hasMagic, type PathMatcher } from "../../../testing/globs.ts";
import { anyOf } from "../../../usage/helpers.ts";
import type { Configuration } from "./configuration.ts";
import * as selection from "./selection.ts";

export interface TestRunner extends FlagRules {
  name: string;
  /** Matches a command up to the runner's arguments. Its words are joined by spaces, and programs have no folder. */
  call: RegExp;
  /** The command where no script gives one. */
  start: string[];
  /** The package that brings it. */
  dependency?: string;
  /** A test that imports this can be run by no other runner. */
  module?: string;
  /** The names of its configuration's files. */
  configs?: RegExp;
  /** The names of other tools' files that may hold its configuration. */
  sharedConfigs?: RegExp;
  /** The names of a file that lists its projects. */
  projectList?: RegExp;
  /** Its configuration's key in package.json. */
  manifestKey?: string;
  /** Whether it looks for its configuration in the folders above. */
  looksUpwards?: boolean;
  /** The subcommand that makes it exit, where it would otherwise watch. */
  once?: string;
  select(config: Configuration): PathMatcher;
  /** What follows the project's own flags. */
  argumentsFor(files: string[], flags: string[]): string[];
  /** The flag that makes it read paths as patterns. A file whose name looks like one is run alone, without it. */
  discoveryFlag?: string;
}

const asTheyAre = (files: string[]): string[] => files;
const asGlobs = (files: string[]): string[] => files.map((file) => (hasMagic(file) ? asGlob(file) : file));

const JEST_FLAGS: FlagRules = {
  switches: anyOf(`--(?:watch|watchAll|coverage|ci|verbose|silent|runInBand|forceExit|passWithNoTests|colors|no-.*)
    --(?:detectOpenHandles|logHeapUsage|onlyChanged|onlyFailures|lastCommit|updateSnapshot|runTestsByPath) -[iouf]`),
  unsafe: anyOf(`--(?:watch|watchAll|passWithNoTests|onlyChanged|onlyFailures|lastCommit|changedSince|updateSnapshot)
    --(?:testNamePattern|testPathPatterns?|selectProjects|ignoreProjects|shard|listTests|findRelatedTests)
    --(?:testFailureExitCode|runTestsByPath) -[touf]`),
};

/** Where several take a file, the earlier one is asked first. */
export const RUNNERS: TestRunner[] = [
  {
    name: "Vitest",
    call: /\bvitest(?: (?:run|watch|dev))?(?= |$)(?! (?:bench|list|related|typecheck|init)\b)/,
    start: ["vitest"],
    once: "run",
    dependency: "vitest",
    module: "vitest",
    configs: /^vitest\.(?:config|workspace|projects)\.\w+$/,
    sharedConfigs: /^vite\.config\.\w+$/,
    projectList: /^vitest\.(?:workspace|projects)\.\w+$/,
    looksUpwards: true,
    switches: anyOf("--(?:run|watch|ui|coverage|globals|dom|silent|passWithNoTests|update|typecheck|no-.*) -[wu]"),
    unsafe: anyOf(`--(?:run|watch|ui|open|standalone|passWithNoTests|update|changed|project|shard|testNamePattern)
      -[wut]`),
    select: selection.vitest,
    // A flag whose value is optional, like `--silent`, would take a file for it.
    argumentsFor: (files, flags) => (/^--[^=]*$/.test(flags.at(-1) ?? "") ? ["--run", ...files] : files),
  },
  {
    name: "react-scripts",
    call: /\b(?:react-scripts|craco|react-app-rewired) test(?= |$)/,
    start: ["react-scripts", "test"],
    dependency: "react-scripts",
    module: "@jest/globals",
    ...JEST_FLAGS,
    select: selection.reactScripts,
    argumentsFor: (files) => ["--watchAll=false", "--runTestsByPath", ...files],
  },
  {
    name: "Jest",
    call: /\bjest(?= |$)/,
    start: ["jest"],
    dependency: "jest",
    module: "@jest/globals",
    configs: /^jest\.config\.\w+$/,
    manifestKey: "jest",
    ...JEST_FLAGS,
    select: selection.jest,
    argumentsFor: (files) => ["--runTestsByPath", ...files],
  },
  {
    name: "Angular",
    call: /\bng test(?= |$)/,
    start: ["ng", "test"],
    configs: /^angular\.json$/,
    switches: anyOf("--(?:watch|code-coverage|coverage|progress|source-map|no-.*)"),
    unsafe: anyOf("--(?:watch|no-watch|include|exclude|filter|ui)"),
    select: selection.defaultOrConfigured([]),
    argumentsFor: (files) => ["--watch=false", ...asGlobs(files).map((file) => `--include=${file}`)],
  },
  {
    name: "Mocha",
    call: /\b_?mocha(?= |$)/,
    start: ["mocha"],
    dependency: "mocha",
    module: "mocha",
    configs: /^\.mocharc\.\w+$/,
    manifestKey: "mocha",
    switches: anyOf(`--(?:recursive|exit|bail|check-leaks|colors?|watch|parallel|invert|forbid-.*|full-trace|no-.*)
      --(?:dry-run|pass-on-failing-test-suite|enable-source-maps) -[bcwpi]`),
    unsafe: anyOf("--(?:watch|watch-.*|grep|fgrep|invert|ignore|exclude|dry-run|pass-on-failing-test-suite) -[wgfi]"),
    select: selection.defaultOrConfigured(["test/**"], "spec"),
    argumentsFor: asTheyAre,
  },
  {
    name: "AVA",
    call: /\bava(?= |$)/,
    start: ["ava"],
    dependency: "ava",
    module: "ava",
    configs: /^ava\.config\.\w+$/,
    manifestKey: "ava",
    switches: anyOf("--(?:watch|verbose|serial|tap|fail-fast|update-snapshots|no-.*) -[wvstu]"),
    unsafe: anyOf("--(?:watch|match|update-snapshots) -[wmu]"),
    select: selection.ava,
    argumentsFor: asGlobs,
  },
  {
    name: "Bun",
    call: /\bbun test(?= |$)/,
    start: ["bun", "test"],
    module: "bun:test",
    switches: anyOf("--(?:watch|coverage|bail|only|todo|update-snapshots|pass-with-no-tests) -u"),
    unsafe: anyOf("--(?:watch|only|update-snapshots|pass-with-no-tests|test-name-pattern|shard|changed) -[ut]"),
    select: selection.defaultOrConfigured(["**/*_{test,spec}.*"]),
    // Without the dot, a path is a filter on the names that Bun finds by itself.
    argumentsFor: (files) => files.map((file) => (file.startsWith("./") ? file : `./${file}`)),
  },
  {
    name: "node --test",
    call: /\b(?:node|tsx)(?= (?:.* )?--test(?: |$))/,
    start: ["node", "--test"],
    module: "node:test",
    switches: anyOf(
      "--(?:test|test-only|test-force-exit|test-update-.*|watch|experimental-(?!loader).*|no-.*|enable-.*)",
    ),
    unsafe: anyOf("--(?:watch|watch-.*|test-(?:only|name-pattern|skip-pattern|shard|update-snapshots))"),
    select: selection.defaultOrConfigured(["**/test/**", "**/*[-_]test.*", "**/test-*", "**/test.*"]),
    argumentsFor: asTheyAre,
    // Node 20 reads a path as it stands and Node 22 as a pattern, so no way of escaping one suits both.
    discoveryFlag: "--test",
  },
  {
    name: "Playwright",
    call: /\bplaywright test(?= |$)/,
    start: ["playwright", "test"],
    dependency: "@playwright/test",
    module: "@playwright/test",
    configs: /^playwright\.config\.\w+$/,
    switches: anyOf("--(?:ui|headed|debug|quiet|list|last-failed|pass-with-no-tests|forbid-only|fully-parallel) -x"),
    unsafe: anyOf(`--(?:ui|ui-.*|debug|list|last-failed|only-changed|pass-with-no-tests|grep|grep-invert|project)
      --(?:shard|update-snapshots) -[gu]`),
    select: selection.playwright,
    // After a failure, its HTML reporter would serve the report until it is interrupted.
    argumentsFor: (files) => ["--reporter=line", ...files.map((file) => file.split(".").map(escapeRegExp).join("."))],
  },
  {
    name: "Cypress",
    call: /\bcypress run(?= |$)(?!.* --component\b)/,
    start: ["cypress", "run"],
    configs: /^cypress\.config\.\w+$/,
    switches: anyOf("--(?:headless|headed|e2e|record|parallel|quiet|no-exit)"),
    unsafe: anyOf("--(?:spec|record|parallel|no-exit) -s"),
    select: selection.cypress,
    argumentsFor: (files) => ["--spec", files.map(asGlob).join()],
  },
];
