/**
 * `npm run test:runners`: runs each command as it is printed, with the real runner from its registry. It must pass on
 * sound code, and fail for each test file in turn. A project whose programs are not on PATH is reported as skipped.
 */
import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { NODE, Sandbox, writeFiles } from "../support/sandbox.ts";
import { commandsIn } from "./printed.ts";
import * as cpp from "./projects/cpp.ts";
import * as java from "./projects/java.ts";
import * as javascript from "./projects/javascript.ts";
import * as others from "./projects/others.ts";
import { ANSWER, filesOf, type Project } from "./projects/project.ts";
import * as python from "./projects/python.ts";

/** A command that watches never ends. */
const TIMEOUT_MS = 600_000;

function run(command: string, cwd: string) {
  const PATH = [join(cwd, "env/bin"), dirname(NODE), process.env.PATH].join(delimiter);
  // Python would take an edit of the same size in the same second for no edit.
  const env = { ...process.env, PATH, CI: undefined, NODE_ENV: undefined, PYTHONDONTWRITEBYTECODE: "1" };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", command], {
    cwd,
    env,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  const result = status === 0 ? "passes" : "fails";
  return {
    ending: status === null ? "hangs" : result,
    output: `$ ${command}\n${stdout.slice(-3000)}${stderr.slice(-3000)}`,
  };
}

async function prove(project: Project): Promise<void> {
  await using box = new Sandbox();
  const root = box.folder("project", filesOf(project, 0));
  const installed = run(project.setup ?? "true", root);
  expect(installed.ending, installed.output).toBe("passes");
  const command = commandsIn(root, project.tests).lines.join(" && ");
  for (let answer = 0; answer <= project.tests.length; answer++) {
    const code = Object.entries(filesOf(project, answer)).filter(([path]) => project.files[path].includes(ANSWER));
    writeFiles(root, Object.fromEntries(code));
    const { ending, output } = run(command, root);
    expect(ending, `with the answer ${answer}\n${output}`).toBe(answer === 0 ? "passes" : "fails");
  }
}

for (const [group, projects] of Object.entries({ ...javascript, ...python, ...java, ...cpp, ...others })) {
  for (const [name, project] of Object.entries<Project>(projects)) {
    const missing = project.needs?.find((program) => !Bun.which(program));
    const obstacle = project.printedOnly ?? (missing && `${missing} is not on PATH`);
    if (obstacle) console.warn(`Not run: ${name}, since ${obstacle}.`);
    test.skipIf(Boolean(obstacle))(`${group.toLowerCase()}: ${name}`, () => prove(project));
  }
}
