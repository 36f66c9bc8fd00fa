/** The words that are printed. `npm run test:runners` runs the same projects for real. */
import { afterAll, expect, test } from "bun:test";
import * as fc from "fast-check";
import { quoted, stepsOf } from "../../extensions/code/testing/shell.ts";
import { Sandbox } from "../support/sandbox.ts";
import { commandsIn } from "./printed.ts";
import { GRADLE, MAVEN } from "./projects/java.ts";
import { MONOREPOS, PATTERNS, SCRIPTS, WATCHERS } from "./projects/javascript.ts";
import { CARGO, GO, OTHERS } from "./projects/others.ts";
import { filesOf, type Project } from "./projects/project.ts";
import { DJANGO, PYTHON } from "./projects/python.ts";

const box = new Sandbox();
afterAll(() => box.close());
let count = 0;
const printed = (files, ...paths) => commandsIn(box.folder(`${count++}`, files), paths);

/** Each as it is, and as an editor on Windows would save it. */
function check(projects: Record<string, Project>): void {
  for (const [name, project] of Object.entries(projects)) {
    const files = filesOf(project, 0);
    const resaved = Object.entries(files).map(([path, text]) => [
      path,
      text.replace(/^\uFEFF?/, "\uFEFF").replace(/\r?\n/g, "\r\n"),
    ]);
    for (const each of [files, Object.fromEntries(resaved)]) {
      expect(printed(each, ...project.tests), name).toEqual({ lines: project.commands, caveats: [], reasons: [] });
    }
  }
}

const TEST = 'test("a", () => {});\n';
const withScripts = (scripts, files = {}) => ({
  "package.json": JSON.stringify({ scripts }),
  "a.test.js": TEST,
  ...files,
});
const forScript = (script, files = {}) => printed(withScripts({ test: script }, files), "a.test.js");

test("A file's name is never read as a pattern", () => check(PATTERNS));
test("A monorepo's tests run where their configuration is", () => check(MONOREPOS));
test("A script's runner, flags, variables and package manager are kept", () => check({ ...SCRIPTS, ...PYTHON }));
test("A command never watches", () => check(WATCHERS));
test("Django is tested by the runner that the project has set up", () => check(DJANGO));
test("Maven and Gradle run at the top of the build", () => check({ ...MAVEN, ...GRADLE }));
test("Cargo and Go are given the targets, features and tags that hold the tests", () => check({ ...CARGO, ...GO }));
test("Ruby, PHP, Elixir and Dart have their usual runners", () => check(OTHERS));

test.each([
  [
    "node --experimental-vm-modules node_modules/jest/bin/jest.js",
    "node --experimental-vm-modules node_modules/jest/bin/jest.js --runTestsByPath a.test.js",
  ],
  [
    "dotenv -e .env.test -- vitest watch --coverage",
    "npx dotenv -e .env.test -- vitest run --coverage --run a.test.js",
  ],
  [
    "c8 --reporter=lcov mocha -r jest/register -R dot",
    "npx c8 --reporter=lcov mocha -r jest/register -R dot a.test.js",
  ],
  ["jest -u --onlyChanged --testPathPattern unit | tee log", "npx jest --runTestsByPath a.test.js"],
  ["jest --watchAll false --ci", "npx jest --ci --runTestsByPath a.test.js"],
  ["tsc --noEmit && tsx --test", "npx tsx --test a.test.js"],
  ["tsc && vitest", "npm test -- --watch=false a.test.js"],
  ["tsc && jest && eslint .", "npm test"],
  ["PORT=$PORT jest", "npm test -- --runTestsByPath a.test.js"],
])("the script %s", (script, line) => {
  expect(forScript(script).lines).toEqual([line]);
});

test("Where no command is certain, the reason is given instead", () => {
  const pom = (text) => ({ "pom.xml": `<project>${text}</project>`, "src/test/java/ATest.java": "class ATest {}" });
  const gradle = (text, set) => ({ "build.gradle": text, [`src/${set}/java/ATest.java`]: "class ATest {}" });
  const unsure = [
    [forScript("./run-tests.sh"), "the project's own script is `npm test`"],
    [forScript("tsc && jest --watch"), "no known runner"],
    [forScript("tsc && jest; echo done"), "no known runner"],
    [forScript("cd web && jest"), "no known runner"],
    [forScript("tsc && node --test dist"), "not taken by node --test"],
    [forScript("jest", { "jest.config.js": "module.exports = { roots: ['<rootDir>/src'] }" }), "not taken by Jest"],
    [forScript("jest", { "jest.config.json": '{ "testPathIgnorePatterns": ["<rootDir>/a"] }' }), "not taken by Jest"],
    [forScript("vitest", { "vite.config.ts": "x({ test: { exclude: [...usual, 'a.*'] } })" }), "not taken by Vitest"],
    [printed({ "package.json": "{ broken", "a.test.js": TEST }, "a.test.js"), "no known runner"],
    [printed({ "manage.py": "", "a/tests.py": "def test_a(): pass" }, "a/tests.py"), "skips plain test functions"],
    [printed({ "[id]/test_a.py": "" }, "[id]/test_a.py"), "pytest takes no path"],
    [printed(pom("<properties><skipTests>true</skipTests></properties>"), "src/test/java/ATest.java"), "skipTests"],
    [printed(gradle("test { ignoreFailures = true }", "test"), "src/test/java/ATest.java"), "ignoreFailures"],
    [printed(gradle("", "androidTest"), "src/androidTest/java/ATest.java"), "no Gradle task"],
    [
      printed({ "Cargo.toml": "[package]\nautotests = false", "tests/a.rs": "#[test]" }, "tests/a.rs"),
      "no test target",
    ],
    [printed({ "a_plan9_test.go": "package a" }, "a_plan9_test.go"), "build constraints"],
    [printed({ "a_test.go": "//go:build ignore\npackage a" }, "a_test.go"), "build constraints"],
    [printed({ "test_a\n.py": "" }, "test_a\n.py"), "control characters"],
  ];
  for (const [answer, reason] of unsure) {
    expect(answer).toEqual({ lines: [], caveats: [], reasons: [expect.stringContaining(reason)] });
  }
});

