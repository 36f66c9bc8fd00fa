/** `go test`, which runs whole packages. */
import { posix } from "node:path";
import type { TestConventions } from "../language.ts";

function packageOf(file: string): string {
  const folder = posix.dirname(file);
  return folder === "." ? folder : `./${folder}`;
}

export const tests: TestConventions = {
  sources: /\.go$/,
  // A package's tests are compiled with it.
  loadedBy: () => "folder",
  runner: { markers: ["go.mod"], command: (files) => ["go", "test", ...new Set(files.map(packageOf))] },
};
