/** What the model is told. All of the extension's tools share 1,800 tokens of each request, and no word here depends on state. */
import { type Static, Type } from "typebox";

export const PARTS = ["callers", "references", "callees", "source", "subtypes"] as const;
export type CardPart = (typeof PARTS)[number];

export const MAP_SECTIONS = ["cycles", "unused", "routes"] as const;
export type MapSection = (typeof MAP_SECTIONS)[number];

export const DEFAULTS = { limit: 30, depth: 3, budget: 2000 };

const text = Type.String({ minLength: 1, maxLength: 1000 });
const names = { maxItems: 50 };
const number = (minimum: number, maximum: number, description: string) =>
  Type.Optional(Type.Integer({ minimum, maximum, description }));
const budget = number(200, 6000, `Tokens (${DEFAULTS.budget})`);

export const declarations = {
  symbol: {
    name: "graph_symbol",
    label: "Graph symbol",
    description:
      "Definition and every use (with each line's code) of functions, types, constants and fields, or a file's outline. " +
      "A name is name, Type.member, path:name, path:line, a path or a route (GET /a/{id}); every graph tool takes and prints these.",
    promptSnippet: "Definition and uses of a name; outline of a file",
    promptGuidelines: [
      "To find a definition or its uses, use graph_symbol before grep: it follows imports and types, and includes your last edit.",
      "Use graph_impact before changing shared code, and afterwards to choose the tests to run.",
    ],
    parameters: Type.Object({
      names: Type.Array(text, { ...names, minItems: 1 }),
      // A plain enum, since some providers reject a union of literals.
      show: Type.Optional(
        Type.Array(Type.Unsafe<CardPart>({ type: "string", enum: PARTS }), {
          description: "Default: a function's callers and callees, else references",
        }),
      ),
      limit: number(1, 500, `Rows per list (${DEFAULTS.limit})`),
    }),
  },
  impact: {
    name: "graph_impact",
    label: "Graph impact",
    description:
      "What a change broke (uses of removed names, stale imports, wrong arguments), its dependants, " +
      "and ranked tests with their command.",
    promptSnippet: "What a change broke or affects; tests to run",
    parameters: Type.Object({
      targets: Type.Optional(Type.Array(text, { ...names, description: "Names. Default: the working diff" })),
      base: Type.Optional(Type.String({ maxLength: 1000, description: "Revision to diff against (HEAD)" })),
      head: Type.Optional(Type.String({ maxLength: 1000, description: "A commit to review instead" })),
      depth: number(1, 10, `Steps of dependants (${DEFAULTS.depth})`),
    }),
  },
  path: {
    name: "graph_path",
    label: "Graph path",
    description: "The shortest call chain between two names, or where it breaks.",
    promptSnippet: "How one function reaches another",
    parameters: Type.Object({ from: text, to: text }),
  },
  explore: {
    name: "graph_explore",
    label: "Graph explore",
    description: "When you know no name: the symbols that best match some words, how they connect, and their source.",
    promptSnippet: "Find code by what it does",
    parameters: Type.Object({ query: text, budget }),
  },
  map: {
    name: "graph_map",
    label: "Graph map",
    description:
      "A repository's or folder's parts, dependencies, entry points and most used definitions. " +
      "show lists import cycles, unused code or HTTP routes instead.",
    promptSnippet: "Overview of unknown code",
    parameters: Type.Object({
      path: Type.Optional(Type.String({ maxLength: 1000 })),
      show: Type.Optional(Type.Array(Type.Unsafe<MapSection>({ type: "string", enum: MAP_SECTIONS }))),
      budget,
    }),
  },
  query: {
    name: "graph_query",
    label: "Graph query",
    description:
      "Read-only Cypher on cgc's database: complexity, hierarchies, other repositories. " +
      "Example: MATCH (f:Function) WHERE f.path STARTS WITH ($root + '/') RETURN f.name, f.path, f.line_number " +
      "ORDER BY f.cyclomatic_complexity DESC LIMIT 10. An error lists the schema.",
    promptSnippet: "Cypher on the whole code graph",
    parameters: Type.Object({ cypher: Type.String({ minLength: 1 }) }),
  },
};

export type Tool = keyof typeof declarations;
export type Requests = { [T in Tool]: Static<(typeof declarations)[T]["parameters"]> };
