/** Jars from Maven Central, for the corpora and the oracles of the JVM's languages. */
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { cached, run } from "../corpora.ts";

export function jarOf(artifact: string): string {
  const folder = cached(`tools/${artifact.replaceAll(":", "-")}`, (scratch) => {
    const copy = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy";
    run(scratch, "mvn", "-q", "-B", copy, `-Dartifact=${artifact}`, `-DoutputDirectory=${join(scratch, "jar")}`);
    return join(scratch, "jar");
  });
  return join(folder, ...readdirSync(folder));
}

export function sourcesOf(name: string, artifact: string): string {
  return cached(`corpora/${name}`, (scratch) => {
    mkdirSync(join(scratch, "source"));
    run(join(scratch, "source"), "jar", "xf", jarOf(`${artifact}:jar:sources`));
    return join(scratch, "source");
  });
}
