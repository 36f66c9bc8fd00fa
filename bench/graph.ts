/** The graph tools' speed and memory beside codegraph and `git grep`, and the tests that they rank. */
import { leaveIdle } from "./graph/idle.ts";
import { rankedTests } from "./graph/ranking.ts";
import { scale } from "./graph/scale.ts";
import { speed } from "./graph/speed.ts";
import type { Figure } from "./suite.ts";

const PARTS: Record<string, () => AsyncIterable<Figure>> = {
  click: () => speed("click"),
  zod: () => speed("zod"),
  django: () => speed("django"),
  ansible: scale,
  tests: rankedTests,
};

export default async function* graph(part?: string): AsyncIterable<Figure> {
  const names = [...Object.keys(PARTS), "idle"];
  if (part !== undefined && !names.includes(part)) {
    throw new Error(`The graph suite has no part called ${part}. There are: ${names.join(", ")}.`);
  }
  const isWanted = (name: string): boolean => part === undefined || part === name;
  // Its sessions wait while the other parts run.
  const idle = isWanted("idle") ? await leaveIdle() : undefined;
  try {
    for (const [name, figures] of Object.entries(PARTS)) if (isWanted(name)) yield* figures();
    if (idle) yield* idle.save();
  } finally {
    await idle?.close();
  }
}
