import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { permalink } from "../../extensions/inbox/permalink.ts";
import { parseRemote } from "../../extensions/inbox/remotes.ts";
import { itemSchema, parseStored } from "../../extensions/inbox/wire.ts";

const SEEDED = { seed: 6, numRuns: 300 };
const parse = (text) => parseStored(itemSchema, Buffer.from(text));

const word = fc.string({ unit: "grapheme", minLength: 1, maxLength: 20 }).map((text) => `a${text}z`);
const code = fc.record({
  type: fc.constant("code"),
  repo: fc.constant("acme/shop"),
  path: fc.stringMatching(/^\w+(\/\w+){0,3}$/),
  startLine: fc.integer({ min: 1, max: 30 }),
  endLine: fc.integer({ min: 30, max: 60 }),
  sha: fc.stringMatching(/^[0-9a-f]{40}$/),
});
const item = fc.record({
  version: fc.constant(1),
  postedAt: fc.constant("2026-01-02T03:04:05.000Z"),
  title: word,
  blocks: fc.array(fc.oneof(code, fc.record({ type: fc.constant("markdown"), text: word })), { maxLength: 4 }),
  response: fc.record({ type: fc.constant("choice"), options: fc.array(word, { minLength: 1, maxLength: 3 }) }),
});

test("an item reads back as written, also when an editor saved it with a BOM and CRLF", () => {
  const property = fc.property(item, (value) => {
    expect(parse(JSON.stringify(value))).toEqual({ value });
    expect(parse(`\uFEFF${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}`)).toEqual({ value });
  });
  fc.assert(property, SEEDED);
});

test("an item cut short, or bytes of any other kind, are reported as damage", () => {
  const property = fc.property(item, fc.nat(), fc.uint8Array(), fc.json(), (value, cut, bytes, json) => {
    const whole = Buffer.from(JSON.stringify(value));
    for (const content of [whole.subarray(0, cut % whole.length), bytes, json]) {
      expect(parse(content)).toEqual({ problem: expect.stringMatching(/^is damaged: ./) });
    }
  });
  fc.assert(property, SEEDED);
});

test("no stored value gets an option, a revision or an outside path through to git", () => {
  const pathLike = fc.array(fc.constantFrom("..", ".", "", "a", "C:")).map((parts) => parts.join("/"));
  const odd = fc.oneof(fc.jsonValue(), pathLike, fc.integer({ min: -2, max: 200 }), fc.constantFrom("HEAD", "--all"));
  const field = fc.constantFrom("path", "sha", "startLine", "endLine");
  const property = fc.property(item, code, field, odd, (value, block, key, replacement) => {
    const parsed = parse(JSON.stringify({ ...value, blocks: [{ ...block, [key]: replacement }] }));
    if ("problem" in parsed) return void expect(parsed.problem).toStartWith("is damaged: blocks.0");
    const [{ path, sha, startLine, endLine }] = parsed.value.blocks;
    expect(sha).toBe(block.sha);
    expect(path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
    expect(startLine >= 1 && startLine <= endLine && endLine - startLine < 60).toBe(true);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test("damage inside a block is named by its field", () => {
  const stored = { version: 1, postedAt: "2026-01-02T03:04:05Z", title: "t", blocks: [{ type: "markdown", text: 1 }] };
  expect(parse(JSON.stringify(stored)).problem).toMatch(/^is damaged: blocks.0.text: .*expected string/);
});

test("an item saved in another encoding is reported, not misread", () => {
  const text = JSON.stringify({ version: 1, postedAt: "2026-01-02T03:04:05Z", title: "café", blocks: [] });
  for (const encoding of ["latin1", "utf16le"]) {
    expect(parse(Buffer.from(text, encoding))).toEqual({ problem: "is damaged: it is not JSON in UTF-8" });
  }
});

test.each([
  ["https://github.com/acme/shop", "github.com"],
  ["https://user:p%40ss@GitHub.com:443/acme/shop.git/", "github.com"],
  ["ssh://git@ssh.github.com:443/acme/shop.git", "github.com"],
  ["git@github.com-work:acme/shop.git", "github.com"],
  ["github:/acme/shop", "github.com"],
  ["git+ssh://git@github.example.com/acme/shop", "github.example.com"],
])("the remote %s gives a permalink on %s", (url, host) => {
  const block = { repo: "ACME/shop", path: "docs/a#1.md", startLine: 3, endLine: 3, sha: "f".repeat(40) };
  const expected = `https://${host}/acme/shop/blob/${block.sha}/docs/a%231.md?plain=1#L3`;
  expect(permalink({ remotes: [parseRemote(url)] }, block)).toBe(expected);
});

test("a remote elsewhere has a name and no permalink", () => {
  const remotes = [parseRemote("git@gitlab.com:group/acme/shop.git")];
  expect(remotes).toEqual([{ host: "gitlab.com", repo: "acme/shop" }]);
  expect(() => permalink({ remotes }, { repo: "acme/shop", sha: "f".repeat(40) })).toThrow("no GitHub remote");
});

test.each(["/srv/acme/shop.git", "../acme/shop", "file:///srv/acme/shop", "C:/acme/shop", "host:shop.git"])(
  "the remote %s has no owner",
  (url) => expect(parseRemote(url)).toBeUndefined(),
);
