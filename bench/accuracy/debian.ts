/** Upstream sources, from the Debian archive that this machine is set up for. It needs no root and no `deb-src` line. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../corpora.ts";

const output = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** Makes apt keep its lists of source packages in this folder. */
function optionsFor(folder: string): string[] {
  const settings = {
    "Dir::Etc::SourceList": join(folder, "sources.list"),
    "Dir::Etc::SourceParts": "-",
    "Dir::State::Lists": join(folder, "lists"),
    "Dir::Cache": folder,
  };
  return Object.entries(settings).flatMap(([key, value]) => ["-o", `${key}=${value}`]);
}

function sourceLists(): string {
  return cached("tools/debian-sources", (scratch) => {
    const format = "deb-src $(REPO_URI) $(RELEASE) main";
    const lines = output(scratch, "apt-get", "indextargets", "--format", format, "Origin: Debian").split("\n");
    writeFileSync(join(scratch, "sources.list"), [...new Set(lines)].join("\n"));
    mkdirSync(join(scratch, "lists/partial"), { recursive: true });
    output(scratch, "apt-get", ...optionsFor(scratch), "update");
    return join(scratch, ".");
  });
}

/** The unpacked `.orig` archive of a source package, without Debian's patches. */
export function debianSource(name: string, version: string): string {
  return cached(`corpora/${name}`, (scratch) => {
    output(
      scratch,
      "apt-get",
      ...optionsFor(sourceLists()),
      "source",
      "--download-only",
      "--tar-only",
      `${name}=${version}`,
    );
    const archive = readdirSync(scratch).find((file) => /\.orig\.tar\.\w+$/.test(file)) ?? "";
    mkdirSync(join(scratch, "unpacked"));
    output(scratch, "tar", "xf", archive, "--no-same-owner", "--strip-components=1", "-C", "unpacked");
    return join(scratch, "unpacked");
  });
}
