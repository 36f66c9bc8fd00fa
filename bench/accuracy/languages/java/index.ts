/** Java, against javac. It needs a JDK 17 and Maven. */
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { delimiter } from "node:path";
import { jarOf, sourcesOf } from "../../maven.ts";
import { consult, maxBuffer } from "../../oracles.ts";
import { type Corpus, truthFrom } from "../../truth.ts";

function library(name: string, artifact: string, dependencies: string[]): Corpus {
  const source = (): string => sourcesOf(name, artifact);
  const ask = (script: string): string => {
    const classPath = dependencies.map(jarOf).join(delimiter);
    const rows = execFileSync("java", [script, realpathSync(source()), classPath], { maxBuffer, encoding: "utf8" });
    const calls = rows.trim().split("\n");
    return JSON.stringify(truthFrom(calls.map((row) => row.split("\t") as [string, string, string])));
  };
  const calls: Corpus["calls"] = () => consult(["languages/java/Calls.java"], source(), ask);
  return { name, source, files: /\.java$/, oracle: "javac", calls, target: { recall: 98, precision: 99 } };
}

export default [
  library("gson", "com.google.code.gson:gson:2.13.1", ["com.google.errorprone:error_prone_annotations:2.38.0"]),
  library("jsoup", "org.jsoup:jsoup:1.18.3", ["org.jspecify:jspecify:1.0.0"]),
  library("commons-io", "commons-io:commons-io:2.18.0", []),
];
