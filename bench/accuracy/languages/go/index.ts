/** Go, against go/types. It needs `go`. */
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "../../../../specs/linker/facts.ts";
import { cached, run } from "../../../corpora.ts";
import { consult, maxBuffer } from "../../oracles.ts";
import type { Corpus, Truth } from "../../truth.ts";

const TOOLS = "golang.org/x/tools@v0.54.0";
const FILES = /\.go$/;

function moduleSource(name: string, module: string): string {
  return cached(`corpora/${name}`, (scratch) => {
    const { Dir } = JSON.parse(execFileSync("go", ["mod", "download", "-json", module], { cwd: scratch }).toString());
    cpSync(Dir, join(scratch, "source"), { recursive: true });
    run(scratch, "chmod", "-R", "u+w", "source");
    return join(scratch, "source");
  });
}

function truthOf(root: string): Truth {
  const truth: Truth & { compiled?: string[] } = consult(["languages/go/calls.go"], root, (script) => {
    const oracle = cached("tools/go-calls", (scratch) => {
      copyFileSync(script, join(scratch, "calls.go"));
      run(scratch, "go", "mod", "init", "calls");
      run(scratch, "go", "get", TOOLS);
      run(scratch, "go", "build", "-mod=mod");
      return join(scratch, "calls");
    });
    return execFileSync(oracle, [root], { maxBuffer });
  });
  return { ...truth, unread: filesUnder(root).filter((path) => !truth.compiled?.includes(path)) };
}

function goModule(name: string, module: string): Corpus {
  const source = (): string => moduleSource(name, module);
  const target = { recall: 98, precision: 99 };
  return { name, source, files: FILES, oracle: "go/types", calls: () => truthOf(source()), target };
}

export default [goModule("cobra", "github.com/spf13/cobra@v1.10.2"), goModule("bbolt", "go.etcd.io/bbolt@v1.4.3")];
