/** Repositories in which `DEAD` on a line marks what must be listed, and `DEAD FILE` a whole file. */
import { expect } from "bun:test";
import { repositories } from "../cgc-map/support.ts";

export function unusedIn() {
  const repository = repositories();
  const open = (files: Record<string, string | Uint8Array>) => {
    const tools = repository(files);
    const ask = (request = {}) => tools.call("map", { show: ["unused"], ...request });
    const details = async (request = {}) => (await ask(request)).details.unused;
    return {
      ...tools,
      details,
      unused: async (request = {}) => (await ask(request)).text,
      names: async (request = {}) => (await details(request)).items.map(({ name }) => name),
    };
  };

  /** Exactly the marked lines and files are listed. */
  async function expectMarked(files: Record<string, string>) {
    const marked = Object.entries(files).flatMap(([path, text]) =>
      text.includes("DEAD FILE")
        ? [path]
        : text.split("\n").flatMap((line, at) => (line.includes("DEAD") ? [`${path}:${at + 1}`] : [])),
    );
    const { items, notJudged } = await open(files).details();
    const listed = items.map(({ kind, path, line }) => (kind === "file" ? path : `${path}:${line}`));
    expect([listed.sort(), notJudged]).toEqual([marked.sort(), []]);
  }
  return { open, expectMarked };
}
