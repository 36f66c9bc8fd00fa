/** What the server printed, from both streams. Start-up's output is kept apart, so that it hides nothing. */
import { plural } from "../../text.ts";
import type { TraceRun } from "../run.ts";
import type { RequestMoment } from "../states.ts";
import { indent } from "./capture.ts";

const STREAMS = ["stderr", "stdout"] as const;
/** How much of each stream is shown. The smaller limit is for the start-up of a request that went wrong. */
const CHARS = { main: 3000, startUp: 600 };

export function outputSections(run: TraceRun): string[][] {
  const { state, exchange } = run;
  const hasFailed = state.name === "failed";
  if (!exchange) return hasFailed ? sectionsOf(run, "before the request", CHARS.main) : [];
  const during = sectionsOf(run, "during the request", CHARS.main);
  // A logger that writes in the background, as pino does, often delivers the line that matters this late.
  const after = sectionsOf(run, "after the response", CHARS.main);
  const wentWrong = hasFailed || exchange.response?.status.startsWith("5");
  return [...during, ...after, ...(wentWrong ? sectionsOf(run, "before the request", CHARS.startUp) : [])];
}

function sectionsOf({ server, redactor }: TraceRun, moment: RequestMoment, maxChars: number): string[][] {
  return STREAMS.flatMap((stream) => {
    const text = redactor.data(server?.output[stream].at(moment) ?? "");
    return text ? [[`Printed ${moment}, on ${stream}:`, ...indent(startAndEnd(text, maxChars).split(/\r?\n/))]] : [];
  });
}

/** An error's message is at the start of its stack, and a crash is at the end of the output. */
function startAndEnd(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const [head, tail] = [text.slice(0, maxChars / 2), text.slice(-maxChars / 2)];
  return `${head}\n… (cut to its first and last ${plural(maxChars / 2, "character")})\n${tail}`.toWellFormed();
}
