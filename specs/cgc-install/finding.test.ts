/** cgc as each installer lays it out, under a path with spaces and behind symlinks. */
import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { startPi } from "../support/pi.ts";
import { PYTHON, Sandbox } from "../support/sandbox.ts";
import { FULL, fetched, fetchUv, localWheels, online, pathWith, run } from "./installers.ts";

/** Each installs cgc under `home`, and returns its script and the environment that holds it. */
type Installer = (
  wheel: string,
  home: string,
  env: Record<string, string>,
) => Promise<{ script: string; venv: string }>;

const byPip: Installer = async (wheel, home, env) => {
  const venv = join(home, "venv");
  await run(["python3", "-m", "venv", "--without-pip", venv], env);
  await run([PYTHON, "-m", "pip", "--python", join(venv, "bin/python"), "install", wheel], env);
  return { script: join(venv, "bin/cgc"), venv };
};

const byUv: Installer = async (wheel, home, env) => {
  const folders = { UV_TOOL_DIR: join(home, "tools"), UV_TOOL_BIN_DIR: join(home, "bin") };
  await run([await fetchUv(), "tool", "install", wheel], { ...env, ...folders });
  return { script: join(home, "bin/cgc"), venv: join(home, "tools/codegraphcontext") };
};

const byPipx: Installer = async (wheel, home, env) => {
  const folders = { PIPX_HOME: join(home, "pipx"), PIPX_BIN_DIR: join(home, "bin") };
  const PYTHONPATH = await fetched("pipx==1.21.8");
  const PATH = `${dirname(await fetchUv())}${delimiter}${env.PATH}`;
  // pipx's own pip takes ten seconds to build.
  const backend = ["--backend", FULL ? "pip" : "uv"];
  await run(["python3", "-m", "pipx", "install", ...backend, wheel], { ...env, ...folders, PYTHONPATH, PATH });
  return { script: join(home, "bin/cgc"), venv: join(home, "pipx/venvs/codegraphcontext") };
};

async function expectBridge(install: Installer): Promise<void> {
  await using box = new Sandbox();
  const PATH = await pathWith(box);
  const { cgc } = await localWheels(box);
  const { script, venv } = await install(cgc, box.folder("my tools"), { ...box.env, ...online(), PATH });
  // Beside the link on PATH lies a `python3` that has no cgc.
  const link = join(box.folder("linked"), "cgc");
  symlinkSync(script, link);
  symlinkSync(link, join(box.root, "programs/cgc"));

  const pi = await startPi(box, box.folder("app"), { env: { PATH, CGC_LIFECYCLE_ENABLED: "0" } });
  const [report = ""] = (await pi.prompt("/cgc doctor")).notices;
  expect(dirname(/✓ python: Python \S+ at (.*)/.exec(report)?.[1] ?? report)).toBe(join(venv, "bin"));
  expect(report).not.toContain("✗");
}

test("The bridge is found for cgc installed by pip in a venv", () => expectBridge(byPip));
test("The bridge is found for cgc installed by uv tool", () => expectBridge(byUv));
test("The bridge is found for cgc installed by pipx", () => expectBridge(byPipx));
