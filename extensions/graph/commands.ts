/** Reads the words after `/cgc symbol` and its like into the request that the model would send. */
import { parseArgs } from "node:util";
import { Value } from "typebox/value";
import { messageOf } from "../text.ts";
import { declarations, MAP_SECTIONS, PARTS, type Requests } from "./declarations.ts";
import { USAGE } from "./usage.ts";

const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ALL|WS)$/i;
const URL_START = /^(\/|…|https?:)/;

const flag = { type: "boolean" } as const;
const value = { type: "string" } as const;
const numberIn = (text: string | undefined): number | undefined => (text === undefined ? undefined : Number(text));

const COMMANDS = {
  symbol: {
    read(args: string[]): unknown {
      const options = { callers: flag, references: flag, callees: flag, source: flag, subtypes: flag, limit: value };
      const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
      return {
        names: withRoutes(positionals),
        show: PARTS.filter((part) => values[part]),
        limit: numberIn(values.limit),
      };
    },
  },
  impact: {
    read(args: string[]): unknown {
      const { values, positionals } = parseArgs({
        args,
        options: { base: value, head: value, depth: value },
        allowPositionals: true,
      });
      return { targets: withRoutes(positionals), base: values.base, head: values.head, depth: numberIn(values.depth) };
    },
  },
  path: {
    read(args: string[]): unknown {
      const [from, to, ...rest] = withRoutes(parseArgs({ args, allowPositionals: true }).positionals);
      return rest.length === 0 ? { from, to } : {};
    },
  },
  explore: {
    // The words are prose, in which a flag or an apostrophe is only more to search for.
    read(_words: string[], line: string): unknown {
      const args = line.match(/\S+/g) ?? [];
      const { tokens } = parseArgs({ args, options: { budget: value }, strict: false, tokens: true });
      const budget = tokens.find((token) => token.kind === "option" && token.name === "budget");
      if (budget?.kind !== "option") return { query: args.join(" ") };
      const words = args.toSpliced(budget.index, budget.inlineValue ? 1 : 2);
      return { query: words.join(" "), budget: Number(budget.value) };
    },
  },
  map: {
    read(args: string[]): unknown {
      const options = { cycles: flag, unused: flag, routes: flag, budget: value };
      const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
      if (positionals.length > 1) throw new Error("Give one path, in quotes if it has spaces");
      const show = MAP_SECTIONS.filter((section) => values[section]);
      return { path: positionals[0], show, budget: numberIn(values.budget) };
    },
  },
};

/** A route's method and path are one name, and need no quotes. */
function withRoutes(words: string[]): string[] {
  const startsRoute = (at: number): boolean => HTTP_METHOD.test(words[at] ?? "") && URL_START.test(words[at + 1] ?? "");
  return words.flatMap((word, at) => {
    if (startsRoute(at - 1)) return [];
    return startsRoute(at) ? `${word} ${words[at + 1]}` : word;
  });
}

export type GraphCommand = keyof typeof COMMANDS;

/** A string is what to tell the person instead. Quotes keep a path with spaces together. */
export function readCommand<C extends GraphCommand>(command: C, line: string): Requests[C] | string {
  const words = (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((it) => it.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  const usage = `Usage: /cgc ${command} ${USAGE[command]}`;
  try {
    const request = COMMANDS[command].read(words, line);
    const [error] = Value.Errors(declarations[command].parameters, request);
    if (!error) return request as Requests[C];
    const option = /^\/(limit|depth|base|head|budget)$/.exec(error.instancePath)?.[1];
    return option ? `--${option} ${error.message}.\n${usage}` : usage;
  } catch (error) {
    return `${usage}\n${messageOf(error).split(/\.\s/)[0]}.`;
  }
}
