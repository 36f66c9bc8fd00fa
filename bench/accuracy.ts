/**
 * Callers and references against each language's compiler, or the best oracle that it has. `docs/linker.md` gives the
 * method. A part is `calls`, `references`, a folder of `accuracy/languages/`, a corpus, or the path of an application.
 */
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { factsOf, filesUnder, graphOf } from "../specs/linker/facts.ts";
import { Sandbox } from "../specs/support/sandbox.ts";
import { callFigures, referenceFigures } from "./accuracy/figures.ts";
import { pythonCorpus, typescriptCorpus } from "./accuracy/oracles.ts";
import type { Corpus } from "./accuracy/truth.ts";
import type { Figure, Suite } from "./suite.ts";

const LANGUAGES = join(import.meta.dirname, "accuracy/languages");
const QUESTIONS = ["calls", "references"];

async function corporaFor(part: string | undefined): Promise<Corpus[]> {
  const chosen: Corpus[] = [];
  for (const language of readdirSync(LANGUAGES)) {
    const corpora: Corpus[] = (await import(`./accuracy/languages/${language}/index.ts`)).default;
    const isWanted = part === undefined || part === language || QUESTIONS.includes(part);
    chosen.push(...corpora.filter(({ name }) => isWanted || name === part));
  }
  return chosen.length > 0 || part === undefined ? chosen : [application(part)];
}

function application(path: string): Corpus {
  const root = resolve(path);
  if (!existsSync(root)) throw new Error(`${path} is no question, language, corpus or folder of an application.`);
  const isTypeScript = existsSync(join(root, "tsconfig.json"));
  return isTypeScript ? typescriptCorpus(basename(root), () => root) : pythonCorpus(basename(root), () => root, 400);
}

async function* figuresOf(corpus: Corpus, part: string | undefined, box: Sandbox): AsyncIterable<Figure> {
  const root = box.folder(corpus.name, corpus.additions);
  cpSync(corpus.source(), root, { recursive: true, filter: (path) => !/\/(\.git|node_modules)$/.test(path) });
  const sources = filesUnder(root).filter((path) => corpus.files.test(path));
  const graph = graphOf(root, await factsOf(box, root, sources));
  if (part !== "references") yield* callFigures(corpus, graph, root, box);
  if (part !== "calls" && corpus.references) yield* referenceFigures(corpus, corpus.references(), graph);
}

const accuracy: Suite = async function* (part) {
  for (const corpus of await corporaFor(part)) {
    if (part === "references" && !corpus.references) continue;
    const box = new Sandbox();
    try {
      yield* figuresOf(corpus, part, box);
    } finally {
      await box.close();
    }
  }
};

export default accuracy;
