/** What the word search finds beside the graph. */
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CGC, until } from "../support/sandbox.ts";
import { CALL, HEAT, ownSandbox, toolsIn } from "./tools.ts";

const placesIn = (text) => text.split("Other mentions")[1]?.match(/(?<=^ {2})\S+/gm) ?? [];

test("Word search covers every text file", async () => {
  await using box = ownSandbox();
  const code = { Jenkinsfile: "stage { Oven.heat }", "p.groovy": "heat", "Main.xaml": '<Button Click="heat" />' };
  const more = { "b.zig": "heat(1);", "c.mm": "heat(1);", "d.vb": "heat(1)", "e.unheard-of": "heat" };
  const { symbol, write } = toolsIn(box, box.repo("kiln", { ...HEAT, "notes.md": "heat()", "a.json": '"heat"' }));
  expect(await symbol("heat")).toContain("\nNo callers in the 1 parsed file.\n");
  write({ ...code, ...more, "blob.dat": Buffer.from("\0\xff heat", "latin1") });
  const text = await symbol("heat");
  expect(text).toContain("\nCallers are unknown");
  expect(placesIn(text).sort()).toEqual(
    Object.keys({ ...code, ...more })
      .map((path) => `${path}:1`)
      .sort(),
  );
});

test("Likely calls lead the mentions, and are not cut at five", async () => {
  await using box = ownSandbox();
  const files = { Dockerfile: "RUN apt-get heat\n", "b.js": '"heat()";\n', "page.tpl": "{{ oven.heat }}\n".repeat(8) };
  const { symbol, text } = toolsIn(box, box.repo("kiln", { ...HEAT, ...files, "use.py": CALL }));
  const calls = Array.from({ length: 8 }, (_, at) => `page.tpl:${at + 1}`);
  expect(placesIn(await symbol("heat"))).toEqual(calls);
  expect(await symbol("heat")).toContain("by word search (8 of 10)");
  expect(placesIn(await text("impact", { targets: ["heat"] }))).toEqual(calls);
});

test("A shebang gives a script its language", async () => {
  await using box = ownSandbox();
  const script = "#!/usr/bin/env python3\nfrom oven import heat\ndef rotate():\n    heat()\n";
  const repo = box.repo("kiln", { ...HEAT, "bin/prune": script });
  const { callers, symbol, text, write } = toolsIn(box, repo);
  expect(await callers("heat")).toEqual(["bin/prune:4"]);
  expect(await symbol("rotate")).toStartWith("bin/prune:3 rotate (function");
  rmSync(join(repo, "bin/prune"));
  expect(await text("impact")).toContain("Removed, with no call left: rotate");
  write({ "bin/prune": "#!/usr/bin/env node\nfunction rotate() {}\n" });
  expect(await symbol("rotate")).toStartWith("bin/prune:2 rotate (function");
  write({ "bin/prune": "#!/bin/unheard-of\nfunction rotate() {}\n" });
  expect(await symbol("rotate")).toMatch(/^No definition.*bin\/prune:2 \(language without a parser\)/s);
});

