/** A module of a Maven or a Gradle build, and the `main` at which the JVM starts. */
import { posix } from "node:path";
import type { PackageManifest, Packaging, ParsedFile } from "../../packages/model.ts";
import type { Sources } from "../../packages/sources.ts";

/** The elements of a POM that name other artifacts than its own. */
const OTHER_ARTIFACTS = /<!--[\s\S]*?-->|<(parent|dependencies|build|profiles|reporting)>[\s\S]*?<\/\1>/g;

function packageOf(manifest: string, sources: Sources): PackageManifest {
  const folder = posix.dirname(manifest);
  if (manifest.endsWith(".xml")) {
    const own = sources.read(manifest).replace(OTHER_ARTIFACTS, "");
    return { name: /<artifactId>\s*([^<\s]+)/.exec(own)?.[1], entryPoints: [] };
  }
  const settings = sources.read(folder, "settings.gradle") + sources.read(folder, "settings.gradle.kts");
  const rootName = /^\s*rootProject\.name\s*=\s*["']([^"']+)/m.exec(settings)?.[1];
  return { name: rootName ?? (folder === "." ? undefined : posix.basename(folder)), entryPoints: [] };
}

const namespaceOf = ({ facts }: ParsedFile): string | undefined => facts.package ?? facts.namespaces?.at(-1);

export const packaging: Packaging = {
  manifests: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
  packageOf,
  isMain: ({ name, kind, signature }) =>
    name === "main" && (kind === "function" || /\bvoid main\b|@JvmStatic/.test(signature)),
  namespaceOf,
  cycles: { meaning: "between packages, by import and by name", countsUses: true, unitOf: namespaceOf },
};
