/** How the parts of an item are named, wherever they are shown. */
import { basename } from "node:path";
import { printable } from "../text.ts";
import type { CodeBlock, Item, Origin } from "./wire.ts";

/** The `customType` of the message that carries an answer to the agent. */
export const MESSAGE_TYPE = "cgc-inbox";
/** The most lines in a code block. It is not in `wire.ts` because the tool's description needs it at Pi's start. */
export const MAX_SPAN = 60;
export const NEEDS_UPDATE = "Open this in a newer pi-cgc";
export const OWN_WORDS = "Reply in your own words";
export const UNCOMMITTED = "uncommitted at the time";

/** For text that must stay on its row, where a line break could pass for a row of ours. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\x0a").replaceAll("\t", " ");
}

/** For text that may have several lines. */
export function printableLines(text: string): string {
  return printable(text.replaceAll("\r\n", "\n"));
}

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}

export function pathAndLines({ path, startLine, endLine }: CodeBlock): string {
  return oneLine(`${path}:${startLine}-${endLine}`);
}

export function reference(block: CodeBlock): string {
  return block.sha
    ? `${pathAndLines(block)} at ${oneLine(shortSha(block.sha))}`
    : `${pathAndLines(block)}, ${UNCOMMITTED}`;
}

/** The worktree and branch that an item came from. */
export function originLabel({ origin }: Item): string {
  if (!origin) return "";
  return oneLine(basename(origin.worktree) + onBranch(origin));
}

/** The worktree's whole path, the branch, and the session's id as `pi --session` takes it. */
export function originDetails({ origin }: Item): string {
  if (!origin) return "";
  return oneLine(`From ${origin.worktree}${onBranch(origin)}, session ${origin.session}`);
}

function onBranch({ branch }: Origin): string {
  return branch ? ` on ${branch}` : "";
}

export function linkText({ url, label }: { url: string; label?: string }): string {
  return oneLine(label ? `${label}: ${url}` : url);
}

export function optionsOf({ response }: Item): string[] {
  return response?.type === "choice" ? response.options : [];
}

export function optionLabel(option: string, index: number): string {
  return `${index + 1}. ${oneLine(option)}`;
}

export function numbered(options: readonly string[]): string[] {
  return options.map(optionLabel);
}

const PROMPTS = { choice: "Choose one", text: "Reply", done: "Mark it done", unknown: NEEDS_UPDATE };

/** What the item waits for, or how it was closed. */
export function statusText({ response, answer }: Item): string {
  if (!answer) return response ? PROMPTS[response.type] : "For your information";
  if (answer.withdrawn) return "Withdrawn by the agent";
  if (answer.text === null) return "Dismissed";
  return `Answered: ${oneLine(answer.text.replace(/\r?\n/g, " ↵ "))}`;
}

export function age({ postedAt }: Item): string {
  const minutes = Math.floor((Date.now() - Date.parse(postedAt)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  const hours = Math.floor(minutes / 60);
  if (hours < 48) return `${hours} h ago`;
  return `${Math.floor(hours / 24)} days ago`;
}
