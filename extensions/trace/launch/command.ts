/** The server's command line: as Node gets it, and as it is shown. */
import { fileURLToPath } from "node:url";
import type { TracePlan } from "../plan.ts";
import { cut, type Redactor } from "../redact.ts";

const MAX_LAUNCH_CHARS = 300;

export function childScript(name: "preload.cjs" | "watchdog.cjs"): string {
  return fileURLToPath(new URL(`../child/${name}`, import.meta.url));
}

export function nodeArguments({ tsx, entry, args }: TracePlan): string[] {
  const preload = [`--require=${childScript("preload.cjs")}`, "--inspect-publish-uid=stderr"];
  const loader = tsx ? ["--import", "tsx"] : [];
  // Without the `--`, Node acts on an `--env-file` even after the entry.
  return [...preload, ...loader, "--", entry, ...args];
}

/** The entry and its arguments, on one line. */
export function describeLaunch({ entryName, args }: TracePlan, redactor: Redactor): string {
  const words = args.map((arg) => redactor.data(arg)).map((arg) => (/^\S+$/.test(arg) ? arg : JSON.stringify(arg)));
  return cut([entryName, ...words].join(" "), MAX_LAUNCH_CHARS);
}
