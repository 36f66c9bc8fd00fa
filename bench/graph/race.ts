/** Two copies of a corpus, one for us and one for codegraph, and the same save made in each. */
import { execFile } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Pi } from "../../specs/support/pi.ts";
import type { Sandbox } from "../../specs/support/sandbox.ts";
import { CODEGRAPH_ENV, codegraph } from "../corpora.ts";
import { duration, type Figure, time } from "../suite.ts";
import { ask, checkOut } from "./workbench.ts";

/** How many times sooner than with codegraph a save must reach an answer. */
export const SAVE_TARGET = 20;

/** Names from rarely to often called. The first is defined in `file`, to which `caller` appends a call of it. */
export const SUBJECTS = {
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

export type Name = keyof typeof SUBJECTS;

export class Race {
  readonly name: Name;
  readonly repo: string;
  readonly #box: Sandbox;
  readonly #peerRepo: string;
  #saves = 0;

  constructor(box: Sandbox, name: Name) {
    this.#box = box;
    this.name = name;
    this.repo = checkOut(box, name);
    this.#peerRepo = checkOut(box, name, `${name}-peer`);
  }

  /** How long codegraph takes to build its index. */
  indexPeer(): Promise<number> {
    const peer = codegraph();
    return time(() => this.run(peer, this.#peerRepo, "init", "--yes"));
  }

  /** From the save of a new caller to an answer that has it. */
  async save(pi: Pi): Promise<{ ours: number; theirs: number }> {
    const { names, file, caller } = SUBJECTS[this.name];
    const [callee = ""] = names;
    const added = `added${this.#saves++}`;
    const expectAdded = (answer: string): void => {
      if (!answer.includes(added)) throw new Error(`The answer lacks ${added}:\n${answer}`);
    };
    const savedAt = performance.now();
    appendFileSync(join(this.repo, file), caller(added));
    const { text, endedAt } = await ask(pi, "graph_symbol", { names: [callee] });
    expectAdded(text);
    const theirs = await time(async () => {
      appendFileSync(join(this.#peerRepo, file), caller(added));
      await this.run(codegraph(), this.#peerRepo, "sync");
      expectAdded(await this.run(codegraph(), this.#peerRepo, "callers", callee, "--limit", "100"));
    });
    return { ours: endedAt - savedAt, theirs };
  }

  faster(what: string, ours: number, theirs: number, atLeast: number): Figure {
    const basis = `${duration(ours)} against ${duration(theirs)}`;
    return { name: `${this.name}: ${what}`, value: theirs / ours, unit: "x", atLeast, basis };
  }

  async run(command: string, cwd: string, ...args: string[]): Promise<string> {
    const options = { cwd, env: { ...this.#box.env, ...CODEGRAPH_ENV }, maxBuffer: 1 << 28 };
    return (await promisify(execFile)(command, args, options)).stdout;
  }
}
