/** Pauses chosen scripts at their start, so that breakpoints can be set in them before any of their code runs. */
import type { Protocol } from "devtools-protocol";
import type { Inspector } from "./inspector.ts";
import { filePattern } from "./patterns.ts";
import type { Script } from "./script.ts";

export class LoadPauses {
  readonly #inspector: Inspector;
  readonly #patterns: string[] = [];
  /** A pause can still name one that has been replaced. */
  readonly #ids: string[] = [];
  readonly #pausedBefore = new Set<Script>();
  readonly #exempt: string[] = [];

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  /** Holds the scripts whose URL matches. A breakpoint by URL holds CommonJS, and the instrumentation compiled ESM. */
  async add(pattern: string): Promise<void> {
    this.#patterns.push(pattern);
    await this.#setBreakpoint();
    // Without this the instrumentation would hold every module.
    await this.#inspector.send("Debugger.setBlackboxPatterns", { patterns: [`^(?!${this.#patterns.join("|")})`] });
    if (this.#patterns.length > 1) return;
    // Not for every script: no pattern keeps that from evaluated code, and there it can crash V8.
    await this.#inspector.send("Debugger.setInstrumentationBreakpoint", {
      instrumentation: "beforeScriptWithSourceMapExecution",
    });
  }

  /** Whether the breakpoint caused this pause in `script`. */
  async handlePause(
    { hitBreakpoints = [] }: Protocol.Debugger.PausedEvent,
    script: Script | undefined,
  ): Promise<boolean> {
    if (!hitBreakpoints.some((id) => this.#ids.includes(id))) return false;
    // It can land inside a function, and would pause at every call of it unless that script is let off.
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
