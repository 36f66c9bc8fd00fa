/** What a call may declare, checked without starting anything. */
import { afterAll, expect, test } from "bun:test";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CookieJar } from "../../extensions/trace/before/cookies.ts";
import { budgetsFor } from "../../extensions/trace/budgets.ts";
import { parseDeclaration } from "../../extensions/trace/declaration.ts";
import { makePlan } from "../../extensions/trace/plan.ts";
import { TracedRepository } from "../../extensions/trace/repository.ts";
import { explainEarlyExit } from "../../extensions/trace/server/early-exit.ts";
import { Sandbox } from "../support/sandbox.ts";

const box = new Sandbox();
const outside = box.folder("outside", { "secrets.env": "A=1", "plugin.js": "", "rows.csv": "" });
const folder = box.repo("app", {
  "package.json": "{}",
  "app.js": "",
  "app.ts": "",
  "nest/tsconfig.json": '// With a comment.\n{"compilerOptions": {"emitDecoratorMetadata": true}}',
  "nest/main.ts": "",
  "node_modules/serve/cli": "#!/usr/bin/env node\n",
  "node_modules/.bin/serve": '#!/bin/sh\nexec node  "$basedir/../serve/cli" "$@"\n',
  "node_modules/.bin/native": "#!/bin/sh\n",
});
afterAll(() => box.close());

const get = { method: "GET", path: "/" };
const plan = async (more: object) =>
  makePlan(
    parseDeclaration({ entry: "app.js", port: 1, request: get, ...more }),
    new TracedRepository(folder),
    async () => [],
  );
const refusal = (more: object) => plan(more).then(() => "accepted", String);

async function variablesOf(content: string | Buffer) {
  writeFileSync(join(folder, ".env"), content);
  return (await plan({ envFile: ".env" })).env.fromFile;
}

test("An env file is read as people save it", async () => {
  const lines = [
    "A=1",
    "# B=no",
    "",
    'export C="two words" # why',
    "D='a # b'",
    "E = spaced # why",
    'F="x',
    'y"',
    "G=",
  ];
  const expected = { A: "1", C: "two words", D: "a # b", E: "spaced", F: "x\ny", G: "" };
  const onWindows = `\ufeff${lines.join("\r\n")}\r\n`;
  expect(await variablesOf(lines.join("\n"))).toEqual(expected);
  expect(await variablesOf(onWindows)).toEqual(expected);
  const utf16 = () => Buffer.from(onWindows, "utf16le");
  for (const content of [utf16(), utf16().swap16(), "A=\0"])
    expect(await variablesOf(content).catch(String)).toMatch(/\.env is not UTF-8 text.* UTF-16.* Save it as UTF-8\.$/);
});

test("An env file that is missing or outside the repository is refused", async () => {
  symlinkSync(join(outside, "secrets.env"), join(folder, "linked.env"));
  for (const envFile of ["../outside/secrets.env", join(outside, "secrets.env"), "linked.env"])
    expect(await refusal({ envFile })).toMatch(/^NODE_SERVER_SOURCE_REFUSED: The env file .* outside the repository/);
  expect(await refusal({ envFile: "absent.env" })).toContain("The env file absent.env does not exist");
  expect(await refusal({ envFile: "nest" })).toContain("The env file nest is not a file");
});

test("A variable that loads code is refused, however it is declared", async () => {
  for (const name of ["NODE_OPTIONS", "node_options", "Node_Path", "LD_PRELOAD", "npm_config_node_options", "PATH"]) {
    const reason = `${name} can load code`;
    expect(await refusal({ env: { [name]: "x" } })).toContain(`INVALID_ARGUMENTS: env: ${reason}`);
    expect(await variablesOf(`\ufeffexport ${name}=x\r\n`).catch(String)).toContain(`envFile .env: ${reason}`);
    // As `cross-env` and `concurrently` take them.
    for (const arg of [`${name}=x`, `A=1 ${name}=x node app.js`])
      expect(await refusal({ entry: "serve", args: [arg] })).toContain(`args: ${reason}`);
  }
  expect(await refusal({ env: { "A=B": "x" } })).toContain('"A=B" is not a variable\'s name');
  expect(await refusal({ env: { LD_SDK_KEY: "x", NODE_ENV: "test" } })).toBe("accepted");
  expect(await refusal({ entry: "serve", args: ["PORT=1", "--path=/api"] })).toBe("accepted");
});

