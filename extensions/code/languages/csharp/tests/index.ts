/** `dotnet test`, which runs xUnit, NUnit and MSTest alike. */
import { foldersAround } from "../../../link/workspace.ts";
import { globs } from "../../../testing/globs.ts";
import { NO_RUNNER, type Suite, suite, type TestPlan } from "../../../testing/plan.ts";
import type { ProjectFiles } from "../../../testing/project.ts";
import type { TestConventions } from "../../language.ts";
import { holdsTests, TEST_NAME, testPrefixes } from "./classes.ts";

const SHARED_SETTINGS = ["Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props"];

const HAS_TEST_SDK = /(?<!PackageVersion\s+)Include\s*=\s*"(?:Microsoft\.NET\.Test\.Sdk|MSTest)"/i;
/** Microsoft.Testing.Platform, on which each framework has filters of its own. */
const HAS_TESTING_PLATFORM =
  /\bMSTest\.Sdk\b|Reference\s+Include\s*=\s*"TUnit"|<TestingPlatformDotnetTestSupport>\s*true/i;
const CHOOSES_TESTING_PLATFORM = /"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i;

/** Without this, a filter that selects nothing passes. */
const FAIL_WITHOUT_TESTS = ["--", "RunConfiguration.TreatNoTestsAsError=true"];

function projectFilesIn(folder: string, project: ProjectFiles): string[] {
  return project.names(folder).filter((name) => /\.csproj$/i.test(name));
}

function xmlOf(folder: string, name: string, project: ProjectFiles): string {
  return project.read(folder, name).replace(/<!--[\s\S]*?-->/g, "");
}

/** Whether the project's file takes this source out of the build. */
function isLeftOut(path: string, folder: string, xml: string): boolean {
  const matchedBy = (verb: string): boolean => {
    const lists = [...xml.matchAll(new RegExp(`<Compile\\s+${verb}\\s*=\\s*"([^"]*)"`, "g"))];
    const patterns = lists.flatMap(([, list = ""]) => list.replaceAll("\\", "/").split(";"));
    return globs(folder, patterns)(path);
  };
  const isListedOnly = /<EnableDefault(?:Compile)?Items>\s*false/i.test(xml);
  return (isListedOnly || matchedBy("Remove")) && !matchedBy("Include");
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const folder = foldersAround(path).find((each) => projectFilesIn(each, project).length > 0);
  if (!folder) return NO_RUNNER;
  const [name = "", ...others] = projectFilesIn(folder, project);
  if (others.length > 0) return { reason: "several projects share their folder" };
  const xml = xmlOf(folder, name, project);
  if (!/\bSdk\b/.test(xml)) return { reason: `${name} is in the old format, whose tests dotnet does not run` };
  if (isLeftOut(path, folder, xml)) return { reason: `${name} does not compile them` };

  const shared = foldersAround(path).flatMap((each) => SHARED_SETTINGS.map((file) => xmlOf(each, file, project)));
  const settings = [xml, ...shared].join("\n");
  if (/<IsTestProject>\s*false/i.test(xml)) return { reason: `${name} says that it is no test project` };
  const sdkChoice = project.read(project.nearest(path, "global.json") ?? ".", "global.json");
  if (CHOOSES_TESTING_PLATFORM.test(sdkChoice)) return suite(folder, ["dotnet", "test", "--project", name], () => []);
  if (HAS_TESTING_PLATFORM.test(settings)) return suite(folder, ["dotnet", "test", name], () => []);
  // For any other project, `dotnet test` does nothing and passes.
  if (HAS_TEST_SDK.test(settings)) return filtered(folder, name, project);
  if (!/<Import\b/.test(settings)) return { reason: `${name} is not seen to reference Microsoft.NET.Test.Sdk` };
  const caveat = `The files that ${name} imports were not read: check that tests ran, as only a test project runs any.`;
  return { ...filtered(folder, name, project), caveat };
}

function filtered(folder: string, name: string, project: ProjectFiles): Suite {
  return suite(folder, ["dotnet", "test", name], (files) => {
    const prefixes = new Set(files.flatMap((file) => testPrefixes(project.read(folder, file))));
    const filter = [...prefixes].map((prefix) => `FullyQualifiedName~${prefix}`).join("|");
    return ["--filter", filter, ...FAIL_WITHOUT_TESTS];
  });
}

export const tests: TestConventions = {
  sources: /\.csx?$/i,
  names: TEST_NAME,
  isTest: (path, project) => holdsTests(project.read(path)),
  plan,
};
