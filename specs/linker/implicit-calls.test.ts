import { expect, test } from "bun:test";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";

test("a method that the language calls is not said to have no callers", async () => {
  await using box = ownSandbox();
  const repo = box.repo("project", {
    "lib.rs": `struct Id;
impl From<u8> for Id { fn from(_: u8) -> Id { Id } }
fn idle() -> Id { 1u8.into() }`,
  });
  const { symbol } = toolsIn(box, repo);
  expect(await symbol("Id.from")).toContain("No linked callers. The language can call it without naming it.");
  expect(await symbol("idle")).toContain("No callers in");
});
