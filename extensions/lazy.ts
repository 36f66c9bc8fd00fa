import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { SerialQueue } from "./waiting.ts";

const OWN_IMPORT = /^(?:import|export) (?!type )[^;]*?from "(\.[^"]+\.ts)";/gm;

const loading = new SerialQueue();

/**
 * Runs one `import()` at a time. Pi's loader hands a second importer a module that is still loading, with its own
 * imports undefined, and the tool calls of one message run in parallel.
 */
export function lazy<Module>(load: () => Promise<Module>): Promise<Module> {
  // Loading never yields by itself, so two loads in a row would be one long stall.
  return loading.add(() => nextTurn().then(load));
}

/**
 * Loads a module, such as `graph/service`, and all that it imports, one in each turn, so that Pi takes keys meanwhile.
 * After an install Pi compiles every module that it loads, and a large part loaded at once would freeze it for seconds.
 */
export async function loadGradually(module: string): Promise<void> {
  const entry = join(import.meta.dirname, `${module}.ts`);
  for (const file of loadOrder(entry)) await lazy(() => import(pathToFileURL(file).href));
}

/**
 * Each module comes after those that it imports. Modules that import each other load together, so only the one that a
 * plain import would reach first is listed. This is Tarjan's search for strongly connected components.
 */
export function loadOrder(entry: string): string[] {
  const order: string[] = [];
  const done = new Set<string>();
  const open: string[] = [];

  /** The earliest place in `open` that this module leads back to. */
  function visit(file: string): number {
    if (done.has(file)) return Number.POSITIVE_INFINITY;
    if (open.includes(file)) return open.indexOf(file);
    const place = open.push(file) - 1;
    const earliest = Math.min(place, ...importsOf(file).map(visit));
    if (earliest === place) {
      order.push(file);
      for (const member of open.splice(place)) done.add(member);
    }
    return earliest;
  }

  visit(entry);
  return order;
}

function importsOf(file: string): string[] {
  return [...readFileSync(file, "utf8").matchAll(OWN_IMPORT)].map(([, path = ""]) => join(dirname(file), path));
}
