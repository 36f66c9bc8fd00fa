// Makes a fresh clone ready: the npm packages, which bring Node 22 and Bun, and the tested cgc in `.venv/`.
// Plain JavaScript, because it runs first, on whatever Node 20 or later the machine has. `--lint` adds Ruff and mypy.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const project = join(import.meta.dirname, "..");
const python = join(project, ".venv/bin/python");
/** The tests and the benchmark install other Pythons' cgc with it. */
const UV = "uv==0.13.15";
const LINTERS = ["ruff==0.17.8", "mypy==2.5.0"];

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(project, path), "utf8"));

/** @param {string} command @param {string[]} args */
async function run(command, ...args) {
  console.error(`setup: ${[command.replace(`${project}/`, ""), ...args].join(" ")}`);
  const [code] = await once(spawn(command, args, { cwd: project, stdio: ["ignore", 2, 2] }), "close");
  if (code !== 0) throw new Error(`${command} failed`);
}

async function installPackages() {
  const { dependencies, devDependencies } = readJson("package.json");
  const present = Object.entries({ ...dependencies, ...devDependencies }).every(([name, version]) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(project, manifest)) && readJson(manifest).version === version;
  });
  if (!present) await run("npm", "ci", "--include=dev", "--loglevel=error");
}

/** @param {string} pin `name==version` */
function isInstalled(pin) {
  const check = "import sys, importlib.metadata as m; sys.exit(m.version(sys.argv[1]) != sys.argv[2])";
  return spawnSync(python, ["-c", check, ...pin.split("==")]).status === 0;
}

async function installCgc() {
  const { cgc, grammars } = readJson("extensions/cgc/tested.json");
  if (spawnSync(python, ["-m", "pip", "--version"]).status !== 0) await run("python3", "-m", "venv", ".venv");
  const pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-warn-conflicts"];
  // One at a time: cgc asks for grammars that download on first use, and the bundled ones then replace them.
  for (const pin of [cgc, grammars, UV, ...(process.argv.includes("--lint") ? LINTERS : [])]) {
    if (!isInstalled(pin)) await run(python, ...pip, pin);
  }
}

for (const result of await Promise.allSettled([installPackages(), installCgc()])) {
  if (result.status === "fulfilled") continue;
  console.error(`setup: ${result.reason.message}. It needs npm, Python 3.10 or later with venv, and the network.`);
  process.exitCode = 1;
}
