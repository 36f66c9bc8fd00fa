/** What may follow each of the graph's subcommands. */
import { MAP_SECTIONS, PARTS } from "./declarations.ts";

const optionalFlags = (names: readonly string[]): string => names.map((name) => `[--${name}]`).join(" ");

export const USAGE = {
  symbol: `<name>... ${optionalFlags(PARTS)} [--limit <n>]`,
  impact: "[<name>...] [--base <revision>] [--head <revision>] [--depth <n>]",
  path: "<from> <to>",
  explore: "<words>... [--budget <tokens>]",
  map: `[<path>] ${optionalFlags(MAP_SECTIONS)} [--budget <tokens>]`,
};
