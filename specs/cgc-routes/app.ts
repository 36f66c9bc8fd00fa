/** Small applications for the tests of routes, in this process. */
import { afterAll } from "bun:test";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import type { Files } from "../support/sandbox.ts";

/** Call it once in a test file. All its applications share one sandbox. */
export function applications() {
  const box = ownSandbox();
  afterAll(() => box.close());
  let count = 0;
  return (files: Files) => {
    const root = box.folder(`app${count++}`, files);
    const tools = toolsIn(box, root);
    return {
      ...tools,
      root,
      /** As `GET /a → name`, or with the line of a handler that has no name. */
      async routes(): Promise<string[]> {
        const { routes } = (await tools.call("map", { show: ["routes"] })).details;
        return routes
          .map(({ method, path, handler }) => `${method} ${path} → ${handler?.name ?? handler?.line ?? "?"}`)
          .sort();
      },
      /** Of the routes of that name, as `path:line`. */
      async clients(name: string): Promise<string[]> {
        const { routes } = (await tools.call("symbol", { names: [name] })).details;
        return routes.flatMap(({ clients }) => clients).map(({ path, line }) => `${path}:${line}`);
      },
    };
  };
}

export const lines = (...all: string[]): string => `${all.join("\n")}\n`;