test("A setting that code computes is named", () => {
  expect(forScript("vitest", { "vitest.config.ts": "export default { test: { include: find() } }" })).toMatchObject({
    lines: ["npx vitest run a.test.js"],
    caveats: ["Vitest's include could not be read: check that each file ran."],
  });
});

test("a runner that is installed stands in for a script that cannot be followed, and says so", () => {
  const manifest = { scripts: { test: "node scripts/test.js" }, devDependencies: { jest: "30" } };
  expect(printed({ "package.json": JSON.stringify(manifest), "a.test.js": TEST }, "a.test.js")).toMatchObject({
    lines: ["npx jest --runTestsByPath a.test.js"],
    caveats: [expect.stringContaining("`npm test` could not be followed")],
  });
});

test("a project with an environment of its own runs there, under settings from above", () => {
  const files = { "pytest.ini": "", "api/uv.lock": "", "api/test_a.py": "" };
  expect(printed(files, "api/test_a.py").lines).toEqual(["(cd api && uv run python -m pytest test_a.py)"]);
});

test("a name that looks like a flag stays a path", () => {
  expect(printed({ "-x/test_a.py": "" }, "-x/test_a.py").lines).toEqual(["python -m pytest ./-x/test_a.py"]);
});

test("quoting any words and splitting them again gives the same words", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a=-' \"\\$`*[;&|#(~é") });
  const survives = (words) => expect(stepsOf(words.map(quoted).join(" "))).toEqual([{ words, isLiteral: true }]);
  fc.assert(fc.property(fc.array(word, { minLength: 1 }), survives), { seed: 1, numRuns: 300 });
});

test("a command that leaves out the project's build says so", () => {
  const throughRunner = withScripts({ test: "run-s build test:unit", build: "tsc", "test:unit": "node --test" });
  const inPackage = {
    "package.json": JSON.stringify({ scripts: { test: "npm run build -w a && npm test -w b" } }),
    "b/package.json": JSON.stringify({ scripts: { test: "node --test" } }),
    "b/a.test.js": TEST,
  };
  for (const { caveats } of [printed(throughRunner, "a.test.js"), printed(inPackage, "b/a.test.js")]) {
    expect(caveats).toEqual(["This may test an old build, and pass: `npm test` builds first."]);
  }
  expect(printed(withScripts({ test: "npm run build && jest", build: "tsc" }), "a.test.js").caveats).toEqual([]);
});

test("unittest is chosen only for classes that it runs", () => {
  const withBase = (base) => ({
    "tests/base.py": `class Base${base}:\n    pass\n`,
    "tests/test_a.py": "class TestAdd(Base):\n    def test_a(self): pass\n",
  });
  expect(printed(withBase("(unittest.TestCase)"), "tests/test_a.py").lines).toEqual([
    "python -m unittest tests.test_a",
  ]);
  expect(printed(withBase(""), "tests/test_a.py").lines).toEqual(["python -m pytest tests/test_a.py"]);
});

test.each(["-vm 'not slow'", "-v -mfast", "-vkfast"])("pytest's filter is dropped from %s", (flags) => {
  const files = { Makefile: `test:\n\tpytest ${flags}\n`, "test_a.py": "def test_a(): pass\n" };
  expect(printed(files, "test_a.py").lines).toEqual(["python -m pytest test_a.py -v"]);
});

test("Cargo gets the features of a binary, and of a condition on several lines", () => {
  const files = {
    "Cargo.toml": '[package]\nname = "m"\n[[bin]]\nname = "c"\npath = "src/main.rs"\nrequired-features = ["cli"]\n',
    "src/main.rs": '#[cfg(all(\n    test,\n    feature = "x"\n))]\nmod tests {}\n',
  };
  expect(printed(files, "src/main.rs").lines).toEqual(["cargo test --features cli,x"]);
});

test("Maven gets no command where its settings skip the tests", () => {
  const surefire = "<plugin>maven-surefire-plugin<configuration><skip>true</skip></configuration></plugin>";
  for (const settings of [
    { "pom.xml": surefire },
    { "pom.xml": "<project/>", ".mvn/maven.config": "-B\n-DskipTests\n" },
  ]) {
    const { lines, reasons } = printed(
      { ...settings, "src/test/java/ATest.java": "class ATest {}" },
      "src/test/java/ATest.java",
    );
    expect([lines, reasons]).toEqual([[], [expect.stringContaining("Maven passes whatever they do")]]);
  }
});
