/** cgc as a rough parser, for the languages that we have no reader for. It needs no index and no context. */
import { z } from "zod";
import { factsFromOutline, type Outline } from "../code/languages/other/outline.ts";
import type { FileKind } from "../code/read/dialect.ts";
import type { FileFacts } from "../code/read/facts.ts";
import { ParserFault, type ReadJob, type ReadOutcome, runReadJob } from "../code/read/job.ts";
import { Pool, type Worker } from "../code/read/pool.ts";
import { messageOf } from "../text.ts";
import { statOf } from "../workspace/stamp.ts";
import { type Bridge, BridgeError } from "./bridge-client.ts";
import type { Cgc } from "./cgc.ts";
import { bridgeVersion } from "./description.ts";
import { briefMessage } from "./faults.ts";

/** Known without asking cgc, so that it is not started for a repository that has none of them. */
export const OUTLINED_KINDS: FileKind[] = [
  { language: "css", extensions: [".css"] },
  { language: "dart", extensions: [".dart"] },
  { language: "elisp", extensions: [".el"] },
  { language: "elixir", extensions: [".ex", ".exs"], interpreters: ["elixir"] },
  { language: "haskell", extensions: [".hs"] },
  { language: "html", extensions: [".html"] },
  { language: "lua", extensions: [".lua"], interpreters: ["lua", "luajit"] },
  { language: "perl", extensions: [".pl", ".pm"], interpreters: ["perl"] },
  { language: "python", extensions: [".ipynb"] },
  { language: "scala", extensions: [".scala", ".sc"] },
  { language: "solidity", extensions: [".sol"] },
  { language: "swift", extensions: [".swift"] },
];

const text = z.string().nullable();
const outlineSchema: z.ZodType<Outline> = z.object({
  definitions: z.array(
    z.object({
      kind: z.enum(["class", "interface", "struct", "trait", "enum", "module", "macro", "function"]),
      name: z.string(),
      line: z.number(),
      endLine: z.number(),
      owner: text,
      bases: z.array(z.string()),
    }),
  ),
  imports: z.array(z.object({ module: z.string(), name: text, alias: text })),
  calls: z.array(z.object({ name: z.string(), written: z.string(), receiverType: text, line: z.number() })),
});
const answerSchema = z.union([outlineSchema, z.object({ error: z.string() })]);

/** Changes when cgc is installed again, which rewrites its executable. Undefined if there is none. */
export function outlinerVersion({ executable }: Cgc): string | undefined {
  return executable && `${bridgeVersion()} ${executable} ${statOf(executable)?.mtimeMs}`;
}

export function outlinerPool(cgc: Cgc, idleMs: number): Pool<FileKind> {
  return new Pool({ name: "cgc's parser", start: () => new Outliner(cgc), maxWorkers: 4, budgetMs: 30_000, idleMs });
}

class Outliner implements Worker<FileKind> {
  readonly ready: Promise<unknown>;
  #bridge: Bridge | undefined;

  constructor(cgc: Cgc) {
    this.ready = this.#start(cgc);
  }

  get alive(): boolean {
    return this.#bridge?.alive ?? false;
  }

  run(job: ReadJob<FileKind>): Promise<ReadOutcome> {
    return runReadJob(job, (kind, source) => this.#parse(kind, source));
  }

  async stop(): Promise<void> {
    await this.#bridge?.stop();
  }

  async #start(cgc: Cgc): Promise<void> {
    this.#bridge = cgc.startBridge();
    await this.#bridge.request("outline", {}, z.null()).catch((error) => {
      throw new Error(briefMessage(messageOf(error)));
    });
  }

  async #parse({ language, extensions: [extension] }: FileKind, source: string): Promise<FileFacts> {
    if (!this.#bridge) throw new Error("cgc's Python never started");
    try {
      const answer = await this.#bridge.request("outline", { extension, text: source }, answerSchema);
      return "error" in answer
        ? { language, error: briefMessage(answer.error) }
        : factsFromOutline(language, answer, source);
    } catch (error) {
      const why = briefMessage(messageOf(error));
      throw error instanceof BridgeError && this.alive ? new ParserFault(why) : new Error(why);
    }
  }
}
