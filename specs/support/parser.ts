/** The graph tools' parser in this process, for a session that ends with the sandbox. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../../extensions/config/load.ts";
import { Parser } from "../../extensions/graph/live/parser.ts";
import { createRunner, type Runner } from "../../extensions/process/runner.ts";
import { shebangOf } from "../../extensions/workspace/content.ts";
import { CGC, type Sandbox } from "./sandbox.ts";

export function parserIn(box: Sandbox, root: string, cgc = CGC): Parser {
  const closing = new AbortController();
  const real = createRunner();
  const runner: Runner = { ...real, start: (command) => real.start({ ...command, env: box.env }) };
  const env = { CGC_EXECUTABLE: cgc };
  const { config } = loadConfig({ userFile: join(box.agentDir, "cgc.json"), projectFile: undefined, env });
  box.defer(() => {
    closing.abort();
    return real.close();
  });
  const host = { config, runner, stateDir: join(box.agentDir, "cgc"), signal: closing.signal, ui: { hasUI: false } };
  return new Parser(host, root, (path) => shebangOf(readFileSync(join(root, path))));
}
