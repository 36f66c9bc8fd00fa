/** The call stack of a pause, in source positions. */
import type { Protocol } from "devtools-protocol";
import { plural } from "../../text.ts";
import type { Repository } from "../repository.ts";
import type { Place, Script } from "./scripts.ts";

const MAX_FRAMES = 12;

export interface Frame {
  name: string;
  /** Undefined in Node itself and in dependencies. */
  place: Place | undefined;
  /** It awaited or scheduled the frames before it, and is no longer running. */
  async: boolean;
}

export function framesOf(
  pause: Protocol.Debugger.PausedEvent,
  scripts: Map<string, Script>,
  repository: Repository,
): Frame[] {
  const frame = (name: string, location: Protocol.Debugger.Location, async: boolean): Frame => {
    const script = scripts.get(location.scriptId);
    const place = script?.file && repository.owns(script.file) ? script.original(location) : undefined;
    // A source map can name any file, and the source around a place is shown.
    return { name: name || "(anonymous)", place: place && repository.contains(place.file) ? place : undefined, async };
  };
  const frames = pause.callFrames.map(({ functionName, location }) => frame(functionName, location, false));
  for (let earlier = pause.asyncStackTrace; earlier; earlier = earlier.parent) {
    frames.push(...earlier.callFrames.map((each) => frame(each.functionName, each, true)));
  }
  return frames;
}

/** One line for each frame of the repository's own code, and one for each run of other frames between them. */
export function describeStack(frames: Frame[], repository: Repository): string[] {
  const lines: string[] = [];
  let skipped = 0;
  for (const { name, place, async } of frames) {
    if (!place) {
      skipped++;
      continue;
    }
    if (skipped > 0) lines.push(`(${plural(skipped, "frame")} in libraries)`);
    lines.push(`${async ? "async " : ""}${name} ${repository.show(place.file)}:${place.line}`);
    skipped = 0;
  }
  if (skipped > 0) lines.push(`(${plural(skipped, "frame")} in libraries)`);
  return lines.length > MAX_FRAMES ? [...lines.slice(0, MAX_FRAMES), `(${lines.length - MAX_FRAMES} more)`] : lines;
}
