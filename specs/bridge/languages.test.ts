import { expect, test } from "bun:test";
import { type Files, Sandbox } from "../support/sandbox.ts";
import { Workspace } from "./driver.ts";
import { CPP, GO, JAVA, OTHERS, RUST } from "./languages.ts";
import { difference, graphOf, plainGraph, SAME } from "./oracle.ts";

const inFolder = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

test.each([
  [
    "Go, C++ and Rust",
    { ...inFolder("go", GO), ...inFolder("cpp", CPP), ...inFolder("rust", RUST) },
    "EMBEDS IMPLEMENTS INHERITS",
  ],
  ["Java with Maven", JAVA, "CHILD_MODULE INJECTS MODULE_DEPENDS_ON USES_LIBRARY"],
  ["Kotlin with Gradle, Ruby, C#, Dart and more", OTHERS, "COMPANION_OF INCLUDES PARTIAL_OF PART_OF PREVIEWS"],
])("a first index of %s equals plain cgc's", async (_name, files, kinds) => {
  await using box = new Sandbox();
  const root = box.repo("shop", files);
  await new Workspace(box, root).sync();

  const graph = await graphOf(root, box.env, { alone: true });
  expect(difference(graph, await plainGraph(root, { alone: true }))).toEqual(SAME);
  for (const kind of ["CALLS", ...kinds.split(" ")]) expect(graph.join("\n")).toContain(` -${kind} `);
});
