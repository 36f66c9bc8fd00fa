/** What `graph_impact` and the check after a run call broken: against the compiler, against history, and how soon. */
import { history } from "./broken/history.ts";
import { renames } from "./broken/renames.ts";
import { speed } from "./broken/speed.ts";
import type { Figure } from "./suite.ts";

/** `broken:<path>` replays the history of that clone. No registry has one, so it is not part of the whole suite. */
export default async function* broken(part?: string): AsyncIterable<Figure> {
  if (part === undefined || part === "renames") yield* renames();
  if (part === undefined || part === "speed") yield* speed();
  if (part !== undefined && part !== "renames" && part !== "speed") yield* history(part);
}
