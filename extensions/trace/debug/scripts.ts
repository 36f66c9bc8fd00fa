/** The scripts that the server has loaded, and the way from their positions to the source's and back. */
import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { generatedPositionFor, LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Protocol } from "devtools-protocol";
import type { Stop } from "../plan.ts";

/** How far a stop on a blank, comment or type-only line may move down to find code. */
const MAX_SLIDE = 50;

export interface Place {
  file: string;
  line: number;
}

type Position = Omit<Protocol.Debugger.Location, "scriptId">;

export class Script {
  readonly id: string;
  /** Undefined for Node's own scripts and for evaluated code. */
  readonly file: string | undefined;
  readonly #mapUrl: string | undefined;
  #loaded: { map: TraceMap | undefined } | undefined;

  constructor({ scriptId, url, sourceMapURL }: Protocol.Debugger.ScriptParsedEvent) {
    this.id = scriptId;
    this.file = pathOf(url);
    this.#mapUrl = sourceMapURL;
  }

  /** Whether its source map says that it was made from `file`. */
  isBuiltFrom(file: string): boolean {
    return this.#sourceFor(file) !== undefined;
  }

  /** A stale build binds without complaint, to the wrong code. */
  isOlderThan(file: string): boolean {
    return this.file !== undefined && statSync(this.file).mtimeMs < statSync(file).mtimeMs;
  }

  /** Where the first code at or after a stop went. */
  generated({ file, line, column }: Stop): Position | undefined {
    const map = this.#map;
    const source = this.#sourceFor(file);
    for (let slide = 0; map && source && slide <= MAX_SLIDE; slide++) {
      const needle = { source, line: line + slide, column: slide ? 0 : column, bias: LEAST_UPPER_BOUND } as const;
      const found = generatedPositionFor(map, needle);
      if (found.line !== null) return { lineNumber: found.line - 1, columnNumber: found.column };
    }
    return undefined;
  }

  /** The source's place, or the script's own where no map covers the position. */
  original({ lineNumber, columnNumber = 0 }: Position): Place | undefined {
    const found = this.#map && originalPositionFor(this.#map, { line: lineNumber + 1, column: columnNumber });
    const file = found?.source && realPathOf(found.source);
    if (file && found.line) return { file, line: found.line };
    return this.file === undefined ? undefined : { file: this.file, line: lineNumber + 1 };
  }

  #sourceFor(file: string): string | undefined {
    return this.#map?.resolvedSources.find((source) => realPathOf(source) === file);
  }

  get #map(): TraceMap | undefined {
    this.#loaded ??= { map: this.file && this.#mapUrl ? loadMap(this.file, this.#mapUrl) : undefined };
    return this.#loaded.map;
  }
}

/** A map that is missing or damaged leaves the script unmapped, and its stops are reported as never bound. */
function loadMap(script: string, reference: string): TraceMap | undefined {
  try {
    const base = pathToFileURL(script);
    const [, inline] = /^data:[^,]*;base64,(.*)/s.exec(reference) ?? [];
    if (inline) return new TraceMap(Buffer.from(inline, "base64").toString(), base.href);
    const url = new URL(reference, base);
    return statSync(url).isFile() ? new TraceMap(new TextDecoder().decode(readFileSync(url)), url.href) : undefined;
  } catch {
    return undefined;
  }
}

function pathOf(url: string): string | undefined {
  try {
    return isAbsolute(url) ? url : fileURLToPath(url);
  } catch {
    return undefined;
  }
}

function realPathOf(source: string): string | undefined {
  try {
    return realpathSync.native(pathOf(source) ?? "\0");
  } catch {
    return undefined;
  }
}
