/** The words in which cgc's database drivers fail. The bridge, which meets them as exceptions, has the same table. */
import WORDING from "./bridge/cgc_bridge/database/wording.json" with { type: "json" };

/** A folder named `corrupted` or `authentication` must not decide the verdict. The ending `.shadow` may. */
const PATHS = /(?<=^|[\s'"])(?:[A-Z]:)?[/\\](?:(?!\.shadow:)[^\s'"])+/g;

/**
 * Three entries of `damaged` do not sound like it. Ladybug says "Cannot read checkpoint" of a truncated file, and misses
 * its `.shadow` file for good after a kill during a checkpoint. Kuzu says "unordered_map::at" of another database's WAL.
 */
export type Topic = keyof typeof WORDING;

export function patternOf(topic: Topic): string {
  return WORDING[topic].join("|");
}

export function matchesTopic(topic: Topic, message: string): boolean {
  return new RegExp(patternOf(topic), "i").test(message.replace(PATHS, ""));
}
