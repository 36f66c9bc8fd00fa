/** Maven and Gradle, which also run the tests of Kotlin and Scala. */
import { posix } from "node:path";
import type { Folder, TestConventions } from "../language.ts";

const GRADLE_FILES = ["build.gradle", "build.gradle.kts"];

function command(files: string[], folder: Folder): string[] | undefined {
  const classes = files.map((file) => posix.parse(file).name);
  if (folder.has("pom.xml")) return ["mvn", "test", `-Dtest=${classes.join()}`];
  if (!GRADLE_FILES.some((name) => folder.has(name))) return undefined;
  return [folder.has("gradlew") ? "./gradlew" : "gradle", "test", ...classes.flatMap((name) => ["--tests", name])];
}

export const tests: TestConventions = {
  sources: /\.(?:java|kt|scala)$/,
  runner: { markers: ["pom.xml", ...GRADLE_FILES], command },
};
