/** The call stack of a pause or of an error, in source positions. */
import type { Protocol } from "devtools-protocol";
import { plural } from "../../text.ts";
import type { TracedRepository } from "../repository.ts";
import type { Scripts, SourceLine } from "./scripts.ts";

const MAX_FRAMES = 12;
/** As V8 prints it: `at async name (url:line:column)`, or with the place alone. */
const PRINTED_FRAME = /^\s+at (async )?(?:(.+?) \()?(.+?):(\d+):(\d+)\)?$/gm;

export interface StackFrame {
  name: string;
  url: string;
  /** Undefined in Node itself and in dependencies. */
  place: SourceLine | undefined;
  /** It awaited or scheduled the frames before it. */
  async: boolean;
  /** Set while its variables can be read. */
  running?: Protocol.Debugger.CallFrame;
}

export function framesOf(pause: Protocol.Debugger.PausedEvent, scripts: Scripts): StackFrame[] {
  const frame = (name: string, location: Protocol.Debugger.Location, async: boolean): StackFrame => {
    const script = scripts.get(location.scriptId);
    return { name: name || "(anonymous)", url: script?.url ?? "", place: script?.ownPlace(location), async };
  };
  const frames: StackFrame[] = pause.callFrames.map((running) => {
    return { ...frame(running.functionName, running.location, false), running };
  });
  for (let earlier = pause.asyncStackTrace; earlier; earlier = earlier.parent) {
    frames.push(...earlier.callFrames.map((each) => frame(each.functionName, each, true)));
  }
  return frames;
}

export function framesIn(stack: string, scripts: Scripts): StackFrame[] {
  return [...stack.matchAll(PRINTED_FRAME)].map(([, async, name = "(anonymous)", url = "", line, column]) => {
    const position = { lineNumber: Number(line) - 1, columnNumber: Number(column) - 1 };
    return { name, url, place: scripts.printedPlace(url, position), async: Boolean(async) };
  });
}

/** One line for each frame of the repository's own code, and one for each recursion or run of other frames. */
export function describeStack(frames: StackFrame[], repository: TracedRepository): string[] {
  const lines: string[] = [];
  const labels = frames.map(({ name, place, async }) => {
    if (!place) return undefined;
    return `${async ? "async " : ""}${name} ${repository.showPlace(place)}`;
  });
  let repeats = 1;
  for (const [index, label] of labels.entries()) {
    if (index + 1 < labels.length && labels[index + 1] === label) {
      repeats++;
      continue;
    }
    if (label) lines.push(repeats > 1 ? `${label} ×${repeats}` : label);
    else lines.push(`(${plural(repeats, "frame")} in libraries)`);
    repeats = 1;
  }
  return lines.length > MAX_FRAMES ? [...lines.slice(0, MAX_FRAMES), `(${lines.length - MAX_FRAMES} more)`] : lines;
}
