import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { diagnose } from "../../extensions/lifecycle/doctor.ts";
import { Gate } from "../../extensions/lifecycle/gate.ts";
import { CGC, writeFiles } from "../support/sandbox.ts";
import { callsIn, ownSandbox, toolsIn } from "./tools.ts";

test("Doctor lists the tracked source that the database lacks", async () => {
  await using box = ownSandbox();
  const tracked = callsIn(
    "web/a.py",
    "web/build/a.py",
    "web/src/Out/b.py",
    "web/old.py",
    "web/obj/gone.py",
    "api/out/a.py",
  );
  const repo = box.repo("kiln", { ...tracked, ".cgcignore": "old.py\n", "web/build/notes.md": "" });
  writeFiles(repo, callsIn("web/build/untracked.py"));
  rmSync(join(repo, "web/obj/gone.py"));
  const { session } = toolsIn(box, join(repo, "web"), { CGC_EXECUTABLE: CGC });
  const report = await diagnose(session, new Gate(session));
  expect(report).toMatch(
    /^! files: .* 3 tracked source files .*\n {4}build\/a.py\n {4}old.py\n {4}src\/Out\/b.py\n✓ graph tools/m,
  );
});
