/** A script that the server has loaded, and the way from its positions to the source's and back. */
import { readFileSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Protocol } from "devtools-protocol";
import type { StopPoint, TracePlan } from "../plan.ts";
import type { TracedRepository } from "../repository.ts";
import type { Inspector } from "./inspector.ts";
import { EVALUATED_MODULE } from "./patterns.ts";
import { ScriptText } from "./script-text.ts";
import { mayName, type Position, pathOf, readMapText, type SourceLine, SourceMap } from "./source-map.ts";

export function isFrameworkOutput(path: string, { root }: TracedRepository): boolean {
  const folders = relative(root, path).split(sep);
  return folders.some((name) => /^\.(next|nuxt|output|svelte-kit)/.test(name));
}

export class Script {
  readonly id: string;
  readonly url: string;
  readonly hash: string;
  readonly path: string | undefined;
  readonly isModule: boolean;
  /** Whether its URL is in the repository. A bundle there may still hold a library's code. */
  readonly mayBeOwn: boolean;
  readonly hasMapUrl: boolean;
  readonly #mapUrl: string | undefined;
  readonly #inspector: Inspector;
  readonly #plan: Pick<TracePlan, "repository" | "packageRoot">;
  #loaded: { map: SourceMap | undefined } | undefined;
  #text: Promise<ScriptText> | undefined;

  constructor(event: Protocol.Debugger.ScriptParsedEvent, mayBeOwn: boolean, inspector: Inspector, plan: TracePlan) {
    this.id = event.scriptId;
    this.url = event.url;
    this.hash = event.hash;
    this.path = pathOf(event.url);
    this.isModule = event.isModule ?? false;
    this.mayBeOwn = mayBeOwn;
    this.hasMapUrl = Boolean(event.sourceMapURL);
    this.#mapUrl = event.sourceMapURL;
    this.#inspector = inspector;
    this.#plan = plan;
  }

  /** False where a compiler wrote the token at this position. */
  isInSource(position: Position): boolean {
    return this.#map?.startsMapping(position) ?? true;
  }

  /** Empty if V8 has dropped the script. */
  text(): Promise<ScriptText> {
    this.#text ??= this.#inspector.send("Debugger.getScriptSource", { scriptId: this.id }).then(
      ({ scriptSource }) => new ScriptText(scriptSource),
      () => new ScriptText(""),
    );
    return this.#text;
  }

  /** Undefined for Node's own scripts and for evaluated code. A module that webpack evaluates counts as its source. */
  get file(): string | undefined {
    return this.path ?? this.#map?.soleFile;
  }

  /** Whether its source map says that it was made from `file`. */
  isBuiltFrom(file: string): boolean {
    if (!this.#loaded && !mayName(this.#readMap()?.text ?? "", file)) return false;
    return this.#map?.covers(file) ?? false;
  }

  /** A stale build binds without complaint, to the wrong code. A bundler's cache can be older and still right. */
  isOlderThan(file: string): boolean {
    const built = this.path && statSync(this.path, { throwIfNoEntry: false });
    if (!built || built.mtimeMs >= statSync(file).mtimeMs) return false;
    return this.#map?.contentOf(file) !== readFileSync(file, "utf8");
  }

  /** Where the first code at or after a stop went. A bundle can hold a file more than once. */
  generated(stop: StopPoint): Position[] {
    return this.#map?.generated(stop) ?? [];
  }

  /** The source's place, or the script's own where no map covers the position, unless a framework wrote that code. */
  original(position: Position): SourceLine | undefined {
    return this.#map?.original(position) ?? this.#unmappedPlace(position);
  }

  /** Like `original`, but only in the repository's own code: a source map can name any file, and its text is shown. */
  ownPlace(position: Position): SourceLine | undefined {
    return this.mayBeOwn ? this.#ifOwn(this.original(position)) : undefined;
  }

  /** Like `ownPlace`, but undefined in code that a compiler added. */
  writtenPlace(position: Position): SourceLine | undefined {
    if (!this.mayBeOwn) return undefined;
    return this.#ifOwn(this.#map ? this.#map.original(position) : this.#unmappedPlace(position));
  }

  #unmappedPlace({ lineNumber }: Position): SourceLine | undefined {
    const { path } = this;
    return path && !isFrameworkOutput(path, this.#plan.repository) ? { file: path, line: lineNumber + 1 } : undefined;
  }

  #ifOwn(place: SourceLine | undefined): SourceLine | undefined {
    return place && this.#plan.repository.owns(place.file) ? place : undefined;
  }

  /** A map that is missing or damaged leaves the script unmapped, and its stops are reported as never bound. */
  get #map(): SourceMap | undefined {
    if (this.#loaded) return this.#loaded.map;
    const { repository, packageRoot } = this.#plan;
    const found = this.#readMap();
    try {
      this.#loaded = { map: found && new SourceMap(found.text, found.url, repository.upFrom(packageRoot)) };
    } catch {
      this.#loaded = { map: undefined };
    }
    return this.#loaded.map;
  }

  #readMap(): ReturnType<typeof readMapText> {
    const isFileOrModule = this.path !== undefined || new RegExp(EVALUATED_MODULE).test(this.url);
    if (!this.#mapUrl || !isFileOrModule) return undefined;
    return readMapText(this.#mapUrl, pathToFileURL(this.path ?? this.#plan.packageRoot + sep));
  }
}
