import { expect } from "bun:test";
import { execFileSync } from "node:child_process";
import { spyOnCgc } from "../support/cgc.ts";
import type { Pi } from "../support/pi.ts";
import { Sandbox } from "../support/sandbox.ts";

export const AUTO_CREATE = { CGC_LIFECYCLE_AUTO_CREATE: "1" };
export const LIBRARY = { "lib.py": "def greet():\n    return 1\n" };
export const caller = (name: string): string => `from lib import greet\n\ndef ${name}():\n    return greet()\n`;

/** A sandbox with the real cgc, whose `--version` costs nothing. */
export function sandbox(): Sandbox {
  const box = new Sandbox();
  spyOnCgc(box);
  return box;
}

export async function callersOf(pi: Pi, name: string): Promise<string[]> {
  const { details, isError, text } = await pi.callTool("graph_symbol", { names: [name] });
  if (isError || details.symbols.length !== 1) throw new Error(text);
  return details.symbols[0].callers.map(({ path, line }) => `${path}:${line}`).sort();
}

export async function expectClean(pi: Pi, more = {}): Promise<void> {
  expect(await pi.settled()).toMatchObject({ state: "clean", verified: true, pending: 0, error: null, ...more });
  expect([pi.errors, pi.stderr]).toEqual([[], ""]);
}

/** All but the news of an index that starts or ends. */
export const warningsOf = (pi: Pi): string[] => pi.notices.filter((notice) => !/^Index(ing|ed) /.test(notice));

/** Fails with the reason where the machine cannot provide what a test is about. */
export function required(what: string, prefix: string[]): string[] {
  const [command = "", ...args] = [...prefix, "true"];
  try {
    execFileSync(command, args, { stdio: "pipe" });
  } catch (error) {
    throw new Error(`This test needs ${what}, which this machine does not give: ${error.message}`);
  }
  return prefix;
}

/** In front of a command, makes file modes bind it. They do not bind root. */
export function unprivileged(): string[] {
  if (process.getuid?.() !== 0) return [];
  const dropped = "-dac_override,-dac_read_search";
  return required("a way for root to drop capabilities", [
    "setpriv",
    `--bounding-set=${dropped}`,
    `--inh-caps=${dropped}`,
  ]);
}
