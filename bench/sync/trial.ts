/** A copy of a corpus with an empty database, to be indexed by us or by plain cgc. */
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { installFalkor } from "../../scripts/backends/install.ts";
import { withoutNetwork } from "../../specs/support/backends.ts";
import { NODE, Sandbox } from "../../specs/support/sandbox.ts";
import { type CorpusName, corpus } from "../corpora.ts";
import { time } from "../suite.ts";
import { withPeakMemory } from "./memory.ts";

export const BACKENDS = { kuzudb: "Kuzu", falkordb: "FalkorDB Lite" } as const;
export type Backend = keyof typeof BACKENDS;

/** A large file that much of its project calls into, so that a line shift there moves many edges. */
const CENTRAL = { click: "src/click/utils.py", zod: "v4/core/util.ts", django: "django/utils/functional.py" } as const;
export type Subject = keyof typeof CENTRAL & CorpusName;

export interface Measured {
  ms: number;
  megabytes: number;
}

export interface Trial {
  root: string;
  /** Sorted, and relative to the root. */
  sources: string[];
  plainIndex(): Promise<Measured>;
  index(): Promise<Measured & { files: number }>;
  sync(): Promise<Measured>;
  syncOneFile(): Promise<Measured>;
  syncAThird(): Promise<Measured>;
  /** Whether the database equals a full build of the files. */
  isExact(): Promise<boolean>;
}

export async function inTrial<T>(name: Subject, backend: Backend, use: (trial: Trial) => Promise<T>): Promise<T> {
  const box = new Sandbox();
  const root = join(box.root, name);
  try {
    cpSync(corpus(name), root, { recursive: true });
    const lite = backend === "falkordb" ? (await installFalkor()).cgc : undefined;
    const env = { ...box.env, DEFAULT_DATABASE: backend, PATH: `${lite ? `${dirname(lite)}:` : ""}${box.env.PATH}` };
    const run = async (...command: string[]): Promise<string> => {
      const [program = "", ...args] = [...(lite ? withoutNetwork() : []), ...command];
      return (await promisify(execFile)(program, args, { cwd: root, env })).stdout;
    };
    const step = (name: string): Promise<string> => run(NODE, join(import.meta.dirname, "write.ts"), name);
    const write = (intent: string): Promise<Measured & { files: number }> =>
      withPeakMemory(box.root, async () => JSON.parse(await step(intent)));
    const syncAfterEditing = (paths: string[]): Promise<Measured> => {
      for (const path of paths) addDefinition(join(root, path));
      return write("sync");
    };
    const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
    const sources = paths.filter((path) => /\.(py|ts)$/.test(path)).sort();
    return await use({
      root,
      sources,
      plainIndex: () => withPeakMemory(box.root, async () => ({ ms: await time(() => run("cgc", "index", ".")) })),
      index: () => write("index"),
      sync: () => write("sync"),
      syncOneFile: () => syncAfterEditing([CENTRAL[name]]),
      syncAThird: () => syncAfterEditing(sources.filter((_, index) => index % 3 === 0)),
      isExact: async () => JSON.parse(await step("compare")),
    });
  } finally {
    await box.close();
  }
}

/** At the top, which moves every symbol in the file: the most that an edit can change. */
function addDefinition(file: string): void {
  const text = readFileSync(file, "utf8");
  const name = `added${text.length}`;
  writeFileSync(file, (file.endsWith(".py") ? `def ${name}(): pass\n` : `function ${name}() {}\n`) + text);
}
