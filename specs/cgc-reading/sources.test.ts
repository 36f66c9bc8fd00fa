import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { DIALECTS, LANGUAGES } from "../../extensions/code/languages/index.ts";
import { kindOf } from "../../extensions/code/read/dialect.ts";
import { runReadJob } from "../../extensions/code/read/job.ts";
import { unpackCode } from "../../extensions/code/read/packing.ts";
import { load, readFacts } from "../../extensions/code/read/syntax/read.ts";
import { digest } from "../../extensions/workspace/state.ts";

const SAMPLES = {
  "a.py": `from b import c as d
@wrap
class Box(Base[T]):
    """Holds é."""
    def größe(self, a: "Box", *rest) -> int:
        with d() as e:
            return [f(x) for x in e if isinstance(x, Box)]
`,
  "a.tsx": `import { c as d } from "./b";
// Holds é.
export class Box<T> extends Base<T> implements Sized {
  größe(a: Box, { b = 1 }: Options): number {
    for (const x of d()) if (x instanceof Box) f(x as Sized);
    return <Item onPick={() => this.pick()} />;
  }
}
`,
  "a.vue": `<template>é</template>
<script setup lang="ts">
// Holds é.
function größe(a: number) {
  return f(a);
}
</script>
`,
  "a.go": `package a
import d "b/c"
// Holds é.
type Box[T any] struct { Base; n int }
func (b *Box[T]) größe(a int) (int, error) {
	for _, x := range d.All() { f(x) }
	return 0, nil
}
`,
  "A.java": `package a;
import b.C;
/** Holds é. */
class Box<T extends C> extends Base<T> {
  int größe(int a, String... rest) {
    for (var x : new C()) f(y -> x);
    return 0;
  }
}
`,
  "a.rs": `use b::{c as d, e::*};
/// Holds é.
struct Box<T: Sized> { n: T }
impl<T> Base for Box<T> {
    fn größe(&self, (a, b): (u8, u8)) -> u8 {
        match d() { Some(x) => f(|y| x), None => assert!(g(a)) }
    }
}
`,
};

async function read(path: string, text: string | Buffer) {
  const content = Buffer.from(text);
  const job = { kind: kindOf(DIALECTS, path), content, hash: digest(content), entry: undefined };
  return (await runReadJob(job, readFacts)).facts;
}

const namesIn = ({ definitions }) => definitions.map(([name]) => name);

test("A BOM and CRLF give the facts of a clean file", async () => {
  for (const [path, text] of Object.entries(SAMPLES)) {
    const clean = await read(path, text);
    expect([path, clean.syntaxErrorLine]).toEqual([path, undefined]);
    expect(namesIn(clean)).toContain("größe");
    expect(clean.definitions.map((row) => row[7])).toContain("Holds é.");
    expect(await read(path, `\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(clean);
  }
});

test("A source that is not text, or is too large, gets its cause in place of facts", async () => {
  const notText = { language: "python", error: "it is not UTF-8 text" };
  expect(await read("a.py", Buffer.from("\uFEFFf()\n", "utf16le"))).toEqual(notText);
  expect(await read("a.py", Buffer.from("f()\n", "utf16le"))).toEqual(notText);
  expect(await read("a.py", Buffer.from([0x47, 0, 0xff, 0xfe, 0x80]))).toEqual(notText);
  expect(await read("a.py", Buffer.from("def größe(): pass\n", "latin1"))).toEqual(notText);
  expect(await read("a.py", "f()\n".repeat(2 ** 19 + 1))).toMatchObject({ error: "it is over the limit of 2 MiB" });
  expect(await read("a.py", Buffer.from("f('déjà')  # café\n", "latin1"))).toMatchObject({ called: " f " });
});

test("An extension in any letter case, or a shebang, gives a file its language", () => {
  const cases = [
    ["A.PY", "", "python"],
    ["a.pyi", "", "python"],
    ["a.d.mts", "", "typescript"],
    ["a.CTS", "", "typescript"],
    ["a.Jsx", "", "javascript"],
    ["a.ts", "#!/usr/bin/env python", "typescript"],
    ["bin/a", "#!/usr/bin/python3.12 -u", "python"],
    ["bin/a", "\uFEFF#! /usr/bin/env python3\r", "python"],
    ["bin/a-1.2", "#!/usr/bin/env -S uv run --script", "python"],
    ["bin/a", "#!/usr/bin/env -S npx tsx", "typescript"],
    ["bin/a", "#!/usr/bin/env -S node --import tsx", "typescript"],
    ["bin/a", "#!/usr/local/bin/node", "javascript"],
    ["bin/a", "#!/opt/python/bin/bash", undefined],
    ["bin/a", "# python", undefined],
    ["a.py.orig", "#!/usr/bin/env python", undefined],
  ];
  expect(cases.map(([path, line]) => [path, line, kindOf(DIALECTS, path, line)?.language])).toEqual(cases);
});

test("Half-written code is read as far as it goes", async () => {
  const edits = fc.tuple(fc.constantFrom(...Object.entries(SAMPLES)), fc.nat(300), fc.nat(40));
  const property = fc.asyncProperty(edits, async ([[path, text], from, length]) => {
    const facts = await read(path, text.slice(0, from) + text.slice(from + length));
    const { scopes, bindings } = unpackCode(facts);
    expect(bindings.filter(([scope, , , , , , at]) => !scopes[scope] || at >= facts.definitions.length)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
  const facts = await read("a.py", "def fine():\n    f()\n\ndef broken(:\n");
  expect(facts).toMatchObject({ syntaxErrorLine: 4, called: " f " });
});

test("a character of two units is whole wherever it stands", async () => {
  for (const shift of ["", " "]) {
    const facts = await read("a.py", `${shift}\n${"𐐀".repeat(6000)} = 1\nlast()\n`);
    expect([facts.syntaxErrorLine, unpackCode(facts).calls[0][0]]).toEqual([undefined, 3]);
  }
});

test("among a macro's tokens, only a name right before parentheses is a call", async () => {
  const facts = await read("a.rs", "fn f() { outer!(None, (1), real(2), inner!(3), list[4]); }");
  expect(facts.called).toBe(" inner outer real ");
});

test("every node type that a reader names is in one of its grammars", async () => {
  const unknown = [];
  for (const { dialects } of LANGUAGES) {
    const tools = await Promise.all(dialects.map(load));
    const types = tools.flatMap(({ syntax: { constructs, expressions, wrappers = [], attributes = [] } }) => [
      ...Object.keys({ ...constructs, ...expressions }),
      ...wrappers,
      ...attributes,
    ]);
    unknown.push(...types.filter((type) => !tools.some(({ grammar }) => grammar.knows(type))));
  }
  expect(unknown).toEqual([]);
});
