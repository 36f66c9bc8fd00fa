import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readVersion } from "../../extensions/cgc/output.ts";
import { choosePython, pythonCandidates } from "../../extensions/cgc/python.ts";
import { activityIn } from "../../extensions/cgc/setup.ts";
import { createRunner } from "../../extensions/process/runner.ts";
import { Sandbox } from "../support/sandbox.ts";

const PYENV = `pyenv: python3.12: command not found

The \`python3.12' command exists in these Python versions:
  3.12.1

Note: See 'pyenv help global' for tips on allowing both
      python2 and python3 to be found.
`;
const SHIM = `cat >&2 <<'END'\n${PYENV}END\nexit 127`;
const python = (version: string): string => `echo version ${version}`;

/** The choice, or the reason for none, among these scripts in the folders `a` and `b` of a PATH. */
async function chosenFrom(scripts: Record<string, string>): Promise<string> {
  await using box = new Sandbox();
  const path = [box.folder("a"), box.folder("b")].join(delimiter);
  for (const [name, body] of Object.entries(scripts)) {
    writeFileSync(join(box.root, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  const run = ([command, ...args]) => createRunner().run({ command, args, cwd: box.root, budgetMs: 60_000 });
  const result = await choosePython(pythonCandidates(path), run).then(String, ({ message }) => message);
  return result.replaceAll(`${box.root}/`, "");
}

test("Setup picks a Python that has wheels", async () => {
  expect(await chosenFrom({ "a/python3": python("3.10"), "a/python3.14": python("3.14") })).toBe("a/python3");
  expect(await chosenFrom({ "a/python3": python("3.9"), "b/python3.12": python("3.12") })).toBe("b/python3.12");
  expect(await chosenFrom({ "a/python3": python("3.15"), "a/python3.14": python("3.14") })).toBe("a/python3.14");
  expect(await chosenFrom({ "a/python3.12": SHIM, "b/python3.12": python("3.12") })).toBe("b/python3.12");
});

test("With no such Python, setup says what is wrong with those it found", async () => {
  expect(await chosenFrom({})).toBe("neither uv nor Python is on PATH");
  expect(await chosenFrom({ "a/python3": `${python("3.11")}; exit 1` })).toBe(
    "a/python3 lacks the package python3.11-venv",
  );
  expect(await chosenFrom({ "a/python3": python("3.9"), "a/python": python("3.9"), "a/python3.12": SHIM })).toBe(
    "a/python3 is Python 3.9; a/python3.12 does not run (pyenv: python3.12: command not found)",
  );
});

test("a cgc that is a pyenv shim is reported with pyenv's error", () => {
  const stderr = PYENV.replaceAll("python3.12", "cgc");
  const { detail } = readVersion({ kind: "exited", code: 127, signal: null, stdout: "", stderr, truncated: false });
  expect(detail).toBe("`cgc --version` gave no version (pyenv: cgc: command not found)");
});

test.each([
  ["Collecting neo4j>=5.15.0 (from codegraphcontext==0.6.13)", "fetching neo4j"],
  ["Collecting python-dotenv", "fetching python-dotenv"],
  ["  Downloading kuzu-0.11.3-cp311-cp311-manylinux_2_28_x86_64.whl (7.6 MB)", "fetching kuzu"],
  ["Downloading tree-sitter-language-pack (19.0MiB)", "fetching tree-sitter-language-pack"],
  ["  Building wheel for falkordblite (pyproject.toml): started", "compiling falkordblite"],
  ["   Building falkordblite==0.10.0", "compiling falkordblite"],
  ["Installing collected packages: kuzu, rich", "unpacking"],
  ["Prepared 71 packages in 3.1s", "unpacking"],
  ["Building wheels for collected packages: falkordblite", undefined],
  ["  Downloading https://me:secret@example.invalid/kuzu-0.11.3.whl", undefined],
])("the installer's %j shows as %j", (line, activity) => {
  expect(activityIn(line)).toBe(activity);
});
