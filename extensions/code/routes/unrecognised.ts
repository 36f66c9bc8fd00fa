/** The calls that look like routes and declared none, so that no route is missing without a word. */
import type { Line } from "../link/lines.ts";
import { callsInBlock } from "../read/sketch.ts";
import { framesOf } from "./run/assume.ts";
import { RuntimeCall } from "./run/call.ts";
import type { RuntimeFrame } from "./run/frame.ts";

/** Libraries that mock a server are called as routers are. */
const MOCKS = /^(msw|miragejs|nock|respx|responses|fetch-mock|supertest)\b/;

/** `declared` has the lines of the file on which a route was declared. */
export function unrecognisedRoutesIn(module: RuntimeFrame, declared: ReadonlySet<number>): Line[] {
  const { sketch, routing, isTest } = module.unit;
  if (isTest || !routing.looksLikeRoute) return [];
  return sketch.flatMap((block) => {
    const rows = block.serves ? callsInBlock(block).filter(({ line }) => !declared.has(line)) : [];
    const [frame] = rows.length > 0 ? framesOf(module, block) : [];
    const calls = frame ? rows.map((row) => RuntimeCall.of(frame, row)) : [];
    const unrecognised = calls.filter((call) => routing.looksLikeRoute?.(call) && !isMock(call));
    return unrecognised.map(({ line }) => ({ path: module.path, line }));
  });
}

function isMock({ receiver }: RuntimeCall): boolean {
  return receiver?.value?.kind === "foreign" && MOCKS.test(receiver.value.name);
}
