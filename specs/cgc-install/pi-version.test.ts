import { expect, test } from "bun:test";
import { OLDEST_PI, upgradeNotice } from "../../extensions/pi-version.ts";

test("An older Pi gets one line", () => {
  expect(upgradeNotice("0.78.0")).toBe(
    "Run `pi update` to use pi-cgc: it needs Pi 1.1.0 or later, and this is 0.78.0.",
  );
  const versions = ["0.99.2", "1.0.10", OLDEST_PI, "1.10.0", "2.0.0-beta.1", "10.0.0"];
  expect(versions.filter(upgradeNotice)).toEqual(["0.99.2", "1.0.10"]);
});
