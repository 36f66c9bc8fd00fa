/** `post_to_inbox` as the model and the transcript see it. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { Check } from "typebox/value";
import { MAX_SPAN, oneLine, paragraphs, reference } from "./labels.ts";

const string = { type: "string" };
const integer = { type: "integer" };

const tagged = (types: string[], properties: object): object => ({
  type: "object",
  properties: { type: { type: "string", enum: types }, ...properties },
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
  },
  required: ["title", "blocks"],
};

/**
 * Pi checks the arguments before `execute` and words the refusal itself. So a post that would fail travels inside one
 * that passes, and `execute`, which can ask git for the right values, refuses it.
 */
function prepareArguments(args: unknown): object {
  return Check(parameters, args) ? Object(args) : { title: "", blocks: [], unchecked: args };
}

/** The post as the model sent it. */
export function unwrap(params: unknown): unknown {
  return params instanceof Object && "unchecked" in params ? params.unchecked : params;
}

/** The arguments are unchecked here, and incomplete while they stream in. */
function renderCall(args: unknown, theme: Theme): Text {
  const { title, blocks } = Object(args);
  const heading = `${theme.fg("toolTitle", theme.bold("post_to_inbox"))} ${oneLine(typeof title === "string" ? title : "")}`;
  const references = (Array.isArray(blocks) ? blocks : [])
    .filter(
      (block) =>
        block?.type === "code" && block.path && block.startLine && block.endLine && typeof block.sha === "string",
    )
    .map((block) => theme.fg("accent", reference(block)));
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
    "Ask or tell the user without waiting. Returns an id; the answer comes later as a message. " +
    "Blocks: markdown {text}, link {url (http/https), label?}, code {repo, path, startLine, endLine, sha}. " +
    "Code is read from git at sha, so commit first. repo: owner/name of this repository's remote, or local/<folder> if none. " +
    `path: from the repository root. Lines: from 1, at most ${MAX_SPAN}. ` +
    "sha: full 40 lowercase hex, no branch or short hash. response: choice {options}, text or done.",
  parameters,
  prepareArguments,
  renderCall,
  renderResult,
};
