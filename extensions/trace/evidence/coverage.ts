/** Which of the repository's functions ran, how often, and which of their branches did not: V8's own counters. */
import type { Protocol } from "devtools-protocol";
import type { Inspector } from "../debug/inspector.ts";
import type { Script } from "../debug/script.ts";
import type { ScriptRange, ScriptText } from "../debug/script-text.ts";
import type { Scripts, SourceLine } from "../debug/scripts.ts";
import { isCompilerGenerated } from "./functions.ts";

/** V8 starts a range right after the last code that ran, and so at the braces and comments that follow it. */
const NO_CODE = /^(\s|[;}]|\/\/.*|\/\*[\s\S]*?\*\/)*/;

export interface BranchLines {
  first: number;
  last: number;
}

export interface CoveredFunction extends ScriptRange {
  script: Script;
  name: string;
  place: SourceLine;
  calls: number;
  /** Undefined if it was compiled before the counting began, and so has no counters inside. */
  notTaken: BranchLines[] | undefined;
}

export class Coverage {
  readonly #inspector: Inspector;
  readonly #scripts: Scripts;

  constructor(inspector: Inspector, scripts: Scripts) {
    this.#inspector = inspector;
    this.#scripts = scripts;
  }

  /** Call before the server's code runs: only a function that is compiled afterwards counts its branches. */
  async start(): Promise<void> {
    await this.#inspector.send("Profiler.enable");
    await this.#inspector.send("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  }

  async reset(): Promise<void> {
    await this.#inspector.send("Profiler.takePreciseCoverage");
  }

  /** What ran since the reset, by script and then by position. */
  async take(): Promise<CoveredFunction[]> {
    const { result } = await this.#inspector.send("Profiler.takePreciseCoverage");
    const covered: CoveredFunction[] = [];
    for (const { scriptId, functions } of result) {
      const script = this.#scripts.get(scriptId);
      if (!script?.mayBeOwn) continue;
      const text = await script.text();
      covered.push(...functions.flatMap((each) => coveredOf(script, text, each) ?? []));
    }
    return covered;
  }
}

function coveredOf(
  script: Script,
  text: ScriptText,
  counted: Protocol.Profiler.FunctionCoverage,
): CoveredFunction | undefined {
  const { functionName: name, isBlockCoverage, ranges } = counted;
  const [whole, ...blocks] = ranges.map(({ startOffset: start, endOffset: end, count }) => ({ start, end, count }));
  if (!whole || whole.count === 0) return undefined;
  const isTopLevel = !name && whole.start === 0 && whole.end >= text.whole.length;
  if (isTopLevel || name.startsWith("<")) return undefined;
  if (isCompilerGenerated(script, text, whole, name)) return undefined;
  const place = script.writtenPlace(text.positionOf(whole.start));
  if (!place) return undefined;

  const skipped = blocks.filter(({ count }) => count === 0);
  const notTaken = skipped.flatMap((span) => linesOf(script, text, span, place.file) ?? []);
  const { start, end, count: calls } = whole;
  return { script, name, place, start, end, calls, notTaken: isBlockCoverage ? notTaken : undefined };
}

function linesOf(script: Script, text: ScriptText, span: ScriptRange, file: string): BranchLines | undefined {
  const code = text.slice(span).trimEnd();
  const lead = NO_CODE.exec(code)?.[0].length ?? 0;
  if (lead === code.length) return undefined;
  const first = script.writtenPlace(text.positionOf(span.start + lead));
  const last = script.writtenPlace(text.positionOf(span.start + code.length - 1));
  if (first?.file !== file) return undefined;
  return { first: first.line, last: Math.max(first.line, last?.file === file ? last.line : 0) };
}
