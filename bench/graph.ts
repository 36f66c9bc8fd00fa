/** The graph tools' speed and memory beside codegraph and `git grep`, and the tests that they rank. */
import { rankedTests } from "./graph/ranking.ts";
import { speed } from "./graph/speed.ts";
import type { Figure } from "./suite.ts";

export default async function* graph(): AsyncIterable<Figure> {
  yield* speed("click");
  yield* speed("zod");
  yield* speed("django");
  yield* rankedTests();
}
