import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellCommandOf } from "../../extensions/cgc/cgc.ts";
import { NOT_INSTALLED } from "../../extensions/cgc/faults.ts";
import { unavailablePath } from "../../extensions/lifecycle/paths/unavailable.ts";
import { Sandbox } from "../support/sandbox.ts";

async function noticeFor(cause: string, detail = "it broke") {
  let shown: { message: string; type: string };
  const remind = async (_key, message, type = "warning") => {
    shown = { message, type };
  };
  await unavailablePath({ remind, cgc: "/private/cgc" })({ state: "unavailable", cause, detail });
  return shown;
}

test("having no cgc earns one short line, and no warning", async () => {
  const message = "Run /cgc setup to add cgc and graph_query. The other graph tools work now.";
  expect(await noticeFor("missing", NOT_INSTALLED)).toEqual({ message, type: "info" });
});

test.each(["missing", "timeout", "server", "permissions", "configuration", "fallback", "grammars", "workspace"])(
  "the warning for %s leads with what to do, and advises no bare cgc",
  async (cause) => {
    const { message, type } = await noticeFor(cause);
    expect(type).toBe("warning");
    expect(message).toMatch(/^(Run|Raise|Start|Make|Correct|Fix|Restore) .* cgc is unavailable: it broke\./);
    expect(message).not.toMatch(/`cgc |bridge/);
  },
);

test("a cgc that is not on PATH is advised by its path, quoted for a shell", async () => {
  await using box = new Sandbox();
  const executable = join(box.folder("my tools"), "cgc");
  writeFileSync(executable, "", { mode: 0o755 });
  expect(shellCommandOf({ config: { cgc: { executable } }, stateDir: box.agentDir })).toBe(`'${executable}'`);
});
