/** Parses a workspace into what the bridge needs in order to write or compare its graph. */
import { join } from "node:path";
import { BridgeError, type Progress } from "../cgc/bridge-client.ts";
import type { WantedGraph } from "../cgc/database.ts";
import { type Description, isCurrent } from "../cgc/description.ts";
import { briefMessage } from "../cgc/faults.ts";
import { isSource } from "../workspace/rules.ts";
import { type Hashes, whyUnparsed } from "../workspace/scanner.ts";
import type { UnparsedFile } from "./parse-workers.ts";
import type { Project } from "./project.ts";

const MAX_SCANS = 3;
/** More than this is the fault of the machine or the installation, and not of the files. */
const MAX_BROKEN = 3;
/** Equals no real hash, so a file recorded with it stays pending. */
export const UNSETTLED = "unsettled";

export interface WorkOptions {
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
  /** A scan that the caller has just made, which then serves in place of another. */
  files?: Hashes;
}

export function writerFolder(project: Project): string {
  return join(project.folder, "writer");
}

export interface Parsed {
  wanted: WantedGraph;
  /** Of the very bytes that were parsed, so they can become the baseline whatever is edited meanwhile. */
  hashes: Hashes;
  /** The files that crash or hang the parser. */
  broken: string[];
  /** The files that are past a limit on minified code. They have no result. */
  minified: SkippedFile[];
  /** The files whose grammar does not load. They have no result, and their hash is `UNSETTLED`. */
  unloaded?: { paths: string[]; detail: string };
}

async function wantedGraph(
  project: Project,
  description: Description,
  { signal, onProgress, files: scanned }: WorkOptions,
): Promise<Parsed> {
  const cache = project.parseCache(description);
  const report = (done: number, total: number): unknown => onProgress?.({ phase: "parsing", done, total });
  for (let scans = 1; ; scans++) {
    const hashes = new Map(scans === 1 && scanned ? scanned : (await project.scan(signal)).files);
    const unparsed = await cache.ensure(hashes, { signal, onProgress: report });
    const { stale, broken, passedOver: minified } = unparsed;
    if (broken.length > MAX_BROKEN)
      throw new BridgeError("failed", `the parser crashed or hung on ${broken.length} files`);
    if (stale.length > 0 && scans < MAX_SCANS) continue;
    const unloaded = summaryOf(unparsed.unloaded);
    const unsettled = [...stale, ...(unloaded?.paths ?? [])];
    for (const path of unsettled) hashes.set(path, UNSETTLED);
    const withoutSymbols = new Set([...unsettled, ...broken, ...minified.map(({ path }) => path)]);
    const files = [...hashes].map(([path, hash]) => {
      const parsed = cache.parses(path, hash) && !withoutSymbols.has(path);
      return { path, hash, result: parsed ? cache.entry(path, hash) : null };
    });
    return { wanted: { files, workDir: writerFolder(project) }, hashes, broken, minified, unloaded };
  }
}

function summaryOf(unloaded: UnparsedFile[]): Parsed["unloaded"] {
  if (unloaded.length === 0) return undefined;
  const reasons = new Set(unloaded.map(({ why }) => why));
  return { paths: unloaded.map(({ path }) => path).sort(), detail: briefMessage([...reasons].sort().join("; ")) };
}

/** cgc's source can be edited at any moment, and the edited cgc has to pass the bridge's self-test again. */
async function stillProven(project: Project, description: Description): Promise<Description> {
  if (isCurrent(description)) return description;
  const { description: edited, problem } = await project.provenCapabilities();
  if (edited?.canWrite) return edited;
  throw new BridgeError("failed", `cgc has changed: ${edited?.writeProblem ?? problem}`);
}

/** Tries once more if cgc was edited meanwhile, or the bridge finds parse results damaged. Neither has written. */
export async function withWantedGraph<T>(
  project: Project,
  description: Description,
  options: WorkOptions,
  use: (parsed: Parsed) => Promise<T>,
): Promise<T> {
  const attempt = async (): Promise<T> => {
    const proven = await stillProven(project, description);
    const parsed = await wantedGraph(project, proven, options);
    if (!isCurrent(proven)) throw new BridgeError("unparsed", "cgc changed while it was parsing");
    return use(parsed);
  };
  return attempt().catch((error) => {
    if (error instanceof BridgeError && error.code === "unparsed") return attempt();
    throw error;
  });
}

/** A source file that is stored without its symbols. */
export interface SkippedFile {
  path: string;
  why: string;
}

/** The line of a `.cgcignore` at the workspace's root that matches this file and no other. */
export function ignoreLineFor(path: string): string {
  return `/${path.replace(/[\\*?[\]]/g, "\\$&")}`;
}

export function skippedFiles({ hashes, broken, minified }: Parsed, description: Description): SkippedFile[] {
  const reasons = new Map(minified.map(({ path, why }) => [path, why]));
  for (const path of broken) reasons.set(path, "the parser crashed or hung on it");
  return [...hashes].flatMap(([path, hash]) => {
    const why = reasons.get(path) ?? whyUnparsed(hash);
    return why && isSource(description, path) ? [{ path, why }] : [];
  });
}
