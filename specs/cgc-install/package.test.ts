/** The package as a stranger gets it: outside the checkout, and with none of its development packages. */
import { afterAll, beforeAll, expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, globSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { bytesUnder } from "../../extensions/lifecycle/housekeeping.ts";
import { findExecutable } from "../../extensions/process/platform.ts";
import { startProxy } from "../cgc-request-trace/proxy.ts";
import { freePort } from "../cgc-request-trace/servers.ts";
import { functionsIn } from "../support/cgc.ts";
import { PI, startPi } from "../support/pi.ts";
import { commit, git, NODE, PROJECT, Sandbox, until, writeFiles } from "../support/sandbox.ts";
import { FULL, online, run } from "./installers.ts";

const NPM = findExecutable("npm") ?? "npm";
const store = new Sandbox();
let archive: { path: string; files: string[] };

beforeAll(async () => {
  const [packed] = JSON.parse(
    await run([NPM, "pack", "--json", "--pack-destination", store.root], process.env, PROJECT),
  );
  archive = { path: join(store.root, packed.filename), files: packed.files.map(({ path }) => path) };
});
afterAll(() => store.close());

async function install(box: Sandbox, source: string, bin = PI): Promise<void> {
  const PATH = `${box.env.PATH}${delimiter}${dirname(NPM)}`;
  await run([...bin, "install", source], { ...box.env, ...online(), PATH }, box.home);
  const packages = globSync("**/node_modules/*", { cwd: box.agentDir }).map((path) => path.split("/").pop());
  expect(packages).toContain("zod");
  expect(await bytesUnder(box.agentDir)).toBeLessThan(100e6);
  expect(packages.filter((name) => /^(typescript|typebox|jiti|bun|@earendil-works)$/.test(name))).toEqual([]);
}

const serverOn = (port: number) => `const { total } = require("./cart.js");
require("node:http").createServer((_request, response) => response.end(String(total([2, 3])))).listen(${port}, "127.0.0.1");
`;
const CART = `function total(prices) {
  const sum = prices.reduce((a, b) => a + b, 0);
  return sum;
}
module.exports = { total };
`;

const SCRIPT = "function heat() {}\nfunction cook() { heat(); }\n";
const KITCHEN = {
  "a.py": "def heat(): pass\ndef cook(): heat()\n",
  "a.go": "package a; func heat() {}\nfunc cook() { heat() }\n",
  "a.rs": "fn heat() {}\nfn cook() { heat(); }\n",
  "A.java": "class A { void heat() {}\nvoid cook() { heat(); } }\n",
  "a.js": SCRIPT,
  "b.ts": SCRIPT,
  "c.tsx": SCRIPT,
  "d.vue": `<script>${SCRIPT}</script>`,
};

/** The gate, a sync, a graph answer, a card and a trace, from whatever package Pi has installed. */
async function useEveryFeature(box: Sandbox, bin = PI): Promise<void> {
  const port = await freePort();
  const repo = box.repo("shop", { "package.json": "{}", "server.js": serverOn(port), "cart.js": CART });
  // With a comment, since the parser for those is loaded in a way of its own.
  writeFiles(repo, { ".pi/cgc.json": '// ours\n{"lifecycle": {"autoCreate": true}}' });
  using proxy = await startProxy();
  const pi = await startPi(box, repo, { bin, extensions: [], env: proxy.env });
  expect(await pi.settled()).toMatchObject({ verdict: "unindexed", state: "clean", verified: true, error: null });

  writeFiles(repo, {
    "tax.js": 'const { total } = require("./cart.js");\nfunction taxed(p) {\n  return total(p);\n}\n',
  });
  const { details } = await pi.callTool("graph_symbol", { names: ["total"] });
  expect(details.symbols[0].callers).toContainEqual({ path: "tax.js", line: 3, certainty: "linked" });
  expect(await pi.settled()).toMatchObject({ state: "clean", pending: 0 });
  expect(await functionsIn(box)).toContain("taxed");

  const sha = git(repo, "rev-parse", "HEAD");
  const block = { type: "code", repo: "local/shop", path: "cart.js", startLine: 2, endLine: 3, sha };
  const posted = await pi.callTool("post_to_inbox", { title: "Round this?", blocks: [block] });
  expect((await pi.prompt(`/inbox show ${posted.details.id}`)).notices.join()).toContain("const sum = prices.reduce");

  const request = { method: "GET", path: "/" };
  const traced = await pi.callTool("trace_request", {
    action: "start",
    entry: "server.js",
    port,
    request,
    stops: ["cart.js:3"],
  });
  expect(traced.text).toMatch(/sum\W+5/);
  // Bun has its own stand-in for the WebSocket library, which must avoid the proxy too.
  expect(proxy.targets()).toEqual([new URL(pi.model.url).host]);
  expect(pi.model.requests.at(-1)?.system).toContain("trace-request");
  expect([pi.errors, pi.stderr]).toEqual([[], ""]);
}

/** Each grammar and each tool that needs no database, with nothing but git on the `PATH`. */
async function useGraphWithoutCgc(box: Sandbox, bin = PI): Promise<void> {
  const PATH = box.folder("only-git");
  symlinkSync(findExecutable("git") ?? "git", join(PATH, "git"));
  const repo = box.repo("kitchen", KITCHEN);
  const pi = await startPi(box, repo, { bin, extensions: [], env: { PATH } });
  expect(await pi.settled()).toMatchObject({ state: "unavailable" });
  const text = async (tool: string, args: object) => (await pi.callTool(`graph_${tool}`, args)).text;

  for (const path of Object.keys(KITCHEN)) {
    const { details } = await pi.callTool("graph_symbol", { names: [`${path}:heat`] });
    expect(details.symbols[0].callers).toContainEqual({ path, line: 2, certainty: "linked" });
  }
  expect(await text("path", { from: "a.go:cook", to: "a.go:heat" })).toContain("a.go:2");
  expect(await text("explore", { query: "heat" })).toContain("def heat");
  writeFiles(repo, { "a.py": KITCHEN["a.py"].replace("pass", "return 1") });
  expect(await text("impact", {})).toContain("a.py:2 in cook");
  expect([pi.errors, pi.stderr]).toEqual([[], ""]);
  await pi.stop();
}

test("The archive holds the product and no tests or fixtures", () => {
  const shipped = git(PROJECT, "ls-files", "extensions", "skills")
    .split("\n")
    .filter((path) => existsSync(join(PROJECT, path)));
  expect(archive.files).toEqual(expect.arrayContaining([...shipped, "LICENSE", "cgc.schema.json"]));
  const belongs = /^(extensions\/|skills\/|docs\/|(package\.json|cgc\.schema\.json|README\.md|LICENSE)$)/;
  const forTests = /\.test\.|(fixture|golden|recording)s?(\/|\.json)|__pycache__|\.pyc$|_cache\//;
  expect(archive.files.filter((path) => !belongs.test(path) || forTests.test(path))).toEqual([]);
});

test("Every feature works when installed from the archive", async () => {
  await using box = new Sandbox();
  await install(box, `npm:pi-cgc@file:${archive.path}`);
  await useGraphWithoutCgc(box);
  await useEveryFeature(box);
});

test("Every feature works when installed from a git URL", async () => {
  await using box = new Sandbox();
  const published = box.repo("served/acme/pi-cgc.git");
  for (const path of git(PROJECT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (path && existsSync(join(PROJECT, path))) cpSync(join(PROJECT, path), join(published, path));
  }
  commit(published);
  const port = await freePort();
  const flags = ["--export-all", "--listen=127.0.0.1", `--port=${port}`, `--base-path=${join(box.root, "served")}`];
  // Not through `git daemon`, whose child would outlive it.
  const daemon = spawn(join(git(box.root, "--exec-path"), "git-daemon"), flags, { env: box.env, stdio: "ignore" });
  box.defer(() => daemon.kill() && once(daemon, "exit"));
  const url = `git://127.0.0.1:${port}/acme/pi-cgc.git`;
  await until("git's server", () => run(["git", "ls-remote", url], box.env).catch(() => ""));
  await install(box, `git:${url}@main`);
  await useGraphWithoutCgc(box);
  await useEveryFeature(box);
});

test.if(FULL)("Every feature works under Pi compiled with Bun (npm run test:install)", async () => {
  await using box = new Sandbox();
  const source = join(PROJECT, "node_modules/@earendil-works/pi-coding-agent");
  const script: string = JSON.parse(readFileSync(join(source, "package.json"), "utf8")).scripts["build:binary"];
  const flags = script.match(/--[\w-]*compile[\w-]*/g) ?? [];
  const binary = join(box.folder("binary"), "pi");
  await run([process.execPath, "build", ...flags, "./dist/bun/cli.js", "--outfile", binary], process.env, source);
  cpSync(join(source, "package.json"), join(dirname(binary), "package.json"));
  cpSync(join(source, "dist/modes/interactive/theme"), join(dirname(binary), "theme"), { recursive: true });
  await install(box, `npm:pi-cgc@file:${archive.path}`, [binary]);
  await useGraphWithoutCgc(box, [binary]);
  await useEveryFeature(box, [binary]);
});

test.if(FULL)("An installed package traces a server on Node 20.6 (npm run test:install)", async () => {
  await using box = new Sandbox();
  const folder = box.folder("old-node", { "package.json": '{"allowScripts": {"node": true}}' });
  await run([NPM, "install", "--prefer-offline", "--no-audit", "node@20.6.0"], process.env, folder);
  const node = join(folder, "node_modules/node/bin/node");
  expect(await run([node, "--version"], box.env)).toStartWith("v20.6.");
  await install(box, `npm:pi-cgc@file:${archive.path}`);
  box.env.CGC_TRACE_NODE = node;
  await useEveryFeature(box);
});

/** The command line of that release of Pi, installed from the registry. */
async function piRelease(box: Sandbox, version: string): Promise<string[]> {
  const folder = box.folder(`pi-${version}`, { "package.json": "{}" });
  const name = "@earendil-works/pi-coding-agent";
  await run(
    [NPM, "install", "--ignore-scripts", "--prefer-offline", "--no-audit", `${name}@${version}`],
    process.env,
    folder,
  );
  return [NODE, join(folder, "node_modules/.bin/pi")];
}

test.if(FULL)("Every feature works on Pi 1.3.0 (npm run test:install)", async () => {
  await using box = new Sandbox();
  const bin = await piRelease(box, "1.3.0");
  await install(box, `npm:pi-cgc@file:${archive.path}`, bin);
  await useGraphWithoutCgc(box, bin);
  await useEveryFeature(box, bin);
});

test.if(FULL)("Pi 0.78 starts, and says that it is too old (npm run test:install)", async () => {
  await using box = new Sandbox();
  const pi = await startPi(box, box.folder("app"), { bin: await piRelease(box, "0.78.0") });
  await pi.waitForNotice(/needs Pi .* this is 0\.78\.0/);
  expect([pi.notices.length, pi.errors, pi.stderr]).toEqual([1, [], ""]);
});
