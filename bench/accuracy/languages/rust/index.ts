/** Rust, against rust-analyzer. It needs `cargo`, and Debian's `apt-get` for the analyzer, which is unpacked and not installed. */
import { execFileSync } from "node:child_process";
import { cpSync, globSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { cached, run } from "../../../corpora.ts";
import { consult } from "../../oracles.ts";
import type { Corpus } from "../../truth.ts";
import { truthOfIndex } from "./lsif.ts";

const PACKAGES = ["rust-web-analyzer", "rust-web-src", "libstd-rust-web-1.96", "libllvm22", "libz3-4"];

function analyzer(): string {
  return cached("tools/rust-analyzer", (scratch) => {
    run(scratch, "apt-get", "-qq", "download", ...PACKAGES);
    for (const archive of readdirSync(scratch)) run(scratch, "dpkg", "-x", archive, "unpacked");
    return join(scratch, "unpacked");
  });
}

function crateSource(name: string, version: string): string {
  return cached(`corpora/${name}`, (scratch) => {
    const manifest = [
      "[package]",
      'name = "fetch"',
      "[lib]",
      'path = "lib.rs"',
      "[dependencies]",
      `${name} = "=${version}"`,
    ];
    writeFileSync(join(scratch, "Cargo.toml"), manifest.join("\n"));
    run(scratch, "cargo", "vendor", "--quiet", "--respect-source-config", "vendor");
    return join(scratch, "vendor", name);
  });
}

/** In a copy, since Cargo writes beside the source. */
function ask(source: string): string {
  const tools = analyzer();
  const env = {
    ...process.env,
    LD_LIBRARY_PATH: globSync(join(tools, "usr/lib/*/libLLVM*")).map(dirname).join(":"),
    RUST_SRC_PATH: globSync(join(tools, "usr/src/*/library"))[0],
  };
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "pi-cgc-rust-")));
  try {
    const root = join(scratch, basename(source));
    cpSync(source, root, { recursive: true });
    const options = {
      env: { ...env, CARGO_TARGET_DIR: join(scratch, "target") },
      maxBuffer: 1 << 29,
      stdio: "pipe",
    } as const;
    const args = ["lsif", "--exclude-vendored-libraries", root];
    const index = execFileSync(join(tools, "usr/bin/rust-analyzer"), args, options).toString();
    return JSON.stringify(truthOfIndex(index, root));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function crate(name: string, version: string): Corpus {
  const source = (): string => crateSource(name, version);
  const calls: Corpus["calls"] = () => consult(["languages/rust/lsif.ts"], source(), () => ask(source()));
  return { name, source, files: /\.rs$/, oracle: "rust-analyzer", calls, target: { recall: 92, precision: 98 } };
}

export default [
  crate("serde_json", "1.0.157"),
  crate("globset", "0.4.22"),
  crate("regex-syntax", "0.8.12"),
  crate("ignore", "0.4.23"),
  crate("clap_builder", "4.5.40"),
  crate("bytes", "1.10.1"),
];
