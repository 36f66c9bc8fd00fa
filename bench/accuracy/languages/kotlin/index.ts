/** Kotlin, against its compiler's front end. It needs a JDK 17 and Maven. */
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { delimiter } from "node:path";
import { jarOf, sourcesOf } from "../../maven.ts";
import { consult, maxBuffer } from "../../oracles.ts";
import { type Corpus, type ResolvedCall, truthFrom } from "../../truth.ts";

const STANDARD_LIBRARY = ["org.jetbrains.kotlin:kotlin-stdlib:1.9.24", "org.jetbrains:annotations:13.0"];
const REFLECTION = "org.jetbrains.kotlin:kotlin-reflect:1.9.24";
const OKIO = "com.squareup.okio:okio-jvm:3.6.0";
const COMPILER = [
  "org.jetbrains.kotlin:kotlin-compiler-embeddable:1.9.24",
  "org.jetbrains.intellij.deps:trove4j:1.0.20200330",
  REFLECTION,
  ...STANDARD_LIBRARY,
];

const classPathOf = (artifacts: string[]): string => artifacts.map(jarOf).join(delimiter);

function parsed(row: string): ResolvedCall {
  const [name = "", definition, site = ""] = row.split("\t");
  return [name, definition || undefined, site];
}

function library(name: string, artifact: string, dependencies: string[]): Corpus {
  const source = (): string => sourcesOf(name, artifact);
  const ask = (script: string): string => {
    const inputs = [realpathSync(source()), classPathOf([...STANDARD_LIBRARY, ...dependencies])];
    const rows = execFileSync("java", ["-cp", classPathOf(COMPILER), script, ...inputs], {
      maxBuffer,
      encoding: "utf8",
    });
    return JSON.stringify(truthFrom(rows.trim().split("\n").map(parsed)));
  };
  const calls: Corpus["calls"] = () => consult(["languages/kotlin/Calls.java"], source(), ask);
  return { name, source, files: /\.kt$/, oracle: "kotlinc", calls, target: { recall: 92, precision: 98 } };
}

export default [
  library("okhttp", "com.squareup.okhttp3:okhttp:4.12.0", [OKIO]),
  library("kotlinpoet", "com.squareup:kotlinpoet:1.14.2", [REFLECTION]),
  library("exposed", "org.jetbrains.exposed:exposed-core:0.50.1", [
    REFLECTION,
    "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.8.1",
    "org.slf4j:slf4j-api:2.0.9",
  ]),
  library("shark", "com.squareup.leakcanary:shark:2.14", [
    OKIO,
    ...["graph", "hprof", "log"].map((part) => `com.squareup.leakcanary:shark-${part}:2.14`),
  ]),
];