const UNSEEN = {
  money: {
    "fmt.js": "export function money(n) { return n }\n",
    "Cart.vue": `<template>\n  <p>{{ money(2) }}</p>\n  <p>You have to be paid {{ money(3) }}</p>\n</template>
<script setup>\nimport { money } from './fmt'\nconst a = money(1)\n</script>\n`,
    expected: ["Cart.vue:2", "Cart.vue:3", "Cart.vue:7"],
  },
  spell: {
    "words.js": "export function spell(n) { return n }\n",
    "Total.vue":
      "<template>{{ say(2) }}</template>\n<script setup>\nimport { spell as say } from './words'\n</script>\n",
    expected: ["Total.vue:1"],
  },
  reason: {
    "why.py": "def reason():\n    pass\n",
    "fail.zig": 'log("could not open the file", reason());\n',
    expected: ["fail.zig:1"],
  },
  toggle: {
    "Menu.svelte": "<script>\n  function toggle(n) {}\n</script>\n<button onclick={() => toggle(1)}>x</button>\n",
    expected: ["Menu.svelte:4"],
  },
  save: {
    "form.ts":
      '@Component({ template: `<b (click)="save()"></b>` })\nclass Form {\n  save() {}\n  end() { this.save(); }\n}\n',
    "form.html": '<form *ngIf="save()"></form>\n',
    expected: ["form.ts:1", "form.ts:4", "form.html:1"],
  },
  Ring: {
    "Bell.cs":
      "public class Bell {\n  public void Ring() {}\n  void Go(Bell b) {\n    b.Ring();\n    b?.Ring();\n  }\n}\n",
    expected: ["Bell.cs:4", "Bell.cs:5"],
  },
  ring: {
    "Bell.php": "<?php\nclass Bell {\n  function ring() {}\n}\n",
    "Use.php": "<?php\nfunction go(Bell $b) {\n  $b->ring();\n  $b?->ring();\n}\n",
    expected: ["Use.php:3", "Use.php:4"],
  },
  log_line: {
    "log.h": "static inline void log_line(int n) {}\n#define LOG(n) log_line(n)\n",
    expected: ["log.h:2"],
  },
  shrink: {
    "cli.py": "import timeit\ndef shrink(a):\n    pass\ntimeit.timeit('shrink(1)')\n",
    expected: ["cli.py:4"],
  },
};

test("A call that no parser saw is still listed", async () => {
  await using box = ownSandbox();
  const { expected: _, ...files } = Object.assign({}, ...Object.values(UNSEEN));
  const repo = box.repo("kiln", files);
  for (const { symbol, text } of [toolsIn(box, repo), toolsIn(box, repo, { CGC_EXECUTABLE: CGC })]) {
    await until("the parsers", async () => !(await symbol("Ring")).startsWith("Incomplete"));
    for (const [name, { expected }] of Object.entries(UNSEEN)) {
      const answers = [await symbol(name), await text("impact", { targets: [name] })];
      for (const place of expected) for (const answer of answers) expect(answer).toContain(`  ${place} `);
      expect(answers[0]).not.toContain("No callers");
    }
  }
});

test("A line is hidden only if each occurrence on it is listed elsewhere", async () => {
  await using box = ownSandbox();
  const lines = [
    "import os",
    "class A:\n    def send(self): pass",
    "class B:\n    def send(self): pass",
    "B().send()",
    "B().send(A.send)",
    "os.send()",
  ];
  const overloads =
    "export function cut(a: string): void;\nexport function cut(a: number): void;\nexport function cut(a) {}\n";
  const { symbol, text, write } = toolsIn(box, box.repo("kiln", { "a.py": lines.join("\n"), "b.ts": overloads }));
  expect((await symbol("A.send")).match(/(?<=^ {2})\S+/gm).sort()).toEqual(["a.py:7", "a.py:8"]);
  expect(placesIn(await symbol("cut"))).toEqual([]);
  write({ "a.py": lines.with(1, "class A:\n    pass").join("\n") });
  expect(await text("impact")).toMatch(/A.send is gone:\n {4}a.py:7 /);
});

test.each([
  ["c.html", '<button (click)="heat()">Add this item to cart</button>'],
  ["v.vue", '<template><b @click="heat">Add this item to cart</b></template>'],
  ["r.md.j2", "# {{ heat() }}"],
  ["mail.txt", "Hi {{ oven.heat() }}"],
  ["p.mdx", "It costs {heat(3)}"],
  ["u.py", "register(thing.heat, 'Run before saving the file')"],
  ["m.hxx", "# define WARM(x) heat(x)"],
  ["n.ipynb", JSON.stringify({ cells: [{ source: "from oven import *\nheat()" }] })],
])("A use that reads like prose stands against saying that none is left: %s", async (path, line) => {
  await using box = ownSandbox();
  const { text, write } = toolsIn(box, box.repo("kiln", { ...HEAT, [path]: `${line}\n` }));
  write({ "oven.py": "" });
  const answer = await text("impact");
  expect(answer).toContain(`  ${path}:1 `);
  expect(answer).not.toContain("no call left");
});
