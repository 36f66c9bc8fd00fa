/** Repositories for the map's tests, which share one parse cache. */
import { afterAll } from "bun:test";
import { toolsIn } from "../cgc-graph-tools/tools.ts";
import { type Files, Sandbox } from "../support/sandbox.ts";

/** Call it once in a test file. The function that it returns makes a repository of some files. */
export function repositories() {
  const box = new Sandbox();
  afterAll(() => box[Symbol.asyncDispose]());
  let count = 0;
  return (files: Files) => {
    const folder = box.folder(`repository-${count++}`, files);
    const tools = toolsIn(box, folder);
    return {
      ...tools,
      folder,
      again: () => toolsIn(box, folder),
      map: (request = {}) => tools.text("map", request),
      overview: async (request = {}) => (await tools.call("map", request)).details.overview,
      /** By kind, each cycle as the `path:line` of its imports. */
      async cycles(request = {}) {
        const { groups } = (await tools.call("map", { show: ["cycles"], ...request })).details.cycles;
        const places = (cycle) => cycle.map(({ path, line }) => `${path}:${line}`).join(" ");
        return Object.fromEntries(groups.map(({ kind, cycles }) => [kind, cycles.map(places)]));
      },
    };
  };
}

export const range = (count: number): number[] => Array.from({ length: count }, (_, at) => at);

export const filesOf = (count: number, file: (at: number) => Files): Files =>
  Object.assign({}, ...range(count).map(file));
