/** The commands of CMake that set variables. A value is a list with semicolons, and a glob stays a pattern. */
import { posix } from "node:path";
import { joinPath } from "../../../testing/project.ts";

export interface CMakeScope {
  folder: string;
  variables: Map<string, string>;
}

type CMakeAssignment = [name: string, value: string];

/** A path that starts with `/` counts from the workspace's root. */
export function pathIn(folder: string, path: string): string {
  return joinPath(path.startsWith("/") ? "." : folder, path);
}

export function assignmentsBy(command: string, args: string[], { folder, variables }: CMakeScope): CMakeAssignment[] {
  const [first = "", second = "", ...rest] = args;
  switch (command) {
    case "project":
      return Object.entries({ PROJECT_NAME: first, PROJECT_SOURCE_DIR: `/${folder}` });
    case "set":
      return [[first, args.slice(1).join(";")]];
    case "list":
      return [[second, changedList(first, variables.get(second)?.split(";") ?? [], rest).join(";")]];
    case "file": {
      const patterns = rest.map((each) => `/${pathIn(folder, each)}`);
      const recursive = patterns.map((each) => each.replace(/[^/]*$/, "**/$&"));
      return first.startsWith("GLOB") ? [[second, (first === "GLOB" ? patterns : recursive).join(";")]] : [];
    }
    case "get_filename_component":
      return [[first, rest[0] === "NAME" ? posix.basename(second) : posix.parse(second).name]];
    case "cmake_parse_arguments": {
      if (first !== "PARSE_ARGV") return parsedArguments(args);
      return parsedArguments([...rest, ...(variables.get("ARGV")?.split(";") ?? []).slice(Number(second))]);
    }
    default:
      return [];
  }
}

/** Globs are not expanded here, so what a removal leaves of one is unknown, and it is dropped. */
function changedList(operation: string, items: string[], operands: string[]): string[] {
  if (operation === "APPEND") return [...items, ...operands];
  if (operation === "FILTER") return [];
  return operation === "REMOVE_ITEM" ? items.filter((item) => !item.includes("*") && !operands.includes(item)) : items;
}

/** `cmake_parse_arguments(prefix flags single multiple …)` sorts the words by the keyword that they follow. */
function parsedArguments([prefix, flags = "", single = "", multiple = "", ...words]: string[]): CMakeAssignment[] {
  const rest: string[] = [];
  const keywords = [flags, single, multiple].flatMap((list) => list.split(";"));
  const values = new Map<string, string[]>(keywords.map((keyword) => [keyword, []]));
  let current = rest;
  let keyword = "";
  for (const word of words.filter(Boolean)) {
    const own = values.get(word);
    if (own) {
      keyword = word;
      current = own;
    } else {
      current.push(word);
    }
    const isFull = flags.split(";").includes(keyword) || (single.split(";").includes(keyword) && current.length > 0);
    if (isFull) {
      keyword = "";
      current = rest;
    }
  }
  return [...values.set("UNPARSED_ARGUMENTS", rest)].map(([key, items]) => [`${prefix}_${key}`, items.join(";")]);
}
