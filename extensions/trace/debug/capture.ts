/** What a pause shows: the source around a frame, the stack, and the frame's values. */
import type { Protocol } from "devtools-protocol";
import { readLines } from "../plan.ts";
import type { Redactor } from "../redact.ts";
import type { TracedRepository } from "../repository.ts";
import { evaluateIn } from "./evaluate.ts";
import type { Inspector, PausedEvent } from "./inspector.ts";
import type { Scripts, SourceLine } from "./scripts.ts";
import { describeStack, framesIn, framesOf, type StackFrame } from "./stack.ts";
import { type FrameVariable, type FrameVariables, type OuterVariables, ValueReader } from "./values.ts";

const SOURCE_CONTEXT = 2;
const NAME = /[\p{ID_Continue}$]+/gu;

type CallFrame = Protocol.Debugger.CallFrame;

export interface Capture {
  /** Undefined if none of the repository's code was running. */
  place: SourceLine | undefined;
  source: { line: number; text: string }[];
  stack: string[];
  variables: FrameVariables;
}

interface CaptureOptions {
  /** The place of the top frame, if a stop has settled that. */
  at?: SourceLine;
  outer?: OuterVariables;
}

export class Capturer {
  readonly #inspector: Inspector;
  readonly #scripts: Scripts;
  readonly #repository: TracedRepository;
  readonly #redactor: Redactor;

  constructor(inspector: Inspector, scripts: Scripts, repository: TracedRepository, redactor: Redactor) {
    this.#inspector = inspector;
    this.#scripts = scripts;
    this.#repository = repository;
    this.#redactor = redactor;
  }

  framesOf(pause: PausedEvent): StackFrame[] {
    return framesOf(pause, this.#scripts);
  }

  /** The frames that an error's `stack` text names. */
  framesIn(stack: string): StackFrame[] {
    return framesIn(stack, this.#scripts);
  }

  /** Captures the innermost frame that is in the repository's code. */
  async capture(
    pause: PausedEvent,
    maxChars: number,
    { at, outer = "all, if few" }: CaptureOptions = {},
  ): Promise<Capture> {
    const frames = this.framesOf(pause);
    if (at && frames[0]) frames[0].place = at;
    const stack = describeStack(frames, this.#repository);
    const { place, running } = frames.find((frame) => frame.place && frame.running) ?? {};
    if (!place || !running) return { place: undefined, source: [], stack, variables: { shown: [], omitted: 0 } };

    await this.learnEnvironment();
    const lines = readLines(place.file).map((text, index) => ({ line: index + 1, text }));
    const source = lines.slice(Math.max(0, place.line - 1 - SOURCE_CONTEXT), place.line + SOURCE_CONTEXT);
    return { place, source, stack, variables: await this.variablesOf(running, maxChars, outer) };
  }

  async variablesOf(frame: CallFrame, maxChars: number, outer: OuterVariables): Promise<FrameVariables> {
    return this.reader().read(frame, maxChars, outer, await this.#namesUsedBy(frame));
  }

  async readExpressions(frame: CallFrame, expressions: string[]): Promise<FrameVariable[]> {
    const reader = this.reader();
    const read: FrameVariable[] = [];
    for (const expression of expressions) {
      const result = await evaluateIn(this.#inspector, frame, expression);
      const value =
        "value" in result
          ? await reader.describe(result.value, expression.match(NAME) ?? [])
          : `[${this.#redactor.data(result.problem)}]`;
      read.push({ name: expression, value, outer: false });
    }
    return read;
  }

  reader(): ValueReader {
    const stackOf = (text: string): string[] => describeStack(this.framesIn(text), this.#repository);
    return new ValueReader(this.#inspector, this.#redactor, stackOf);
  }

  /** The server may have loaded secrets of its own, from a `.env` file for one. */
  async learnEnvironment(): Promise<void> {
    this.#redactor.learnEnvironment(await this.#inspector.evaluate("({ ...process.env })"));
  }

  /** The words in the text of a frame's function. */
  async #namesUsedBy({ location, scopeChain }: CallFrame): Promise<Set<string>> {
    const { startLocation, endLocation } = scopeChain.find(({ type }) => type === "local") ?? {};
    const text = await this.#scripts.get(location.scriptId)?.text();
    if (!text || !startLocation || !endLocation) return new Set();
    return new Set(text.slice({ start: text.offsetOf(startLocation), end: text.offsetOf(endLocation) }).match(NAME));
  }
}
