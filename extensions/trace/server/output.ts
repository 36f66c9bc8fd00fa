/** What the server and its children write to one stream, kept apart by when it came. */
import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import type { RequestMoment } from "../states.ts";

/** This much is kept from each end of a moment's output. It is far more than is shown, so no secret is cut in half. */
const KEEP_CHARS = 32_000;
const INSPECTOR_LINES =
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

  /** Leaves out the inspector's own lines. The text is not yet redacted. */
  at(moment: RequestMoment): string {
    const text = stripVTControlCharacters(this.#byMoment.get(moment) ?? "");
    return text.replace(INSPECTOR_LINES, "").trim();
  }
}
