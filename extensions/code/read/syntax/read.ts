/** From a source to its facts. A grammar and a reader load when their first file comes. */
import { pathToFileURL } from "node:url";
import { linesOf, messageOf } from "../../../text.ts";
import type { Dialect } from "../dialect.ts";
import type { FileFacts, ParsedFacts } from "../facts.ts";
import { ParserFault } from "../job.ts";
import { withSketch } from "../packing.ts";
import { Grammar } from "./grammar.ts";
import { Reader } from "./reader.ts";
import { sketchOf } from "./sketcher.ts";
import type { Syntax } from "./syntax.ts";

interface LoadedDialect {
  grammar: Grammar;
  syntax: Syntax;
}

const loaded = new Map<string, LoadedDialect>();

export async function readFacts(dialect: Dialect, source: string): Promise<FileFacts> {
  const { language } = dialect;
  const ready = loaded.get(language) ?? (await load(dialect));
  loaded.set(language, ready);
  return read(language, ready, source);
}

export async function load({ language, reader, grammar }: Dialect): Promise<LoadedDialect> {
  try {
    const { syntax }: Pick<LoadedDialect, "syntax"> = await import(pathToFileURL(reader).href);
    return { syntax, grammar: await Grammar.load(grammar) };
  } catch (error) {
    throw new ParserFault(`the reader for ${language} does not load: ${messageOf(error).split("\n", 1)[0]}`);
  }
}

function read(language: string, { grammar, syntax }: LoadedDialect, source: string): ParsedFacts {
  const rewritten = syntax.rewrite?.(source, grammar);
  const code = rewritten?.code ?? syntax.extract?.(source) ?? source;
  let tree = syntax.parse?.(grammar, code) ?? grammar.parse(code);
  if (tree.errorLine && syntax.simplify) {
    const simpler = syntax.simplify(code);
    if (simpler !== code) tree = grammar.parse(simpler);
  }
  const reader = new Reader(syntax, grammar, code, rewritten?.lines);
  const incompleteLine = reader.read(tree.nodes);
  const errorLine = tree.errorLine && (rewritten?.lines[tree.errorLine - 1] ?? tree.errorLine);
  const syntaxErrorLine = errorLine ?? incompleteLine;
  const lineCount = linesOf(source).length;
  const facts = { ...reader.facts(language), lineCount, ...(syntaxErrorLine ? { syntaxErrorLine } : {}) };
  return syntax.sketch ? withSketch(facts, sketchOf(syntax.sketch, tree.root, code, rewritten?.lines)) : facts;
}
