/** The tracked source that cgc's file rules keep out of its database. The graph tools read it all the same. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../sync/project.ts";
import { gitTopLevel } from "../workspace/git.ts";
import { Pace } from "../workspace/pace.ts";
import { pathWithin } from "../workspace/paths.ts";
import { type FileRules, isSource } from "../workspace/rules.ts";
import { Checkout } from "../workspace/visible/checkout.ts";

/** Paths count from the project's root. Undefined outside a repository. Throws if git cannot list its files. */
export async function unindexedSource(project: Project, signal: AbortSignal): Promise<string[] | undefined> {
  const top = gitTopLevel(project.root);
  if (!top) return undefined;
  const pace = new Pace(signal);
  const { tracked } = await new Checkout(project.host.runner, top, "").read(pace, signal);
  if (tracked.problem) throw new Error(tracked.problem);
  const [discovery, rules] = [await project.discovery(), await project.rules()];
  const found: string[] = [];
  for (const fromTop of tracked.files) {
    if (pace.due()) await pace.rest();
    const file = join(top, fromTop);
    const path = pathWithin(project.root, file);
    if (path && isSource(discovery, path) && !isKeptByRules(rules, path) && existsSync(file)) found.push(path);
  }
  return found;
}

function isKeptByRules(rules: FileRules, path: string): boolean {
  const names = path.split("/");
  const name = names.pop() ?? "";
  const isReached = names.every((folder, at) => rules.entersFolder(names.slice(0, at + 1).join("/"), folder));
  return isReached && rules.keepsFile(path, name);
}
