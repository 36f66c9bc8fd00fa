/** The plugins that `@fastify/autoload` finds in a folder, and the prefix that it gives each. */
import { posix } from "node:path";
import { joinPaths } from "../../../routes/paths.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { runtimeExportOf } from "../../../routes/run/members.ts";
import { HOLE, textsOf } from "../../../routes/run/texts.ts";
import { fieldOf, type RuntimeValue } from "../../../routes/run/values.ts";

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/;
const INDEX = /(^|\/)index\.[cm]?[jt]s$/;
const HOOKS = /(^|\/)[_.]?auto_?hooks\.[^/]+$/i;

export function autoloaded(call: RuntimeCall): { plugin: RuntimeValue; prefixes: string[] }[] {
  const { program, path: from } = call.frame;
  const options = call.arg(1);
  const [dir = HOLE] = textsOf(fieldOf(options, "dir"));
  // In `join(__dirname, "routes")`, the unknown start of the path is taken to be this file's folder.
  const relative = dir.slice(dir.lastIndexOf(HOLE) + 1);
  if (!relative) return [];
  const root = posix.join(posix.dirname(from), relative).replace(/\/$/, "");
  const scripts = [...program.workspace.files.keys()].filter(
    (path) => path.startsWith(`${root}/`) && SCRIPT.test(path),
  );
  const indexed = new Set(scripts.filter((path) => INDEX.test(path)).map((path) => posix.dirname(path)));
  // A folder that has an index file loads only that.
  const isLoaded = (path: string): boolean => INDEX.test(path) || !indexed.has(posix.dirname(path));
  const loaded = scripts.filter((path) => !HOOKS.test(path) && isLoaded(path));
  const [base = ""] = textsOf(fieldOf(fieldOf(options, "options"), "prefix"));
  const usesFolders = textsOf(fieldOf(options, "dirNameRoutePrefix")).join() !== "false";

  return loaded.sort().map((path) => {
    const module = program.module(path);
    const folders = usesFolders ? posix.dirname(path).slice(root.length) : "";
    const spelled = fieldOf(options, "routeParams") ? folders.replace(/\/_/g, "/:") : folders;
    const override = runtimeExportOf(module, "prefixOverride");
    const own = runtimeExportOf(module, "autoPrefix");
    const prefixes = override
      ? textsOf(override)
      : textsOf(own).map((prefix) => joinPaths(joinPaths(base, spelled), prefix));
    return { plugin: runtimeExportOf(module, "default")?.value, prefixes };
  });
}
