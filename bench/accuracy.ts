/** Callers against the TypeScript compiler and jedi, beside codegraph. `docs/linker.md` gives the method. */
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Callers, CallSite } from "../extensions/code/link/model.ts";
import { factsOf, filesUnder, graphOf } from "../specs/linker/facts.ts";
import { Sandbox } from "../specs/support/sandbox.ts";
import { compilerTruth, jediTruth } from "./accuracy/oracles.ts";
import { peerCallers } from "./accuracy/peer.ts";
import { type Score, type Subject, score, type Truth } from "./accuracy/truth.ts";
import { CACHE, type CorpusName, corpus } from "./corpora.ts";
import type { Figure, Suite } from "./suite.ts";

const DJANGO_SAMPLE = 400;

const CORPORA: { name: CorpusName; recall: number; oracle(root: string): Truth }[] = [
  { name: "click", recall: 90, oracle: jediTruth },
  { name: "django", recall: 90, oracle: (root) => jediTruth(root, DJANGO_SAMPLE) },
  { name: "rxjs", recall: 85, oracle: compilerTruth },
  { name: "zod", recall: 85, oracle: compilerTruth },
];

/** Tests import their package by its name. The compiler is told where that leads, so both tools are too. */
function copy(box: Sandbox, name: CorpusName, isTypeScript: boolean): string {
  const paths = { [name]: ["./index.ts"], [`${name}/*`]: ["./*"] };
  const root = box.folder(
    name,
    isTypeScript ? { "tsconfig.json": JSON.stringify({ compilerOptions: { paths } }) } : {},
  );
  cpSync(corpus(name), root, { recursive: true });
  return root;
}

async function measure(
  name: CorpusName,
  truth: Truth,
  isTypeScript: boolean,
): Promise<Record<"linked" | "named" | "peer", Score>> {
  const box = new Sandbox();
  try {
    const root = copy(box, name, isTypeScript);
    const graph = graphOf(
      root,
      await factsOf(
        box,
        root,
        filesUnder(root).filter((path) => /\.(py|ts)$/.test(path)),
      ),
    );
    const ours = (pick: (callers: Callers) => CallSite[]) => async (subject: Subject) => {
      const definition = graph
        .named(subject.name)
        .findLast(
          ({ path, startLine, endLine }) =>
            path === subject.path && startLine <= subject.line && subject.line <= endLine,
        );
      return definition ? pick(await graph.callers(definition)).map(({ path, line }) => `${path}:${line}`) : [];
    };
    return {
      linked: await score(
        truth,
        ours(({ linked }) => linked),
      ),
      named: await score(
        truth,
        ours(({ linked, byName }) => [...linked, ...byName]),
      ),
      peer: await score(truth, peerCallers(name, root, box.env)),
    };
  } finally {
    await box.close();
  }
}

const accuracy: Suite = async function* () {
  for (const { name, recall, oracle } of CORPORA) {
    const { linked, named, peer } = await measure(name, oracle(corpus(name)), oracle === compilerTruth);
    writeFileSync(
      join(CACHE, "accuracy", `${name}-errors.json`),
      JSON.stringify({ missed: linked.missed, wrong: linked.wrong }, null, 2),
    );
    const beside = (what: string, key: "recall" | "precision" | "strictPrecision", floor?: number): Figure => ({
      name: `${name}: ${what}`,
      value: linked[key],
      unit: "%",
      atLeast: floor && Math.max(floor, peer[key]),
      basis: `codegraph ${peer[key].toFixed(1)}%`,
    });
    yield beside("recall of linked callers", "recall", recall);
    yield beside("precision of linked callers", "precision", 97);
    yield beside("precision if every undecided call is wrong", "strictPrecision");
    const basis = `${linked.sites} call sites of ${linked.subjects} definitions`;
    yield { name: `${name}: recall with matches by name`, value: named.recall, unit: "%", atLeast: 99, basis };
  }
};

export default accuracy;
