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

export interface Trial {
  plainIndex(): Promise<{ ms: number; megabytes: number }>;
  index(): Promise<{ ms: number; megabytes: number; files: number }>;
  syncOneFile(): Promise<{ ms: number }>;
  syncAThird(): Promise<{ ms: number }>;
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
    const write = async (intent: string): Promise<{ ms: number; files: number }> =>
      JSON.parse(await run(NODE, join(import.meta.dirname, "write.ts"), intent));
    const syncAfterEditing = (paths: string[]): Promise<{ ms: number }> => {
      for (const path of paths) addDefinition(join(root, path));
      return write("sync");
    };
    const sources = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) => /\.(py|ts)$/.test(path));
    return await use({
      plainIndex: () => withPeakMemory(box.root, async () => ({ ms: await time(() => run("cgc", "index", ".")) })),
      index: () => withPeakMemory(box.root, () => write("index")),
      syncOneFile: () => syncAfterEditing([CENTRAL[name]]),
      syncAThird: () => syncAfterEditing(sources.sort().filter((_, index) => index % 3 === 0)),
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
