/** Pauses chosen scripts at their start, so that breakpoints can be set in them before any of their code runs. */
import type { Protocol } from "devtools-protocol";
import type { Inspector } from "./inspector.ts";
import { filePattern } from "./patterns.ts";
import type { Script } from "./script.ts";

export class LoadPauses {
  readonly #inspector: Inspector;
  readonly #patterns: string[] = [];
  /** Every id is kept, since a pause can still name a breakpoint that has been replaced. */
  readonly #ids: string[] = [];
  readonly #pausedBefore = new Set<Script>();
  readonly #exempt: string[] = [];

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  /**
   * Pauses the scripts whose URL matches. CommonJS needs a breakpoint by URL, and compiled ESM an instrumentation one.
   */
  async add(pattern: string): Promise<void> {
    this.#patterns.push(pattern);
    await this.#setBreakpoint();
    // Without this the instrumentation breakpoint would pause every module.
    await this.#inspector.send("Debugger.setBlackboxPatterns", { patterns: [`^(?!${this.#patterns.join("|")})`] });
    if (this.#patterns.length > 1) return;
    // The variant for all scripts would also pause evaluated code, whatever the patterns say, and that can crash V8.
    await this.#inspector.send("Debugger.setInstrumentationBreakpoint", {
      instrumentation: "beforeScriptWithSourceMapExecution",
    });
  }

  /** Returns whether our breakpoint caused this pause in `script`. */
  async handlePause(
    { hitBreakpoints = [] }: Protocol.Debugger.PausedEvent,
    script: Script | undefined,
  ): Promise<boolean> {
    if (!hitBreakpoints.some((id) => this.#ids.includes(id))) return false;
    // The breakpoint can land inside a function. The script is then exempted, or every call of it would pause.
    if (script && this.#pausedBefore.has(script)) {
      this.#exempt.push(filePattern(script.url));
      await this.#setBreakpoint();
    }
    if (script) this.#pausedBefore.add(script);
    return true;
  }

  async #setBreakpoint(): Promise<void> {
    const previous = this.#ids.at(-1);
    const exceptions = this.#exempt.map((pattern) => `(?!${pattern})`).join("");
    const urlRegex = `^${exceptions}(${this.#patterns.join("|")})`;
    const where = { urlRegex, lineNumber: 0, columnNumber: 0 };
    this.#ids.push((await this.#inspector.send("Debugger.setBreakpointByUrl", where)).breakpointId);
    if (previous) await this.#inspector.send("Debugger.removeBreakpoint", { breakpointId: previous });
  }
}
