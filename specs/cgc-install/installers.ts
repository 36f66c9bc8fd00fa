/** Real installers for tests. By default they install from local wheels; `npm run test:install` sends them to PyPI. */
import { execFile } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { rename } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import tested from "../../extensions/cgc/tested.json" with { type: "json" };
import { type Files, NODE, PROJECT, PYTHON, type Sandbox } from "../support/sandbox.ts";

export const FULL = process.env.PI_CGC_FULL === "1";
export const PACKAGES = join(PROJECT, globSync(".venv/lib/python*/site-packages", { cwd: PROJECT })[0] ?? "");

type Env = NodeJS.ProcessEnv;

export async function run([command = "", ...args]: string[], env: Env, cwd?: string): Promise<string> {
  return (await promisify(execFile)(command, args, { env, cwd })).stdout;
}

/** What a sandbox needs in order to reach the registries as this machine does, with its caches. */
export function online(): Record<string, string> {
  const wanted = /CERT|CA_BUNDLE|CAINFO|_PROXY$|^(PIP|UV)_|^npm_config_(registry|cache|userconfig)$/i;
  return {
    npm_config_userconfig: join(homedir(), ".npmrc"),
    npm_config_cache: join(homedir(), ".npm"),
    npm_config_prefer_offline: "true",
    UV_CACHE_DIR: join(homedir(), ".cache/uv"),
    PIP_CACHE_DIR: join(homedir(), ".cache/pip"),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => wanted.test(name))),
  };
}

/** A folder that holds this package from PyPI, kept in `.cache/`. Test files that race for it both end up with it. */
export async function fetched(pin: string, ...flags: string[]): Promise<string> {
  const folder = join(PROJECT, ".cache/install", pin.replace("==", "-"));
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  await run([PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", "--target", draft, ...flags, pin], process.env);
  await rename(draft, folder).catch(() => rmSync(draft, { recursive: true }));
  return folder;
}

export const fetchUv = async (): Promise<string> => join(await fetched("uv==0.13.15"), "bin/uv");

/** A PATH with Node, Python and these programs, and with no cgc or uv of the machine's. */
export async function pathWith(box: Sandbox, programs: Record<string, string> = {}): Promise<string> {
  const folder = box.folder("programs");
  const python3 = await run([PYTHON, "-c", "import sys; print(sys._base_executable, end='')"], box.env);
  for (const [name, path] of Object.entries({ python3, ...programs })) symlinkSync(path, join(folder, name));
  return [folder, dirname(NODE), "/usr/bin", "/bin"].join(delimiter);
}

/**
 * Makes pip and uv install from wheels of a few bytes, which declare cgc's script and borrow its code from `borrowed`.
 * The installer, the environment and the script that it writes are real, and so is the cgc that then runs.
 */
export async function localWheels(box: Sandbox, pin = tested.cgc, borrowed = [PACKAGES]) {
  const wheels = box.folder("wheels");
  const scripts = "[console_scripts]\ncgc = codegraphcontext.cli.main:app\n";
  const cgc = await writeWheel(box, wheels, pin, { "borrowed.pth": borrowed.join("\n") }, scripts);
  const grammars = await writeWheel(box, wheels, tested.grammars, {}, "");
  const env = { PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels, UV_OFFLINE: "1", UV_FIND_LINKS: wheels };
  return { env, cgc, grammars };
}

async function writeWheel(box: Sandbox, into: string, pin: string, files: Files, scripts: string): Promise<string> {
  const [name = "", version] = pin.split("==");
  const stem = `${name.replaceAll("-", "_")}-${version}`;
  const all = {
    ...files,
    [`${stem}.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
    [`${stem}.dist-info/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${stem}.dist-info/entry_points.txt`]: scripts,
  };
  const record = `${stem}.dist-info/RECORD`;
  const source = box.folder(stem, { ...all, [record]: [...Object.keys(all), record, ""].join(",,\n") });
  const wheel = join(into, `${stem}-py3-none-any.whl`);
  await run([PYTHON, "-m", "zipfile", "-c", wheel, ...Object.keys(files), `${stem}.dist-info`], box.env, source);
  return wheel;
}
