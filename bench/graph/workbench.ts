/** A corpus as a git repository, and a real Pi in it whose tool calls are timed. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { EXTENSION, type Pi, startPi } from "../../specs/support/pi.ts";
import { commit, git, type Sandbox } from "../../specs/support/sandbox.ts";
import { type CorpusName, corpus } from "../corpora.ts";
import type { Reading } from "./probe.ts";

export function checkOut(box: Sandbox, name: CorpusName, as: string = name): string {
  const repo = box.folder(as);
  cpSync(corpus(name), repo, { recursive: true });
  git(repo, "init", "-q");
  git(repo, "config", "gc.auto", "0"); // It would pack in the background, on the cores that are being timed.
  commit(repo);
  return repo;
}

/** With default settings, once the gate has had its look and after one exchange, as when a person starts to ask. */
export async function openPi(box: Sandbox, repo: string): Promise<Pi> {
  const pi = await startPi(box, repo, { extensions: [EXTENSION, join(import.meta.dirname, "probe.ts")] });
  await pi.settled();
  await pi.callTool("bash", { command: "true" });
  return pi;
}

/** `ms` runs from the tool's start to its result, and so leaves out the scripted model. */
export async function ask(pi: Pi, tool: string, args: object): Promise<{ text: string; ms: number; endedAt: number }> {
  const from = pi.events.length;
  const seenAt = (type: string): Promise<number> =>
    pi.waitFor(type, (event) => event.type === type, from).then(() => performance.now());
  const [startedAt, endedAt, { text, isError }] = await Promise.all([
    seenAt("tool_execution_start"),
    seenAt("tool_execution_end"),
    pi.callTool(tool, args),
  ]);
  if (isError) throw new Error(`${tool} failed: ${text}`);
  return { text, ms: endedAt - startedAt, endedAt };
}

/** Asks until no file is still parsing. */
export async function askWhole(pi: Pi, tool: string, args: object): Promise<{ text: string; details: unknown }> {
  const { text, details, isError } = await pi.callTool(tool, args);
  if (isError) throw new Error(`${tool} failed: ${text}`);
  return text.startsWith("Incomplete: still parsing") ? askWhole(pi, tool, args) : { text, details };
}

/** How long it takes to have a name's callers, asking until no file is still parsing. */
export async function firstAnswer(pi: Pi, name: string): Promise<number> {
  const { text, ms } = await ask(pi, "graph_symbol", { names: [name] });
  if (text.startsWith("Incomplete: still parsing")) return ms + (await firstAnswer(pi, name));
  if (!/^Callers/m.test(text)) throw new Error(`No callers of ${name}:\n${text}`);
  return ms;
}

export async function probe(pi: Pi): Promise<Reading> {
  return JSON.parse((await pi.prompt("/probe")).notices.at(-1) ?? "");
}
