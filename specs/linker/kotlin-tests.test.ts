/** Which Kotlin files are tests, and the commands that run them. */
import { afterAll, expect, test } from "bun:test";
import { Tests } from "../../extensions/code/languages/tests.ts";
import { commandsIn } from "../cgc-test-commands/printed.ts";
import { Sandbox } from "../support/sandbox.ts";

const box = new Sandbox();
afterAll(() => box.close());
let count = 0;
const folderOf = (files) => box.folder(`${count++}`, files);

const JUNIT =
  "data class Row(val a: Int)\nprivate class Fake\ninternal class CartTest {\n  @Test fun `adds up`() {}\n}";
const KOTEST = 'class Checkout : StringSpec({\n  "pays" { }\n})';

test("Kotlin: a file is a test by its annotations or its Kotest base", () => {
  const files = {
    "src/test/kotlin/Carts.kt": JUNIT,
    "src/test/kotlin/Checkout.kt": KOTEST,
    "src/test/kotlin/TestData.kt": "object TestData",
    "src/commonMain/kotlin/SelfTest.kt": "class SelfTest",
  };
  const tests = new Tests(folderOf(files));
  expect(Object.keys(files).map((path) => tests.has(path))).toEqual([true, true, false, false]);
});

test.each([
  ["build.gradle.kts", "", "test", "gradle test --tests CartTest --tests Checkout"],
  ["build.gradle.kts", "kotlin {\n  jvm()\n}", "commonTest", "gradle jvmTest --tests CartTest --tests Checkout"],
  ["build.gradle.kts", 'kotlin {\n  jvm("pc")\n}', "pcTest", "gradle pcTest --tests CartTest --tests Checkout"],
  ["pom.xml", "<project/>", "test", "mvn test -Dtest=CartTest,Checkout"],
])("Kotlin: with %s %j, the classes in src/%s are named", (build, script, sourceSet, line) => {
  const tests = { [`src/${sourceSet}/kotlin/Carts.kt`]: JUNIT, [`src/${sourceSet}/kotlin/Checkout.kt`]: KOTEST };
  expect(commandsIn(folderOf({ [build]: script, ...tests }), Object.keys(tests)).lines).toEqual([line]);
});

test("Kotlin: common tests with no JVM target get no command", () => {
  const path = "src/commonTest/kotlin/Carts.kt";
  const { lines, reasons } = commandsIn(folderOf({ "build.gradle.kts": "kotlin { js() }", [path]: JUNIT }), [path]);
  expect([lines, reasons]).toEqual([[], [expect.stringContaining("no Gradle task")]]);
});
