/** Ruby, against a trace of each project's own tests. Both projects come with Ruby's source, and need `ruby` 3.1. */
import { spawnSync } from "node:child_process";
import { cpSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../../corpora.ts";
import { debianSource } from "../../debian.ts";
import { consult } from "../../oracles.ts";
import type { Corpus } from "../../truth.ts";

/** These start a server or a pager, install gems, or take many minutes when traced. */
const LEFT_OUT = /_(?:servlet|ri_driver|rubygems_hook|markdown_test)\.rb$/;

/** A library's code and tests, as its own repository has them. */
function sourceOf(name: string): string {
  return cached(`corpora/${name}`, (scratch) => {
    const ruby = debianSource("ruby3.1", "3.1.2-7+deb12u1");
    for (const part of [`lib/${name}`, `lib/${name}.rb`, `test/${name}`]) {
      cpSync(join(ruby, part), join(scratch, part), { recursive: true });
    }
    return join(scratch, ".");
  });
}

/** A test that fails has still made its calls, so the exit status does not count. */
function trace(script: string, root: string): Buffer {
  const output = join(root, "trace.json");
  const tests = globSync("test/*/test_*.rb", { cwd: root }).filter((path) => !LEFT_OUT.test(path));
  const args = ["-W0", "-Ilib", script, output, ...tests.sort()];
  const { error } = spawnSync("ruby", args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (error) throw new Error(`Ruby's oracle needs ruby on PATH: ${error.message}`);
  return readFileSync(output);
}

function rubyCorpus(name: string): Corpus {
  const source = (): string => sourceOf(name);
  return {
    name,
    source,
    files: /\.rb$/,
    oracle: "a trace of its tests",
    calls: () => consult(["languages/ruby/calls.rb"], source(), (script) => trace(script, source())),
  };
}

export default [rubyCorpus("rdoc"), rubyCorpus("reline")];
