/** Test files and commands in the answers of `graph_impact`. */
import { expect, test } from "bun:test";
import { Tests } from "../../extensions/code/languages/tests.ts";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { Sandbox } from "../support/sandbox.ts";

const callsSum = (from) => `import { sum } from "${from}";\nit("adds", () => { sum(); });\n`;
const IMPORTS_TOTAL = "from shop.p import total\n";
const CASE = `${IMPORTS_TOTAL}from django.test import TestCase\nclass T(TestCase):\n    def test_a(self):\n        total()\n`;

test("Impact finds the tests that each runner would run", async () => {
  await using box = ownSandbox();
  const repo = box.repo("all", {
    "web/package.json": '{ "devDependencies": { "vitest": "3" } }',
    "web/sum.ts": "export const sum = () => 1;\n",
    "web/a.cy.ts": callsSum("./sum"),
    "web/b.e2e-spec.ts": callsSum("./sum"),
    "lib/package.json": '{ "scripts": { "test": "mocha --recursive" } }',
    "lib/m.js": "exports.sum = () => 1;\n",
    "lib/test/unit/adding.js": 'const { sum } = require("../../m");\nit("adds", () => { sum(); });\n',
    "java/pom.xml": "<project/>",
    "java/src/main/java/p/Tax.java": "package p;\npublic class Tax {\n  public static int levy() { return 1; }\n}\n",
    "java/src/main/java/p/InvoiceSpec.java": "package p;\nclass InvoiceSpec {\n  int a() { return Tax.levy(); }\n}\n",
    "site/manage.py": "import django\n",
    "site/shop/__init__.py": "",
    "site/shop/p.py": "def total():\n    return 1\n",
    "site/shop/ab_test.py": `${IMPORTS_TOTAL}def variant():\n    total()\n`,
    "site/shop/tests.py": `${IMPORTS_TOTAL}def test_a():\n    total()\n`,
    "site/shop/tests_api.py": CASE,
    "rust/Cargo.toml": '[package]\nname = "m"\n',
    "rust/src/lib.rs": "pub fn area() -> u8 { 1 }\nmod size;\n",
    "rust/src/size.rs": "#[test]\nfn two() { crate::area(); }\n",
    "rust/tests/api/main.rs": "mod shapes;\n",
    "rust/tests/api/shapes.rs": "#[test]\nfn one() { m::area(); }\n",
  });
  const { text, details } = await toolsIn(box, repo).call("impact", { targets: ["sum", "Tax.levy", "total", "area"] });
  expect(details.tests.filter((path) => !path.endsWith("main.rs")).sort()).toEqual([
    "lib/test/unit/adding.js",
    "rust/src/size.rs",
    "rust/tests/api/shapes.rs",
    "site/shop/tests.py",
    "site/shop/tests_api.py",
    "web/a.cy.ts",
    "web/b.e2e-spec.ts",
  ]);
  expect(text).toContain("java/src/main/java/p/InvoiceSpec.java:3");
  expect(text).toContain("To run them (4 of 7):");
  expect(text).toContain("  $ (cd rust && cargo test --test api)");
  expect(text).toContain("  Unsure how to run web/a.cy.ts, web/b.e2e-spec.ts: not taken by Vitest, as set up here.");
});

test("A runner's configuration decides which files are tests", async () => {
  await using box = new Sandbox();
  const TEST = 'it("a", () => {});';
  const includes = "<plugin>maven-surefire-plugin<includes><include>**/*Check.java</include></includes></plugin>";
  const settings = {
    "py/pytest.ini": "[pytest]\npython_files = check_*.py\npython_functions = it_\ntestpaths = checks",
    "js/jest.config.ts":
      "// testMatch: ['no']\nexport default { testMatch: ['<rootDir>/**/*.check.[jt]s'] } as Config;",
    "jvm/pom.xml": `<project>${includes}</project>`,
    "rs/Cargo.toml": '[package]\nname = "a"\n[[test]]\nname = "ui"\npath = "checks/ui.rs"',
  };
  const tests = {
    "py/checks/check_a.py": "def it_works(): pass",
    "js/a.check.ts": TEST,
    "jvm/src/test/java/ACheck.java": "class ACheck extends Base {}",
    "jvm/src/test/java/TestTill.java": "class TestTill {\n  @Test void a() {}\n}",
    "rs/checks/ui.rs": "",
    "rs/tests/cli/flags.rs": "case!(help, || {});",
    "go/a_test.go": "",
  };
  const others = {
    "py/shop/test_utils.py": "def fake(): pass",
    "py/shop/check_stock.py": "def check(): pass",
    "py/checks/conftest.py": "def test_data(): pass",
    "js/OpenApiSpec.ts": "",
    "js/api-spec.ts": "",
    "js/__tests__/helper.ts": "export const valid = /a/.test('a');",
    "jvm/src/test/java/TestUtils.java": "class TestUtils {}",
    "jvm/src/test/java/BaseTest.java": "abstract class BaseTest {\n  @Test void a() {}\n}",
    "rs/tests/common/mod.rs": "pub fn setup() {}",
    "go/test_util.go": "",
    "go/testdata/a_test.go": "",
  };
  const files = { ...settings, ...tests, ...others };
  const found = new Tests(box.folder("all", files));
  expect(Object.keys(files).filter((path) => found.has(path))).toEqual(Object.keys(tests));
});

test("The user's own command replaces ours", async () => {
  await using box = ownSandbox();
  const repo = box.repo("shop", {
    "shop/p.py": "def total():\n    return 1\n",
    "tests/test_a $&.py": `${IMPORTS_TOTAL}def test_a():\n    total()\n`,
  });
  const answerWith = (command, folder = "") =>
    toolsIn(box, repo + folder, { CGC_GRAPH_TEST_COMMAND: command }).text("impact", { targets: ["total"] });
  expect(await answerWith("tox -- {files} -x")).toEndWith("\n  $ tox -- 'tests/test_a $&.py' -x");
  expect(await answerWith("./check", "/shop")).toEndWith("\n  $ ./check '../tests/test_a $&.py'");
  const { problems } = toolsIn(box, repo, { CGC_GRAPH_TEST_COMMAND: "a\nb" }).session;
  expect(problems).toEqual([expect.stringContaining("expected a command on one line")]);
});
