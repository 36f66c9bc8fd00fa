/** The components that a build step imports for the templates that use them. */
import { posix } from "node:path";
import type { SourceFile } from "../../../../link/file.ts";
import { moduleMember, resolveImport } from "../../../../link/infer/names.ts";
import type { Meaning } from "../../../../link/infer/values.ts";
import type { Lookup, Resolution } from "../../../../link/rules.ts";
import type { Workspace } from "../../../../link/workspace.ts";
import { isDependency } from "../../manifests.ts";
import { BY_TAG } from "../protocol.ts";
import { pascalCase } from "./names.ts";

const AUTO_IMPORTERS = ["nuxt", "unplugin-vue-components"];
const COMPONENT_PATH = /^(|.*?\/)components\/(.+?)(?:\/index)?(?:\.client|\.server|\.global)?\.vue$/;

/** Resolves a tag that nothing in its file imports or declares. */
export function lookUp({ name, use, scope, frame, usual }: Lookup): readonly Meaning[] | undefined {
  const { file } = scope;
  if (scope.parent || usual.length > 0 || file.facts.language !== "vue" || use !== "call") return undefined;
  const module = resolveImport(frame.workspace, file, BY_TAG + name);
  return typeof module === "object" ? moduleMember(frame.workspace, module, "default", use) : undefined;
}

/** The one file of that name in a `components` folder of the same application. */
export function autoImported(name: string, from: SourceFile, workspace: Workspace): Resolution {
  if (!AUTO_IMPORTERS.some((tool) => isDependency(tool, from.path, workspace))) return undefined;
  const byName = workspace.layout.get("components", "", () =>
    Map.groupBy([...workspace.files.keys()].flatMap(componentsAt), (component) => component.name),
  );
  const namesakes = byName.get(name) ?? byName.get(name.replace(/^Lazy/, "")) ?? [];
  const paths = namesakes.filter(({ root }) => from.path.startsWith(root)).map(({ path }) => path);
  return paths.length === 1 ? { paths } : undefined;
}

/**
 * The names of the component in a file. Nuxt puts the folders before the file's name, unless it starts with them:
 * `base/Button.vue` and `base/BaseButton.vue` are both `BaseButton`.
 */
function componentsAt(path: string): { name: string; root: string; path: string }[] {
  const [, root = "", rest] = COMPONENT_PATH.exec(path) ?? [];
  if (!rest) return [];
  const own = pascalCase(posix.basename(rest));
  const folders = rest.split("/").slice(0, -1).map(pascalCase);
  const repeated = folders.findIndex((_folder, index) => own.startsWith(folders.slice(index).join("")));
  const prefix = folders.slice(0, repeated < 0 ? undefined : repeated).join("");
  return [...new Set([own, prefix + own])].map((name) => ({ name, root, path }));
}
