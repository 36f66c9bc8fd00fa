import { setImmediate as nextTurn } from "node:timers/promises";
import { SerialQueue } from "./waiting.ts";

const loading = new SerialQueue();

/**
 * Runs one `import()` at a time. Pi's loader hands a second importer a module that is still loading, with its own
 * imports undefined, and the tool calls of one message run in parallel.
 */
export function lazy<Module>(load: () => Promise<Module>): Promise<Module> {
  // Loading never yields by itself, so two loads in a row would be one long stall.
  return loading.add(() => nextTurn().then(load));
}
