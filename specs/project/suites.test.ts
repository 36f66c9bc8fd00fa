import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { NODE, PROJECT } from "../support/sandbox.ts";

test("a mistyped path to tests fails, and does not run a whole suite instead", () => {
  const args = ["scripts/test.ts", "slow", "specs/no-such-folder"];
  const { status, stderr } = spawnSync(NODE, args, { cwd: PROJECT, encoding: "utf8", timeout: 60_000 });
  expect(stderr).toContain("did not match any test files");
  expect(status).toBe(1);
});
