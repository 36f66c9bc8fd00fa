/** cgc's tree-sitter grammars, each of which can fail to load by itself. */
import { z } from "zod";
import { BridgeError } from "./bridge-client.ts";
import type { Cgc } from "./cgc.ts";
import { briefMessage } from "./faults.ts";

/** One line for each grammar that does not load. A grammar package may download them all to find out, so ask seldom. */
export async function unloadedGrammars(cgc: Cgc, signal: AbortSignal): Promise<string[]> {
  const options = { signal, budgetMs: cgc.probeMs };
  try {
    return (await cgc.ask("grammars", {}, z.array(z.string()), options)).map(briefMessage);
  } catch (error) {
    if (!(error instanceof BridgeError) || error.code !== "timeout") throw error;
    return ["cgc's grammar package did not load them all in time"];
  }
}
