/** `npm start -- [folder] [Pi's options]`: opens Pi there, with this checkout's extension and its cgc. */
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { PI } from "../specs/support/pi.ts";
import { CGC, PROJECT } from "../specs/support/sandbox.ts";

const args = process.argv.slice(2);
const folder = args[0]?.startsWith("-") ? undefined : args.shift();
const cwd = resolve(process.env.INIT_CWD ?? ".", folder ?? ".");
if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(`${cwd} is not a folder. Usage: npm start -- [folder] [Pi's options]`);
  process.exit(2);
}

// Last on PATH, so that `cgc` works in Pi's shell while `python` stays the user's own.
const env = { CGC_EXECUTABLE: CGC, ...process.env, PATH: `${process.env.PATH}${delimiter}${dirname(CGC)}` };
const [node = "", ...pi] = PI;
process.exitCode = spawnSync(node, [...pi, "-e", PROJECT, ...args], { cwd, env, stdio: "inherit" }).status ?? 1;
