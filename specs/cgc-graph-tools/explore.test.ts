import { afterEach, beforeEach, expect, test } from "bun:test";
import { readCommand } from "../../extensions/graph/commands.ts";
import { TermMatcher } from "../../extensions/graph/explore/matcher.ts";
import { readQuery } from "../../extensions/graph/explore/query.ts";
import { type Files, type Sandbox, writeFiles } from "../support/sandbox.ts";
import { ownSandbox, toolsIn } from "./tools.ts";

let box: Sandbox;
beforeEach(() => {
  box = ownSandbox();
});
afterEach(() => box.close());

const FILLING = Object.fromEntries(
  Array.from({ length: 30 }, (_, at) => [
    `lib/part${at}.py`,
    `def step${at}(order):\n    return order.number + ${at}\n`,
  ]),
);

function workspace(files: Files) {
  const folder = box.folder("work");
  writeFiles(folder, { ...FILLING, ...files });
  const tools = toolsIn(box, folder);
  return {
    write: tools.write,
    explore: (query: string, budget?: number) => tools.call("explore", { query, budget }),
    paths: async (query: string) => (await tools.call("explore", { query })).details.files.map(({ path }) => path),
  };
}

test("Exploring stops where the rest is weak", async () => {
  const { explore } = workspace({
    "billing/refund_policy.py":
      'def refund_order(order):\n    """Pays a cancelled order back."""\n    return -order.total\n',
  });
  const { text, details } = await explore("refund policy for a cancelled order, by zeppelin");
  expect(details).toEqual({
    files: [{ path: "billing/refund_policy.py", symbols: [{ name: "refund_order", line: 1 }] }],
    total: 31,
  });
  expect(text).toBe(`Best matches (1 of 31), by file:
  billing/refund_policy.py:1 refund_order | def refund_order(order)
No parsed file has: zeppelin.

billing/refund_policy.py:1 refund_order
  1 | def refund_order(order):
  2 |     """Pays a cancelled order back."""
  3 |     return -order.total`);
});

test("Tests come last unless the words ask for them", async () => {
  const { paths } = workspace({
    "net/connect.py": "def connect(host, timeout):\n    return host, timeout\n",
    "tests/test_timeout.py":
      "def test_connect_timeout():\n    assert connect('a', timeout=1) == connect('a', timeout=1)\n",
  });
  for (const word of ["specify", "special", "testimonial"]) {
    expect((await paths(`${word} a connect timeout`))[0]).toBe("net/connect.py");
  }
  expect((await paths("the test of the connect timeout"))[0]).toBe("tests/test_timeout.py");
});

test("A file gains from the words of its own test", async () => {
  const { paths } = workspace({
    "src/alpha.ts": "export const clamp = (price: number) => price;\n",
    "src/omega.ts": "export const floor = (price: number) => price;\n",
    "src/omega.test.ts": 'test("a negative price is rejected", () => {});\n',
  });
  const ranked = await paths("negative price rejected");
  expect(ranked.filter((path) => !path.includes(".test."))).toEqual(["src/omega.ts", "src/alpha.ts"]);
});

test("A definition that is named beats the files that use it most", async () => {
  const { paths } = workspace({
    "core/security.py": "def hash_password(text):\n    return text\n",
    "core/users.py": `def register(users):\n${"    if users.password: hash_password(users.password)\n".repeat(6)}`,
  });
  expect((await paths("hash password"))[0]).toBe("core/security.py");
  expect((await paths("why is `hash_password` slow?"))[0]).toBe("core/security.py");
});

test("A long definition is quoted around the match, and code outside of any is found too", async () => {
  const steps = "    step()\n".repeat(80);
  const { explore } = workspace({
    "jobs.py": `def nightly():\n${steps}    purge(expired_tokens)\n${steps}`,
    "boot.py": "import os\n\nos.umask(restrictive_mask)\n",
  });
  const { text } = await explore("purge expired tokens");
  expect(text).toMatch(/jobs.py:1 nightly\n {2}… \d+ earlier lines, from line 1\n/);
  expect(text).toContain("82 |     purge(expired_tokens)");
  expect((await explore("restrictive umask")).text).toContain("\n  boot.py:3 | os.umask(restrictive_mask)\n");
});

test("Every budget is kept, and a short one keeps the files before their source", async () => {
  const { explore } = workspace({});
  for (const budget of [200, 300, 700, 6000]) {
    const { text, details } = await explore("order number", budget);
    expect(text.length).toBeLessThanOrEqual(budget * 4);
    expect(details.files).toHaveLength(10);
  }
});

test("Exploring sees the last edit, however the file was saved", async () => {
  const { explore, write } = workspace({});
  expect((await explore("shipping label")).details).toEqual({ files: [], total: 0 });
  const source = "def other():\n    pass\n\n\ndef ship():\n    print(shipping_label)\n";
  write({ "post.py": source });
  const clean = (await explore("shipping label")).text;
  expect(clean).toContain("post.py:5 ship |");
  write({ "post.py": `\uFEFF${source.replaceAll("\n", "\r\n")}` });
  expect((await explore("SHIPPING LABEL")).text).toBe(clean);
  expect((await explore("(*?")).text).toStartWith("No definition in");
});

test.each([
  [
    "parsing options",
    "parse_option ParseOptions PARSE_OPTIONS",
    ["parse", "option", "Parse", "Options", "PARSE", "OPTIONS"],
  ],
  ["server", "HTTPServer observer", ["Server"]],
  ["hard link", "hardlink blink", ["hardlink", "link"]],
  ["users", "user", ["user"]],
  ["error 500", "1500 E500", ["500"]],
  ["größe prüfe", "prüfeGröße", ["prüfe", "Größe"]],
  ["заказ", "# Заказы клиента", ["Заказы"]],
  ["用户登录失败", "# 处理用户的登录", ["用户", "登录"]],
])("The words %p are found in %p", (query, text, expected) => {
  const matches = new TermMatcher(readQuery(query)).matchesIn(text);
  expect(matches.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test("/cgc explore takes prose as it is typed", () => {
  expect(readCommand("explore", "why doesn't --force skip the user's cache --budget 300")).toEqual({
    query: "why doesn't --force skip the user's cache",
    budget: 300,
  });
  expect(readCommand("explore", "")).toStartWith("Usage: /cgc explore");
  expect(readCommand("explore", "tax --budget 5")).toStartWith("--budget must be >= 200");
});
