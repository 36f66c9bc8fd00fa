/** How soon an answer comes: the first, a warm one, and one that includes a save. */
import { execFile } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Pi } from "../../specs/support/pi.ts";
import { Sandbox } from "../../specs/support/sandbox.ts";
import { CODEGRAPH_ENV, codegraph } from "../corpora.ts";
import { duration, type Figure, median, time } from "../suite.ts";
import { ask, checkOut, openPi, probe } from "./workbench.ts";

const ROUNDS = 5;

/** Names from rarely to often called. The first is defined in `file`, to which `caller` appends a call of it. */
const SUBJECTS = {
  click: {
    names: ["wrap_text", "make_str", "Context.invoke", "convert_type", "echo"],
    file: "src/click/formatting.py",
    caller: (name: string) => `\n\ndef ${name}():\n    return wrap_text("")\n`,
  },
  zod: {
    names: ["cleanRegex", "extractDefs", "finalizeIssue", "treeifyError", "normalizeParams"],
    file: "v4/core/util.ts",
    caller: (name: string) => `\nexport function ${name}() {\n  return cleanRegex("");\n}\n`,
  },
  django: {
    names: ["slugify", "get_object_or_404", "QuerySet.bulk_create", "import_string", "reverse"],
    file: "django/utils/text.py",
    caller: (name: string) => `\n\ndef ${name}():\n    return slugify("")\n`,
  },
};

type Name = keyof typeof SUBJECTS;
type Run = (command: string, cwd: string, ...args: string[]) => Promise<string>;

export async function* speed(name: Name): AsyncIterable<Figure> {
  const box = new Sandbox();
  const run: Run = async (command, cwd, ...args) => {
    const options = { cwd, env: { ...box.env, ...CODEGRAPH_ENV }, maxBuffer: 1 << 28 };
    return (await promisify(execFile)(command, args, options)).stdout;
  };
  const faster = (what: string, ours: number, theirs: number, atLeast: number): Figure => {
    const basis = `${duration(ours)} against ${duration(theirs)}`;
    return { name: `${name}: ${what}`, value: theirs / ours, unit: "x", atLeast, basis };
  };
  try {
    const { names } = SUBJECTS[name];
    const [peer, repo, peerRepo] = [codegraph(), checkOut(box, name), checkOut(box, name, "peer")];
    const peerIndex = await time(() => run(peer, peerRepo, "init", "--yes"));

    const pi = await openPi(box, repo);
    const before = await probe(pi);
    const first = await wholeAnswer(pi, names);
    yield faster("first answer, empty cache, against codegraph's index", first, peerIndex, 1);
    yield await warm(name, pi, (word) => run("git", repo, "grep", "-nw", word));
    const { ours, theirs } = await afterSave(name, pi, repo, peerRepo, run);
    yield faster("save to answer, against codegraph sync and callers", ours, theirs, 5);
    yield await note(name, pi, repo);
    if (name === "django") {
      await ask(pi, "graph_impact", {});
      await ask(pi, "graph_impact", { targets: ["force_str"] }); // Most of django depends on it.
      await ask(pi, "graph_path", { from: "WSGIHandler.__call__", to: "URLResolver.resolve" });
      await ask(pi, "graph_explore", { query: "rotate the CSRF token at login" });
      const { peakMb, stallMs } = await probe(pi);
      const basis = `peak ${peakMb.toFixed(0)} MB against ${before.rssMb.toFixed(0)} MB before the first call`;
      yield { name: "django: growth of Pi", value: peakMb - before.rssMb, unit: "MB", atMost: 250, basis };
      const during = "over all the calls above, and impact, path and explore";
      yield { name: "django: longest stall of the event loop", value: stallMs, unit: "ms", atMost: 100, basis: during };
    }
    await pi.stop();

    const again = await wholeAnswer(await openPi(box, repo), names);
    yield faster("first answer, cache on disk, against codegraph's index", again, peerIndex, 10);
  } finally {
    await box.close();
  }
}

/** Asks until no file is still parsing. */
async function wholeAnswer(pi: Pi, [name]: string[]): Promise<number> {
  const { text, ms } = await ask(pi, "graph_symbol", { names: [name] });
  if (text.startsWith("Incomplete")) return ms + (await wholeAnswer(pi, [name ?? ""]));
  if (!/^Callers/m.test(text)) throw new Error(`No callers of ${name}:\n${text}`);
  return ms;
}

/** The name that comes closest to its bound. */
async function warm(corpus: Name, pi: Pi, grep: (word: string) => Promise<unknown>): Promise<Figure> {
  const figures: Figure[] = [];
  for (const name of SUBJECTS[corpus].names) {
    const [ours, greps]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push((await ask(pi, "graph_symbol", { names: [name] })).ms);
      greps.push(await time(() => grep(name.split(".").at(-1) ?? name)));
    }
    figures.push({
      name: `${corpus}: warm answer, worst of ${SUBJECTS[corpus].names.length} names`,
      value: median(ours),
      unit: "ms",
      atMost: Math.max(50, 2 * median(greps)),
      basis: `${name}; git grep takes ${duration(median(greps))}`,
    });
  }
  const share = ({ value, atMost = 1 }: Figure): number => value / atMost;
  return figures.reduce((worst, figure) => (share(figure) > share(worst) ? figure : worst));
}

async function afterSave(corpus: Name, pi: Pi, repo: string, peerRepo: string, run: Run) {
  const { names, file, caller } = SUBJECTS[corpus];
  const [callee = ""] = names;
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const added = `added${round}`;
    const expectAdded = (answer: string): void => {
      if (!answer.includes(added)) throw new Error(`The answer lacks ${added}:\n${answer}`);
    };
    const savedAt = performance.now();
    appendFileSync(join(repo, file), caller(added));
    const { text, endedAt } = await ask(pi, "graph_symbol", { names: [callee] });
    ours.push(endedAt - savedAt);
    expectAdded(text);
    const viaPeer = async (): Promise<void> => {
      appendFileSync(join(peerRepo, file), caller(added));
      await run(codegraph(), peerRepo, "sync");
      expectAdded(await run(codegraph(), peerRepo, "callers", callee, "--limit", "100"));
    };
    theirs.push(await time(viaPeer));
  }
  return { ours: median(ours), theirs: median(theirs) };
}

/** The whole of an edit that adds a parameter, which bounds the note's delay from above. */
async function note(corpus: Name, pi: Pi, repo: string): Promise<Figure> {
  const { names, file } = SUBJECTS[corpus];
  const edits = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [oldText] = new RegExp(`(def|function) ${names[0]}\\(`).exec(readFileSync(join(repo, file), "utf8")) ?? [];
    edits.push(await ask(pi, "edit", { path: file, edits: [{ oldText, newText: `${oldText}p${round}, ` }] }));
  }
  return {
    name: `${corpus}: slowest edit that changes a signature`,
    value: Math.max(...edits.map(({ ms }) => ms)),
    unit: "ms",
    atMost: 300,
    basis: `${edits.filter(({ text }) => text.includes("not yet updated")).length} of ${ROUNDS} got their note`,
  };
}
