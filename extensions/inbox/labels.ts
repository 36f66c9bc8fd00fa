/** How the parts of an item are named, wherever they are shown. */
import { basename } from "node:path";
import { printable } from "../text.ts";
import type { CodeBlock, Item } from "./wire.ts";

/** The `customType` of the message that carries an answer to the agent. */
export const MESSAGE_TYPE = "cgc-inbox";
/** The most lines in a code block. The tool's description names it, and Pi's start does not load the schemas. */
export const MAX_SPAN = 60;
export const NEWER = "Open this in a newer pi-cgc";
export const OWN_WORDS = "Reply in your own words";
export const UNCOMMITTED = "uncommitted at the time";

/** For text that must stay on its row, where a line break could pass for a row of ours. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\x0a").replaceAll("\t", " ");
}

export function paragraphs(text: string): string {
  return printable(text.replaceAll("\r\n", "\n"));
}

export function short(sha: string): string {
  return sha.slice(0, 7);
}

export function lineRange({ path, startLine, endLine }: CodeBlock): string {
  return oneLine(`${path}:${startLine}-${endLine}`);
}

export function reference(block: CodeBlock): string {
  return block.sha ? `${lineRange(block)} at ${oneLine(short(block.sha))}` : `${lineRange(block)}, ${UNCOMMITTED}`;
}

/** The worktree and branch that an item came from. */
export function whereAsked({ origin }: Item): string {
  if (!origin) return "";
  return oneLine(origin.branch ? `${basename(origin.worktree)} on ${origin.branch}` : basename(origin.worktree));
}

/** The same in full, with the session as `pi --session` takes it. */
export function askedBy({ origin }: Item): string {
  if (!origin) return "";
  return oneLine(`From ${origin.worktree}${origin.branch ? ` on ${origin.branch}` : ""}, session ${origin.session}`);
}

export function awaitsDelivery({ answer, sent }: Item): boolean {
  return typeof answer?.text === "string" && !sent;
}

export function linkText({ url, label }: { url: string; label?: string }): string {
  return oneLine(label ? `${label}: ${url}` : url);
}

export function optionsOf({ response }: Item): string[] {
  return response?.type === "choice" ? response.options : [];
}

export function numbered(options: readonly string[]): string[] {
  return options.map((option, index) => `${index + 1}. ${oneLine(option)}`);
}

const WANTED = { choice: "Choose one", text: "Reply", done: "Mark it done", unknown: NEWER };

/** What the item waits for, or how it was closed. */
export function standing({ response, answer }: Item): string {
  if (answer?.withdrawn) return "Withdrawn by the agent";
  if (answer) return answer.text === null ? "Dismissed" : `Answered: ${oneLine(answer.text.replace(/\r?\n/g, " ↵ "))}`;
  return response ? WANTED[response.type] : "For your information";
}

export function age({ postedAt }: Item): string {
  const minutes = Math.floor((Date.now() - Date.parse(postedAt)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}
