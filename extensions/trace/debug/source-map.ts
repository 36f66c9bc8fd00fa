/** One script's source map. A bundler's is in sections, and each is decoded only when it is asked about. */

import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  FlattenMap,
  generatedPositionFor,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  type SectionedSourceMap,
  sourceContentFor,
  type TraceMap,
  traceSegment,
} from "@jridgewell/trace-mapping";
import type { Protocol } from "devtools-protocol";
import { realPathOf } from "../../workspace/paths.ts";

/** How far a stop on a blank, comment or type-only line may move down to find code. */
const MAX_SLIDE = 50;
/** These name a source from the project's root, and not from the map. */
const BUNDLER_SOURCE = /^(?:webpack|turbopack):\/\/(?:@[^/]*\/)?[^/]*\/(?:\[project\]\/)?([^?]*)/;

export type Position = Omit<Protocol.Debugger.Location, "scriptId">;

export interface SourceLine {
  file: string;
  line: number;
}

interface SourceMapSection {
  /** Both count from 0. The column applies to the section's first line only. */
  offset: { line: number; column: number };
  map: TraceMap;
}

export class SourceMap {
  readonly #sections: SourceMapSection[];
  readonly #roots: string[];
  readonly #files = new Map<string, string | undefined>();

  constructor(text: string, url: string, roots: string[]) {
    const parsed = JSON.parse(text);
    const sections: SectionedSourceMap["sections"] = parsed.sections ?? [
      { offset: { line: 0, column: 0 }, map: parsed },
    ];
    this.#sections = sections.map(({ offset, map }) => ({ offset, map: new FlattenMap(map, url) }));
    this.#roots = roots;
  }

  /** The file that it was made from, if it names just one. */
  get soleFile(): string | undefined {
    const [source, ...others] = this.#sections.flatMap(({ map }) => map.resolvedSources);
    return source && others.length === 0 ? this.#fileOf(source) : undefined;
  }

  covers(file: string): boolean {
    return this.#copiesOf(file).length > 0;
  }

  /** The text that `file` had when the script was built, if the map holds it. */
  contentOf(file: string): string | undefined {
    const [copy] = this.#copiesOf(file);
    return (copy && sourceContentFor(copy.map, copy.source)) ?? undefined;
  }

  /** Where the first code at or after a place went, in each copy of its file that the script holds. */
  generated({ file, line, column }: SourceLine & { column: number }): Position[] {
    return this.#copiesOf(file).flatMap(({ offset, map, source }) => {
      for (let slide = 0; slide <= MAX_SLIDE; slide++) {
        const needle = { source, line: line + slide, column: slide ? 0 : column, bias: LEAST_UPPER_BOUND } as const;
        const found = generatedPositionFor(map, needle);
        if (found.line === null) continue;
        const shift = found.line === 1 ? offset.column : 0;
        return [{ lineNumber: offset.line + found.line - 1, columnNumber: found.column + shift }];
      }
      return [];
    });
  }

  original(position: Position): SourceLine | undefined {
    const within = this.#withinSection(position);
    const found = within && originalPositionFor(within.map, within);
    const file = found?.source && this.#fileOf(found.source);
    return file && found.line ? { file, line: found.line } : undefined;
  }

  /** Whether a mapping starts right here. What a compiler adds has none of its own, and falls under the one before. */
  startsMapping(position: Position): boolean {
    const within = this.#withinSection(position);
    if (!within) return false;
    const [startColumn] = traceSegment(within.map, within.line - 1, within.column) ?? [];
    return startColumn === within.column;
  }

  /** The line counts from 1. */
  #withinSection({
    lineNumber,
    columnNumber = 0,
  }: Position): { map: TraceMap; line: number; column: number } | undefined {
    const section = this.#sections.findLast(
      ({ offset }) => offset.line < lineNumber || (offset.line === lineNumber && offset.column <= columnNumber),
    );
    if (!section) return undefined;
    const line = lineNumber - section.offset.line + 1;
    const column = line === 1 ? columnNumber - section.offset.column : columnNumber;
    return { map: section.map, line, column };
  }

  #copiesOf(file: string): (SourceMapSection & { source: string })[] {
    return this.#sections.flatMap((section) => {
      const source = section.map.resolvedSources.find((each) => this.#fileOf(each) === file);
      return source ? [{ ...section, source }] : [];
    });
  }

  #fileOf(source: string): string | undefined {
    if (!this.#files.has(source)) {
      const [, fromRoot] = BUNDLER_SOURCE.exec(source) ?? [];
      const paths = fromRoot ? this.#roots.map((root) => join(root, fromRoot)) : [pathOf(source)];
      const existing = paths.find((path) => path && existsSync(path));
      this.#files.set(source, existing && realPathOf(existing));
    }
    return this.#files.get(source);
  }
}

/** Undefined if it is missing or is not a file. */
export function readMapText(reference: string, base: URL): { text: string; url: string } | undefined {
  try {
    const [, inline] = /^data:[^,]*;base64,(.*)/s.exec(reference) ?? [];
    if (inline) return { text: Buffer.from(inline, "base64").toString(), url: base.href };
    const url = new URL(reference, base);
    return statSync(url).isFile() ? { text: new TextDecoder().decode(readFileSync(url)), url: url.href } : undefined;
  } catch {
    return undefined;
  }
}

/** Rules out most maps without parsing them. It looks only for the characters of a name that no map encodes. */
export function mayName(mapText: string, file: string): boolean {
  const [plainEnding = ""] = /[\w.-]*$/.exec(basename(file)) ?? [];
  return mapText.includes(plainEnding);
}

export function pathOf(url: string): string | undefined {
  try {
    return isAbsolute(url) ? url : fileURLToPath(url);
  } catch {
    return undefined;
  }
}
