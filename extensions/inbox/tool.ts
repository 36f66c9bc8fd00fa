/** `post_to_inbox` as the model and the transcript see it. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { Check } from "typebox/value";
import { lineRange, MAX_SPAN, oneLine, paragraphs, reference } from "./labels.ts";
import { mendSlips, type Shape } from "./slips.ts";

const string = { type: "string" };
const integer = { type: "integer" };

const oneOf = (values: string[]): Shape & { enum: string[] } => ({ type: "string", enum: values });

const tagged = (types: string[], properties: Record<string, Shape>): Shape & { required: string[] } => ({
  type: "object",
  properties: { type: oneOf(types), ...properties },
  required: ["type"],
});

/** Flat, with the rules left to the description: the exact schema would cost each request twice the tokens. */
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

/** The post as the model sent it, with its slips mended. */
export function unwrap(params: unknown): unknown {
  return mendSlips(params instanceof Object && "unchecked" in params ? params.unchecked : params, parameters);
}

/** The arguments are unchecked here, and incomplete while they stream in. */
function renderCall(args: unknown, theme: Theme): Text {
  const { title, blocks, withdraw } = Object(args);
  const subject = withdraw ? `withdraw ${withdraw}` : title;
  const heading = `${theme.fg("toolTitle", theme.bold("post_to_inbox"))} ${oneLine(typeof subject === "string" ? subject : "")}`;
  const references = (Array.isArray(blocks) ? blocks : [])
    .filter((block) => block?.type === "code" && block.path && block.startLine && block.endLine)
    .map((block) =>
      theme.fg("accent", typeof block.sha === "string" && block.sha ? reference(block) : lineRange(block)),
    );
  return new Text([heading, ...references].join("\n"), 0, 0);
}

function renderResult(
  { content }: { content: { type: string; text?: string }[] },
  _options: unknown,
  theme: Theme,
): Text {
  return new Text(theme.fg("toolOutput", paragraphs(content[0]?.text ?? "")), 0, 0);
}

export const declaration = {
  name: "post_to_inbox",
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
