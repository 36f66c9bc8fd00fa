/** The scripts that the server has loaded, and the way from their positions to the source's and back. */
import { readFileSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Protocol } from "devtools-protocol";
import type { Plan, Stop } from "../plan.ts";
import { EVALUATED_MODULE } from "./patterns.ts";
import { mayName, type Place, type Position, pathOf, readMapText, SourceMap } from "./source-map.ts";

export type { Place };

export class Script {
  readonly id: string;
  readonly url: string;
  readonly #path: string | undefined;
  readonly #mapUrl: string | undefined;
  readonly #plan: Pick<Plan, "repository" | "packageRoot">;
  #loaded: { map: SourceMap | undefined } | undefined;

  constructor({ scriptId, url, sourceMapURL }: Protocol.Debugger.ScriptParsedEvent, plan: Plan) {
    this.id = scriptId;
    this.url = url;
    this.#path = pathOf(url);
    this.#mapUrl = sourceMapURL;
    this.#plan = plan;
  }

  /** Undefined for Node's own scripts and for evaluated code. A module that webpack evaluates counts as its source. */
  get file(): string | undefined {
    return this.#path ?? this.#map?.soleFile;
  }

  /** Whether its source map says that it was made from `file`. */
  isBuiltFrom(file: string): boolean {
    if (!this.#loaded && !mayName(this.#readMap()?.text ?? "", file)) return false;
    return this.#map?.covers(file) ?? false;
  }

  /** A stale build binds without complaint, to the wrong code. A bundler's cache can be older and still right. */
  isOlderThan(file: string): boolean {
    const built = this.#path && statSync(this.#path, { throwIfNoEntry: false });
    if (!built || built.mtimeMs >= statSync(file).mtimeMs) return false;
    return this.#map?.contentOf(file) !== readFileSync(file, "utf8");
  }

  /** Where the first code at or after a stop went. A bundle can hold a file more than once. */
  generated(stop: Stop): Position[] {
    return this.#map?.generated(stop) ?? [];
  }

  /** The source's place, or the script's own where no map covers the position, unless a framework wrote that code. */
  original(position: Position): Place | undefined {
    const own =
      this.#path && !this.#isFrameworkOutput ? { file: this.#path, line: position.lineNumber + 1 } : undefined;
    return this.#map?.original(position) ?? own;
  }

  get #isFrameworkOutput(): boolean {
    const folders = relative(this.#plan.repository.root, this.#path ?? "").split(sep);
    return folders.some((name) => /^\.(next|nuxt|output|svelte-kit)/.test(name));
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
    if (!this.#mapUrl || !(this.#path || new RegExp(EVALUATED_MODULE).test(this.url))) return undefined;
    return readMapText(this.#mapUrl, pathToFileURL(this.#path ?? this.#plan.packageRoot + sep));
  }
}
