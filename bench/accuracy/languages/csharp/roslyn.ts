/** The C# compiler as an oracle. The SDK holds Roslyn's own assemblies, so nothing comes from NuGet. */
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cached, run } from "../../../corpora.ts";
import { maxBuffer } from "../../oracles.ts";

const SDK_VERSION = "8.0.408";

const ROSLYN_ASSEMBLIES = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];

function sdkRoot(): string {
  return cached(`tools/dotnet-sdk-${SDK_VERSION}`, (scratch) => {
    const prefix = join(scratch, "environment");
    run(scratch, "micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", `dotnet-sdk=${SDK_VERSION}`);
    return join(prefix, "lib/dotnet");
  });
}

function dotnet(...args: string[]): Buffer {
  // Without this setting, the runtime needs an ICU library.
  const env = { ...process.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
  return execFileSync(join(sdkRoot(), "dotnet"), args, { env, maxBuffer });
}

/** The folder of the standard library's reference assemblies. */
function standardLibrary(): string {
  const pack = join(sdkRoot(), "packs/Microsoft.NETCore.App.Ref");
  const [version = ""] = readdirSync(pack);
  return join(pack, version, "ref/net8.0");
}

/** Compiles a source into a folder, and returns the program. */
function build(source: string, folder: string): string {
  const compiler = join(sdkRoot(), "sdk", SDK_VERSION, "Roslyn/bincore");
  for (const name of ROSLYN_ASSEMBLIES) copyFileSync(join(compiler, name), join(folder, name));
  copyFileSync(join(compiler, "csc.runtimeconfig.json"), join(folder, "Calls.runtimeconfig.json"));
  const references = [standardLibrary(), folder]
    .flatMap((each) => readdirSync(each).map((name) => join(each, name)))
    .filter((path) => path.endsWith(".dll"))
    .map((path) => `-reference:${path}`);
  const program = join(folder, "Calls.dll");
  dotnet(join(compiler, "csc.dll"), `-out:${program}`, ...references, source);
  return program;
}

/** All the files under `root` are compiled as one assembly, with no symbol defined for `#if`. */
export function roslynCalls(script: string, root: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "roslyn-"));
  try {
    return dotnet(build(script, folder), root, standardLibrary());
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
