import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "../../extensions/config/load.ts";
import { settings, variableFor } from "../../extensions/config/schema.ts";
import { jsonSchema, SCHEMA_FILE } from "../../scripts/schema.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

async function load({ user, project, env = {} }) {
  await using box = new Sandbox();
  const files = Object.entries({ "user.json": user, "project.json": project }).filter(([, text]) => text !== undefined);
  const folder = box.folder("c", Object.fromEntries(files));
  const loaded = loadConfig({ userFile: join(folder, "user.json"), projectFile: join(folder, "project.json"), env });
  return { ...loaded, problems: loaded.problems.map((problem) => problem.replaceAll(`${folder}/`, "")) };
}

test("the defaults", async () => {
  expect(await load({})).toEqual({
    problems: [],
    config: {
      lifecycle: {
        enabled: true,
        autoCreate: false,
        syncOnStart: true,
        syncOnEdit: true,
        syncPercent: 10,
        maxFiles: 50_000,
      },
      cgc: { accelerate: true },
      budgets: { versionSeconds: 10, statsSeconds: 30, maintenanceSeconds: 3600 },
      graph: { enabled: true, check: "notify" },
      inbox: { enabled: true },
      trace: { enabled: true, node: "node", allowEnv: [] },
    },
  });
});

test("the environment wins over the project, and the project over the user", async () => {
  const { config } = await load({
    user: '{"budgets": {"versionSeconds": 1, "statsSeconds": 1, "maintenanceSeconds": 1}}',
    project: '{"budgets": {"statsSeconds": 2, "maintenanceSeconds": 2}}',
    env: { CGC_BUDGETS_MAINTENANCE_SECONDS: "3" },
  });
  expect(config.budgets).toEqual({ versionSeconds: 1, statsSeconds: 2, maintenanceSeconds: 3 });
});

const CLEAN = '{\n  "lifecycle": { "autoCreate": true }\n}\n';

test.each([
  ["a BOM", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["comments", `// mine\n${CLEAN.replace("true", "true /* yes */")}`],
  ["a trailing comma", CLEAN.replace("true }", "true, },")],
  ["a $schema", CLEAN.replace("{", '{"$schema": "./cgc.schema.json",')],
  ["the key as the docs print it", '{"lifecycle.autoCreate": true}'],
  ["a Latin-1 comment", Buffer.from(`// café\n${CLEAN}`, "latin1")],
])("a file with %s reads as a clean one", async (_form, text) => {
  for (const layer of ["user", "project"]) expect(await load({ [layer]: text })).toEqual(await load({ user: CLEAN }));
});

test.each(["", " \n", "// nothing yet\n", "{}"])("a file that holds only %j is no problem", async (user) => {
  expect(await load({ user })).toEqual(await load({}));
});

test.each([
  [
    '{"lifecycle": {"autocreate": true}}',
    "user.json: lifecycle.autocreate: unknown key (did you mean lifecycle.autoCreate?)",
  ],
  ['{"autoCreate": true}', "user.json: autoCreate: unknown key (did you mean lifecycle.autoCreate?)"],
  [
    '{"graph": {"enabeld": true}}',
    "user.json: graph.enabeld: unknown key (known: graph.enabled, graph.testCommand, graph.check)",
  ],
  ['{"graph": false}', "user.json: graph: expected an object of settings"],
  [
    '{"lifecycle": {"autoCreate": "true"}}',
    "user.json: lifecycle.autoCreate: Invalid input: expected boolean, received string",
  ],
  ['{"budgets": {"statsSeconds": 0}}', "user.json: budgets.statsSeconds: Too small: expected number to be >0"],
  ['{"budgets": {"statsSeconds": 1e9}}', "user.json: budgets.statsSeconds: Too big: expected number to be <=86400"],
  ['{"lifecycle": {"maxFiles": 1.5}}', "user.json: lifecycle.maxFiles: expected a whole number"],
  ['{"lifecycle": {"syncPercent": 0.5}}', "user.json: lifecycle.syncPercent: Too small: expected number to be >=1"],
  ['{"graph": {"check": "on"}}', 'user.json: graph.check: Invalid option: expected one of "notify"|"fix"|"off"'],
  ['{"trace": {"allowEnv": "KEY"}}', "user.json: trace.allowEnv: Invalid input: expected array, received string"],
  ['{"trace": {"allowEnv": [""]}}', "user.json: trace.allowEnv: expected text that is not empty"],
  ['{"trace": {"node": null}}', "user.json: trace.node: Invalid input: expected string, received null"],
  ['{"cgc": {"executable": "./cgc"}}', "user.json: cgc.executable: expected an absolute path, or a name on PATH"],
  ['{"cgc": {"context": "--force"}}', "user.json: cgc.context: expected a context's name"],
  ["{\n'a': 1}", "user.json: not JSON in UTF-8 (InvalidSymbol on line 2)"],
  [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "user.json: not JSON in UTF-8 (InvalidSymbol on line 1)"],
  ["[]", "user.json: expected a JSON object"],
  [" ".repeat(64 * 1024 + 1), "user.json: expected a file of at most 64 KiB"],
])("bad input %# is named, and the defaults stand", async (user, problem) => {
  expect(await load({ user })).toEqual({ ...(await load({})), problems: [problem] });
});

test("spaces around a context's name are dropped", async () => {
  expect((await load({ user: '{"cgc": {"context": " work "}}' })).config.cgc.context).toBe("work");
});

test("a repository chooses no program, database or secret", async () => {
  const project =
    '{"cgc": {"executable": "/x", "context": "y", "accelerate": false}, "trace": {"node": "/x", "allowEnv": ["K"]}}';
  const { config, problems } = await load({ project });
  expect([config.cgc, config.trace, problems.length]).toEqual([
    { accelerate: false },
    (await load({})).config.trace,
    4,
  ]);
});

test("variables are read as people type them", async () => {
  const env = {
    CGC_LIFECYCLE_AUTO_CREATE: "1",
    CGC_LIFECYCLE_SYNC_ON_START: " False ",
    CGC_LIFECYCLE_SYNC_ON_EDIT: "",
    CGC_LIFECYCLE_ENABLED: "maybe",
    CGC_EXECUTABLE: "~/bin/cgc",
    CGC_TRACE_ALLOW_ENV: "A, B",
  };
  const { config, problems } = await load({ env });
  expect(config.lifecycle).toMatchObject({ autoCreate: true, syncOnStart: false, syncOnEdit: true, enabled: true });
  expect([config.cgc.executable, config.trace.allowEnv]).toEqual([join(homedir(), "bin/cgc"), ["A", "B"]]);
  expect(problems).toEqual(["CGC_LIFECYCLE_ENABLED: Invalid input: expected boolean, received string"]);
});

test("the JSON Schema and the docs cover every setting", () => {
  expect(JSON.parse(readFileSync(SCHEMA_FILE, "utf8"))).toEqual(jsonSchema());
  const docs = readFileSync(join(PROJECT, "docs/configuration.md"), "utf8");
  const names = [...settings.keys()].flatMap((key) => [key, variableFor(key)]);
  expect(names.filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
});