test("An argument that loads code is refused", async () => {
  for (const arg of ["-r", "-e", "--require=x", "--import", "--node-options=x", "--env-file=.env", "--inspect-brk"])
    expect(await refusal({ entry: "serve", args: [arg] })).toMatch(/^INVALID_ARGUMENTS: args: .* is a flag of Node's/);
  for (const arg of ["../outside/plugin.js", "--plugin=../outside/plugin.js"])
    expect(await refusal({ args: [arg] })).toContain("names code outside the repository");
  expect(await refusal({ args: ["--import", "../outside/rows.csv"] })).toBe("accepted");
});

test("A binary is found behind pnpm's shim, and one that Node cannot run is refused", async () => {
  expect((await plan({ entry: "serve" })).entry).toBe(join(folder, "node_modules/serve/cli"));
  expect(await refusal({ entry: "native" })).toContain("is not a JavaScript or TypeScript file");
  expect(await refusal({ entry: "absent" })).toContain("as a file or in the repository's node_modules/.bin");
  expect(await refusal({ entry: "serve app.js" })).toContain("Its arguments belong in args");
});

test("A framework's development server gets time to compile", async () => {
  const responseMs = async (entry: string, args: string[]) =>
    budgetsFor(await plan({ entry, args }), undefined).responseMs;
  expect(await responseMs("serve", ["dev"])).toBe(120_000);
  expect(await responseMs("serve", ["start"])).toBe(30_000);
  expect(await responseMs("app.js", ["dev"])).toBe(30_000);
});

test("A sixth earlier request, and a reference that cannot work, are refused", async () => {
  const header = (authorization: string) => ({ before: [get], request: { ...get, headers: { authorization } } });
  expect(await refusal({ before: Array(5).fill(get) })).toBe("accepted");
  expect(await refusal({ before: Array(6).fill(get) })).toMatch(/^INVALID_ARGUMENTS: before: .*5/);
  expect(await refusal({ before: [{ ...get, path: "http://localhost/" }] })).toContain(
    "before.0.path: expected a path",
  );
  expect(await refusal(header("{{before[1].token}}"))).toContain("names no earlier request");
  expect(await refusal(header("{{token}}"))).toContain("write a reference as {{before[0].field}}");
  expect(await refusal({ before: [get], request: { ...get, path: "/{{before[0].id}}" } })).toContain("only a header");
});

test("A cookie goes only to its path, until it is removed or declared", () => {
  const jar = new CookieJar();
  jar.store("sid=a=b; Path=/; HttpOnly; Secure", "/login");
  jar.store("step=1", "/auth/start?next=/a/b");
  expect(jar.headerFor("/auth/finish")).toBe("step=1; sid=a=b");
  expect(jar.headerFor("/authors")).toBe("sid=a=b");
  expect(jar.headerFor("/", "sid=mine")).toBe("sid=mine");
  jar.store("sid=; path=/; max-age=0", "/logout");
  jar.store("step=; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "/auth/finish");
  expect(jar.headerFor("/auth/finish")).toBe("");
});

test("A server's last words choose the advice", async () => {
  const unbuilt = "SyntaxError: Cannot use import statement outside a module";
  for (const [entry, output, code] of [
    ["app.js", "Usage: app <file>", "SERVER_NEEDS_ARGUMENTS"],
    ["app.js", "error: required option '--db <url>' not specified", "SERVER_NEEDS_ARGUMENTS"],
    ["app.js", "Memory usage: 3 MB\nError: no database", "SERVER_CRASHED"],
    ["app.js", unbuilt, "SERVER_CRASHED"],
    ["app.ts", unbuilt, "SERVER_NEEDS_BUILD"],
    ["nest/main.ts", "Nest can't resolve dependencies of the OrdersController", "SERVER_NEEDS_BUILD"],
    ["nest/main.ts", "Error: no database", "SERVER_CRASHED"],
  ])
    expect(explainEarlyExit(await plan({ entry }), { code: 1 }, output).code, output).toBe(code);
});
