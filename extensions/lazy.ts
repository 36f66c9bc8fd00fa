import { Serial } from "./waiting.ts";

const loading = new Serial();

/**
 * Runs one `import()` at a time. Pi's loader hands a second importer a module that is still loading, with its own
 * imports undefined, and the tool calls of one message run in parallel.
 */
export function lazy<Module>(load: () => Promise<Module>): Promise<Module> {
  return loading.add(load);
}
