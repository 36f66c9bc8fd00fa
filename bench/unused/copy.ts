/** A copy of a clone that may be edited, with the graph tools in it. */
import { cpSync, symlinkSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { loadConfig } from "../../extensions/config/load.ts";
import type { UnusedDetails } from "../../extensions/graph/map/unused/unused.ts";
import { GraphService } from "../../extensions/graph/service.ts";
import { createRunner } from "../../extensions/process/runner.ts";
import type { Session } from "../../extensions/session.ts";
import type { Sandbox } from "../../specs/support/sandbox.ts";

const INSTALLED = new Set(["node_modules", ".venv"]);

/** What is installed in the clone is linked, since it may be a gigabyte. */
export function copyOf(box: Sandbox, clone: string) {
  const root = box.folder(basename(clone));
  const installed: string[] = [];
  const isCopied = (path: string): boolean => {
    if (INSTALLED.has(basename(path))) installed.push(path);
    return !INSTALLED.has(basename(path));
  };
  cpSync(clone, root, { recursive: true, verbatimSymlinks: true, filter: isCopied });
  for (const path of installed) symlinkSync(path, join(root, relative(clone, path)));

  const session = sessionIn(box, root);
  const service = new GraphService(session, undefined as never);
  async function listUnused(): Promise<UnusedDetails["items"]> {
    await service.readWhole(async () => {});
    const { details } = await service.answer("map", { show: ["unused"] }, { signal: session.signal });
    return (details as { unused: UnusedDetails }).unused.items;
  }
  return { root, service, listUnused };
}

/** As much of one as the graph needs, with no cgc. */
function sessionIn(box: Sandbox, cwd: string): Session {
  const closing = new AbortController();
  const runner = createRunner();
  box.defer(() => {
    closing.abort();
    return runner.close();
  });
  const env = { CGC_EXECUTABLE: join(box.root, "no-cgc") };
  const { config } = loadConfig({ userFile: join(box.agentDir, "cgc.json"), projectFile: undefined, env });
  const ignore = (): void => {};
  const state = { config, cwd, runner, stateDir: join(box.agentDir, "cgc"), signal: closing.signal };
  return { ...state, ui: { hasUI: false }, background: ignore, onClose: ignore } as unknown as Session;
}
