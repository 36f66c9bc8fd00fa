/** What the linker says of a use whose name is not there. */
import { expect, test } from "bun:test";
import { load } from "./cases.ts";

const open = load({
  typescript: {
    "lib.ts": "export class User { name = 1 }\nexport const kept = 1;",
    "index.ts": 'export * from "./lib";',
    "open.ts": 'export * from "some-library";',
    "use.ts": `import { gone as old, kept, User } from "./index";
import { maybe } from "./open";
import { moved } from "./nowhere";
old(kept);
new User().email;
moved();
unbound;
localStorage;
const { lost } = require("./nowhere");`,
  },
  rust: { "lib.rs": "enum Token { Kept }\nmod tests {\n  use super::Token::*;\n  fn all() { Gone; }\n}" },
  python: {
    "lib.py": "from orm import Model\nclass Row(Model): ...\nclass Plain: ...",
    "lazy.py": "def __getattr__(name): ...",
    "use.py": "from lib import Row, Plain, gone\nfrom lazy import made\nRow().objects\nPlain(b=1)",
  },
});

async function missingIn(title, path) {
  const uses = await open(title).graph.usesIn(path);
  return uses.flatMap(({ site, missing }) => {
    if (!missing) return [];
    const places = [...missing.types.map(({ name }) => name), ...missing.paths, missing.unresolved?.specifier ?? []];
    return `${site.line} ${missing.name} in ${places.flat().join(" ")}${missing.doubt ? "?" : ""}`;
  });
}

test("a missing name says where it was sought, and is certain only where nothing unseen can supply it", async () => {
  expect(await missingIn("typescript", "use.ts")).toEqual([
    "1 gone in index.ts lib.ts",
    "2 maybe in open.ts?",
    "3 moved in ./nowhere",
    "4 gone in index.ts lib.ts",
    "5 email in User",
    "6 moved in ./nowhere",
    "7 unbound in use.ts",
    "8 localStorage in use.ts?",
    "9 lost in ./nowhere",
  ]);
  expect(await missingIn("python", "use.py")).toEqual([
    "1 gone in lib.py",
    "2 made in lazy.py?",
    "3 objects in Row?",
    "4 b in Plain",
  ]);
});

test("what a removal leaves behind is found under its aliases too", async () => {
  const { graph } = open("typescript");
  expect((await graph.unresolved("gone")).map(({ site }) => [site.line, site.kind, site.name])).toEqual([
    [1, "import", "gone"],
    [4, "call", "old"],
  ]);
  expect(await graph.unresolved("kept")).toEqual([]);
});

test("a name is also sought in what an inner scope imports whole", async () => {
  expect(await missingIn("rust", "lib.rs")).toEqual([expect.stringMatching(/^4 Gone in Token lib.rs/)]);
});
