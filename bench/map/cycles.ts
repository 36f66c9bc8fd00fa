/** The imports that lie on cycles at load time, against dependency-cruiser and against Python's own parser. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { CycleDetails } from "../../extensions/graph/map/cycles/cycles.ts";
import { PYTHON, Sandbox } from "../../specs/support/sandbox.ts";
import { npmTool } from "../corpora.ts";
import { askWhole, openPi } from "../graph/workbench.ts";
import type { Figure } from "../suite.ts";

/** The files that each file imports when it is loaded. */
type Imports = Record<string, string[]>;

const output = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });

/** It compiles each file first, so the imports that only types need are gone. */
function byCruiser(repo: string): Imports {
  const cruiser = join(npmTool("dependency-cruiser@17", "typescript@5.9"), ".bin/depcruise");
  const options = ["--no-config", "--ts-config", "tsconfig.json", "--exclude", "node_modules", "-T", "json"];
  const { modules } = JSON.parse(output(repo, cruiser, ...options, ".")) as {
    modules: { source: string; dependencies: { resolved: string; dynamic: boolean }[] }[];
  };
  return Object.fromEntries(
    modules.map(({ source, dependencies }) => [source, dependencies.flatMap((it) => (it.dynamic ? [] : it.resolved))]),
  );
}

function byPython(repo: string): Imports {
  return JSON.parse(output(repo, PYTHON, "-W", "ignore", join(import.meta.dirname, "python_imports.py"), "."));
}

/** Each file that reaches itself, with the size of its tangle. */
function tangledIn(imports: Imports): Set<string> {
  const reached = new Map<string, Set<string>>();
  for (const [file, direct] of Object.entries(imports)) {
    const all = new Set(direct);
    for (const each of all) for (const next of imports[each] ?? []) all.add(next);
    if (all.has(file)) reached.set(file, all);
  }
  const sizeOf = (file: string, all: Set<string>): number => [...all].filter((it) => reached.get(it)?.has(file)).length;
  return new Set([...reached].map(([file, all]) => `${file} in ${sizeOf(file, all)}`));
}

export async function* cycles(repo: string): AsyncIterable<Figure> {
  const isTypeScript = existsSync(join(repo, "tsconfig.json"));
  const imports = isTypeScript ? byCruiser(repo) : byPython(repo);
  const truth = tangledIn(imports);
  const box = new Sandbox();
  try {
    const { details } = await askWhole(await openPi(box, repo), "graph_map", { show: ["cycles"] });
    const { tangles = [] } =
      (details as { cycles: CycleDetails }).cycles.groups.find((it) => it.kind === "eager") ?? {};
    const ours = new Set(
      tangles.flatMap((all) => all.filter((it) => it in imports).map((it) => `${it} in ${all.length}`)),
    );
    const all = [...new Set([...truth, ...ours])];
    const differing = all.filter((each) => truth.has(each) !== ours.has(each));
    yield {
      name: `${basename(repo)}: files in the same tangle as by ${isTypeScript ? "dependency-cruiser" : "ast"}`,
      value: all.length > 0 ? 100 * (1 - differing.length / all.length) : 100,
      unit: "%",
      atLeast: 99,
      basis: `${ours.size} against ${truth.size}. ${differing.slice(0, 6).join(", ")}`,
    };
  } finally {
    await box.close();
  }
}
