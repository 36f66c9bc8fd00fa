/** Next.js: the route handlers under `app/`, and the API routes under `pages/api/`. */
import { posix } from "node:path";
import type { Workspace } from "../../../link/workspace.ts";
import type { Framework } from "../../../routes/framework.ts";
import { ANY_METHOD, METHODS } from "../../../routes/model.ts";
import { Router } from "../../../routes/router.ts";
import type { Frame } from "../../../routes/run/frame.ts";
import { exportOf } from "../../../routes/run/members.ts";
import { textsOf } from "../../../routes/run/texts.ts";
import { fieldOf, type Thunk } from "../../../routes/run/values.ts";

const HANDLERS = /^(?:src\/)?app((?:\/[^_/][^/]*)*)\/route\.[jt]sx?$/;
const API_ROUTE = /^(?:src\/)?pages(\/api(?:\/.+?)??)(?:\/index)?(?<!\.d|\.test|\.spec)\.[jt]sx?$/;

export const next: Framework = {
  name: "Next.js",
  packages: /^next(\/|$)/,
  files: /(^|\/)(app\/(.+\/)?route|pages\/api(\/.+)?)\.[jt]sx?$/,
  isPresent: (workspace) => projectsIn(workspace).length > 0,
  survey(modules) {
    for (const module of modules) {
      const root = rootOf(module);
      if (root === undefined) continue;
      const within = posix.relative(root, module.path);
      const [folders, page] = [HANDLERS.exec(within)?.[1], API_ROUTE.exec(within)?.[1]];
      // A group in brackets and a slot only organise the files.
      const path = folders?.replace(/\/(\([^/]*\)|@[^/]*)(?=\/|$)/g, "").replace(/%5F/gi, "_");
      if (path !== undefined) for (const method of METHODS) declare(module, root, method, path, method);
      if (page !== undefined) declare(module, root, ANY_METHOD, page, "default");
    }
  },
};

/** The folders whose manifest depends on Next. */
function projectsIn(workspace: Workspace): string[] {
  return workspace.layout.get("next", "projects", () => {
    const manifests = workspace
      .manifestsNamed("package.json")
      .filter((path) => /"next"\s*:/.test(workspace.read(path)));
    return manifests.map((path) => posix.dirname(path));
  });
}

/** The folder that holds `app` or `pages`. A monorepo may name Next only in the manifest at its top. */
function rootOf({ path, program, unit }: Frame): string | undefined {
  if (!next.files?.test(path)) return undefined;
  const projects = projectsIn(program.workspace).filter((folder) => folder === "." || path.startsWith(`${folder}/`));
  const importsNext = unit.file.facts.imports.some((specifier) => next.packages.test(specifier));
  if (projects.length === 0 && !importsNext) return undefined;
  const outer = projects.toSorted((a, b) => b.length - a.length)[0] ?? ".";
  const between = /^(.*?)(?:^|\/)(?:src\/)?(?:app|pages)\//.exec(posix.relative(outer, path))?.[1];
  return between === undefined ? undefined : posix.join(outer, between);
}

function declare(module: Frame, root: string, method: string, path: string, exported: string): void {
  const handler = exportOf(module, exported);
  if (!handler) return;
  const own = module.unit.file.definitions.find(({ name, owner }) => name === exported && !owner);
  const origin = { frame: module, line: own?.line ?? 1 };
  const router = new Router(next, "app", origin);
  router.prefixes = textsOf(basePathOf(module, root));
  router.add({ origin, methods: [method], paths: [path], handler });
}

function basePathOf({ program }: Frame, root: string): Thunk | undefined {
  const configs = ["js", "mjs", "ts"].map((extension) => program.module(posix.join(root, `next.config.${extension}`)));
  const config = configs.find(Boolean);
  // The export is often wrapped by plugins, and the variable is not.
  const candidates = [exportOf(config, "default"), config?.last("nextConfig"), config?.last("config")];
  return candidates.map((each) => fieldOf(each, "basePath")).find(Boolean);
}
