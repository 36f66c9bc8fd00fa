import { describe, test } from "bun:test";
import { available } from "../support/backends.ts";
import { killAndRecover } from "./kills.ts";

describe.each(available("killed writes", "kuzudb", "ladybugdb"))("%s", (backend) => {
  test("A first index is killed", () => killAndRecover(backend, "index"));
  test("A sync is killed", () => killAndRecover(backend, "sync"));
});
