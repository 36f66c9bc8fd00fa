/** Which C# files are tests, and the `dotnet test` that runs them. */
import { expect, test } from "bun:test";
import { isTestFile, Tests } from "../../extensions/code/languages/tests.ts";
import { Sandbox } from "../support/sandbox.ts";

const TEST_SDK = '<PackageReference Include="Microsoft.NET.Test.Sdk" />';
const CART = "namespace Shop.Tests;\npublic class CartTests {\n  [Fact]\n  void Adds() {}\n  class Fake {}\n}\n";
const project = (items: string, sdk = "Microsoft.NET.Sdk") => `<Project Sdk="${sdk}">${items}</Project>`;

async function within<T>(files: Record<string, string>, ask: (tests: Tests) => T): Promise<T> {
  const box = new Sandbox();
  try {
    return ask(new Tests(box.folder("project", files)));
  } finally {
    await box.close();
  }
}

/** The folder and the command for `t/CartTests.cs` and the `others` beside it, or why there is none. */
function commandIn(files: Record<string, string>, ...others: string[]): Promise<string> {
  return within({ "t/CartTests.cs": CART, ...files }, (tests) => {
    const plan = tests.planFor("t/CartTests.cs");
    return "reason" in plan ? plan.reason : `${plan.folder}: ${plan.steps(["CartTests.cs", ...others])[0].join(" ")}`;
  });
}

test.each([
  ["xUnit", "class A {\n  [Theory, InlineData(1)]\n  void F(int a) {}\n}", true],
  ["NUnit", "class A {\n  [TestCase(1)] void F(int a) {}\n}", true],
  ["MSTest", "\uFEFF[TestClass]\r\npublic sealed class A {\r\n  [TestMethod]\r\n  void F() {}\r\n}", true],
  ["one line", "public class A { [Fact] public void F() {} }", true],
  ["a project's own attribute", 'class A {\n  [Trait("a", "b"), SkippableFact]\n  void F() {}\n}', true],
  ["inherited tests", "public class SqlStoreTests : StoreTestBase {}", true],
  ["an abstract class", "public abstract class A {\n  [Fact]\n  void F() {}\n}", false],
  ["a helper", "public static class TestData {\n  static int At(int[] a, int Test) => a[Test];\n}", false],
  ["a comment", "class A {\n  // [Fact]\n  void F() {}\n}", false],
])("C#: whether a file holds tests: %s", async (_, source, isTest) => {
  expect(await within({ "A.cs": source }, (tests) => tests.has("A.cs"))).toBe(isTest);
});

test("C#: the files of a test project are ordered as tests", () => {
  const paths = ["Shop.UnitTests/Builder.cs", "src/CartTests.cs", "Shop.Test/A.cs", "src/Contests/Latest.cs"];
  expect(paths.map(isTestFile)).toEqual([true, true, true, false]);
});

test("C#: the command selects each file's classes, and fails if that is none", async () => {
  const files = { "t/T.csproj": project(TEST_SDK), "t/Tax.cs": "class Tax {\n  [Test] void F() {}\n}" };
  expect(await commandIn(files, "Tax.cs")).toBe(
    "t: dotnet test T.csproj --filter FullyQualifiedName~Shop.Tests.CartTests|FullyQualifiedName~Tax -- RunConfiguration.TreatNoTestsAsError=true",
  );
});

test.each([
  [{ "t/T.csproj": project(""), "Directory.Build.props": project(TEST_SDK) }, "t: dotnet test T.csproj --filter"],
  [{ "t/T.csproj": project("", "MSTest.Sdk") }, /^t: dotnet test T.csproj$/],
  [
    { "t/T.csproj": project(""), "global.json": '{ "test": { "runner": "Microsoft.Testing.Platform" } }' },
    /^t: dotnet test --project T.csproj$/,
  ],
  [{ "t/T.csproj": project('<Import Project="../Tests.props" />') }, "t: dotnet test T.csproj --filter"],
  [{}, "no known runner"],
  [{ "t/T.csproj": project(`<!-- ${TEST_SDK} -->`) }, "is not seen to reference"],
  [
    { "t/T.csproj": project(""), "Directory.Packages.props": '<PackageVersion Include="Microsoft.NET.Test.Sdk" />' },
    "is not seen to reference",
  ],
  [{ "t/T.csproj": project(`${TEST_SDK}<Compile Remove="**\\Cart*.cs" />`) }, "does not compile them"],
  [{ "t/T.csproj": project(`${TEST_SDK}<IsTestProject>false</IsTestProject>`) }, "no test project"],
  [{ "t/T.csproj": '<Project ToolsVersion="4.0"></Project>' }, "old format"],
  [{ "t/A.csproj": project(TEST_SDK), "t/B.csproj": project(TEST_SDK) }, "several projects"],
])("C#: the command follows the project's settings, %#", async (files, expected) => {
  expect(await commandIn(files)).toMatch(expected);
});
