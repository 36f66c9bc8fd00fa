/** The C# compiler as an oracle. The SDK holds Roslyn's own assemblies, so nothing comes from NuGet. */
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cached } from "../../../corpora.ts";
import type { Truth } from "../../truth.ts";

export const SDK_VERSION = "8.0.408";

const ROSLYN_ASSEMBLIES = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];

function sdkRoot(): string {
  return cached(`tools/dotnet-sdk-${SDK_VERSION}`, (scratch) => {
    const prefix = join(scratch, "environment");
    const args = ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", `dotnet-sdk=${SDK_VERSION}`];
    execFileSync("micromamba", args, { stdio: ["ignore", "ignore", "inherit"] });
    return join(prefix, "lib/dotnet");
  });
}

function dotnet(...args: string[]): string {
  // Without this setting, the runtime needs an ICU library.
  const env = { ...process.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
  return execFileSync(join(sdkRoot(), "dotnet"), args, { env, encoding: "utf8", maxBuffer: 2 ** 30 });
}

/** The folder of the standard library's reference assemblies. */
function standardLibrary(): string {
  const pack = join(sdkRoot(), "packs/Microsoft.NETCore.App.Ref");
  const [version = ""] = readdirSync(pack);
  return join(pack, version, "ref/net8.0");
}

/** Compiles `Calls.cs` into a folder, and returns the program. */
function build(folder: string): string {
  const compiler = join(sdkRoot(), "sdk", SDK_VERSION, "Roslyn/bincore");
  for (const name of ROSLYN_ASSEMBLIES) copyFileSync(join(compiler, name), join(folder, name));
  copyFileSync(join(compiler, "csc.runtimeconfig.json"), join(folder, "Calls.runtimeconfig.json"));
  const references = [standardLibrary(), folder]
    .flatMap((each) => readdirSync(each).map((name) => join(each, name)))
    .filter((path) => path.endsWith(".dll"))
    .map((path) => `-reference:${path}`);
  const program = join(folder, "Calls.dll");
  dotnet(join(compiler, "csc.dll"), `-out:${program}`, ...references, join(import.meta.dirname, "Calls.cs"));
  return program;
}

/** All the files under `root` are compiled as one assembly, with these symbols defined. */
export function roslynCalls(root: string, symbols: string[] = []): Truth {
  const folder = mkdtempSync(join(tmpdir(), "roslyn-"));
  try {
    return JSON.parse(dotnet(build(folder), root, standardLibrary(), ...symbols));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
