/** What the server and its children write to one stream, kept apart by when it came. */
import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import type { RequestMoment } from "../states.ts";

/** Of each moment's start, and again of its end. Far more than is shown, so that no secret is cut before it is redacted. */
const KEEP_CHARS = 32_000;
const INSPECTOR_CHATTER =
  /^(Debugger (listening|attached|ending)|For help, see: https:\/\/nodejs|Waiting for the debugger).*\n?/gm;

export class OutputLog {
  readonly #byMoment = new Map<RequestMoment, string>();

  constructor(stream: Readable, now: () => RequestMoment) {
    const decoder = new TextDecoder();
    stream.on("data", (chunk: Buffer) => {
      const text = (this.#byMoment.get(now()) ?? "") + decoder.decode(chunk, { stream: true });
      const isLong = text.length > 2 * KEEP_CHARS;
      this.#byMoment.set(now(), isLong ? `${text.slice(0, KEEP_CHARS)}\n${text.slice(-KEEP_CHARS)}` : text);
    });
  }

  /** Not yet redacted. */
  at(moment: RequestMoment): string {
    return withoutInspectorLines(this.#byMoment.get(moment) ?? "");
  }
}

export function withoutInspectorLines(output: string): string {
  return stripVTControlCharacters(output).replace(INSPECTOR_CHATTER, "").trim();
}
