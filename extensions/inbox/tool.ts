/** `post_to_inbox` as the model and the transcript see it. */
import type { SessionEntry, Theme } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { Check } from "typebox/value";
import { coerce, type JsonSchema } from "./coerce.ts";
import { MAX_SPAN, oneLine, pathAndLines, printableLines, reference } from "./labels.ts";
import type { CodeBlock } from "./wire.ts";

const TOOL_NAME = "post_to_inbox";

const string = { type: "string" };
const integer = { type: "integer" };

const oneOf = (values: string[]): JsonSchema & { enum: string[] } => ({ type: "string", enum: values });

const tagged = (types: string[], properties: Record<string, JsonSchema>): JsonSchema & { required: string[] } => ({
  type: "object",
  properties: { type: oneOf(types), ...properties },
  required: ["type"],
});

/** The schema is flat and leaves the rules to the description. The exact schema would cost each request twice the tokens. */
const parameters = {
  type: "object",
  properties: {
    title: string,
    blocks: {
      type: "array",
      items: tagged(["markdown", "link", "code"], {
        text: string,
        url: string,
        label: string,
        repo: string,
        path: string,
        startLine: integer,
        endLine: integer,
        sha: string,
      }),
    },
    response: tagged(["choice", "text", "done"], { options: { type: "array", items: string } }),
    withdraw: string,
  },
};

/**
 * Pi checks the arguments before `execute` and words the refusal itself. So a post that would fail travels inside one
 * that passes, and `execute`, which can ask git for the right values, refuses it.
 */
function prepareArguments(args: unknown): object {
  return Check(parameters, args) ? Object(args) : { unchecked: args };
}

/** The post as the model sent it, with wrong types converted where that is possible. */
export function argumentsOf(params: unknown): unknown {
  const isWrapped = params instanceof Object && "unchecked" in params;
  return coerce(isWrapped ? params.unchecked : params, parameters);
}

/** The ids that the tool has returned in a conversation. */
export function postedIds(entries: SessionEntry[]): string[] {
  return entries.flatMap((entry) => {
    if (entry.type !== "message" || entry.message.role !== "toolResult") return [];
    const { id } = Object(entry.message.details);
    return entry.message.toolName === TOOL_NAME && typeof id === "string" ? [id] : [];
  });
}

/** The arguments are unchecked here, and incomplete while they stream in. */
function renderCall(args: unknown, theme: Theme): Text {
  const { title, blocks, withdraw } = Object(args);
  const subject = withdraw ? `withdraw ${withdraw}` : title;
  const name = theme.fg("toolTitle", theme.bold(TOOL_NAME));
  const heading = typeof subject === "string" ? `${name} ${oneLine(subject)}` : name;
  const codeBlocks = Array.isArray(blocks) ? blocks.filter(isWholeCodeBlock) : [];
  const references = codeBlocks.map((block) => theme.fg("accent", callReference(block)));
  return new Text([heading, ...references].join("\n"), 0, 0);
}

function isWholeCodeBlock(block: unknown): block is CodeBlock {
  const { type, path, startLine, endLine } = Object(block);
  return type === "code" && Boolean(path && startLine && endLine);
}

/** Whether a block without `sha` is uncommitted is not known until it has been posted. */
function callReference(block: CodeBlock): string {
  const hasCommit = typeof block.sha === "string" && block.sha !== "";
  return hasCommit ? reference(block) : pathAndLines(block);
}

function renderResult(
  { content }: { content: { type: string; text?: string }[] },
  _options: unknown,
  theme: Theme,
): Text {
  return new Text(theme.fg("toolOutput", printableLines(content[0]?.text ?? "")), 0, 0);
}

export const declaration = {
  name: TOOL_NAME,
  label: "Post to inbox",
  description:
    "Ask or tell the user without waiting: {title, blocks, response?}. Returns an id; the answer comes later as a message. " +
    "Blocks: markdown {text}, link {url (http/https), label?}, code {path, startLine, endLine}. " +
    `path: from the repository root. Lines: from 1, at most ${MAX_SPAN}. ` +
    "Code is shown as it is now, committed or not, or at sha (full hash) if given. Omit repo. " +
    "response: choice {options}, text or done. {withdraw: id} takes a post back.",
  parameters,
  prepareArguments,
  renderCall,
  renderResult,
};
