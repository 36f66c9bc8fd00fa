/** Next.js: the route handlers under `app/`, and the API routes under `pages/api/`. */
import { posix } from "node:path";
import type { Workspace } from "../../../link/workspace.ts";
import type { Framework } from "../../../routes/framework.ts";
import { ANY_METHOD, METHODS } from "../../../routes/model.ts";
import { type RouteOrigin, Router } from "../../../routes/router.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import { callClosure } from "../../../routes/run/invoke.ts";
import { runtimeExportOf } from "../../../routes/run/members.ts";
import { textsOf } from "../../../routes/run/texts.ts";
import { fieldOf, known, type Thunk } from "../../../routes/run/values.ts";

const HANDLERS = /^(?:src\/)?app((?:\/[^_/][^/]*)*)\/route\.[jt]sx?$/;
const API_ROUTE = /^(?:src\/)?pages(\/api(?:\/.+?)??)(?:\/index)?(?<!\.d|\.test|\.spec)\.[jt]sx?$/;
const CONFIGS = ["js", "mjs", "cjs", "ts", "mts"].map((extension) => `next.config.${extension}`);
const MAX_WRAPPERS = 8;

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
      const folders = HANDLERS.exec(within)?.[1];
      const page = API_ROUTE.exec(within)?.[1];
      if (folders !== undefined) declareHandlers(module, root, pathOfFolders(folders));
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
function rootOf({ path, program, unit }: RuntimeFrame): string | undefined {
  if (!next.files?.test(path)) return undefined;
  const projects = projectsIn(program.workspace).filter((folder) => folder === "." || path.startsWith(`${folder}/`));
  const importsNext = unit.file.facts.imports.some((specifier) => next.packages.test(specifier));
  if (projects.length === 0 && !importsNext) return undefined;
  const outer = projects.toSorted((a, b) => b.length - a.length)[0] ?? ".";
  const between = /^(.*?)(?:^|\/)(?:src\/)?(?:app|pages)\//.exec(posix.relative(outer, path))?.[1];
  return between === undefined ? undefined : posix.join(outer, between);
}

/** A `(group)` and a `@slot` only organise the files, and `%5F` stands for an underscore. */
function pathOfFolders(folders: string): string {
  return folders.replace(/\/(\([^/]*\)|@[^/]*)(?=\/|$)/g, "").replace(/%5F/gi, "_");
}

/** A `route.ts` exports a handler under the name of each HTTP method that it takes. */
function declareHandlers(module: RuntimeFrame, root: string, path: string): void {
  for (const method of METHODS) declare(module, root, method, path, method);
  noteUnseenHandlers(module, root, path);
}

function declare(module: RuntimeFrame, root: string, method: string, path: string, exported: string): void {
  const handler = runtimeExportOf(module, exported);
  if (!handler) return;
  const own = module.unit.file.definitions.find(({ name, owner }) => name === exported && !owner);
  const origin = { frame: module, line: own?.line ?? 1 };
  routerAt(origin, root).add({ origin, methods: [method], paths: [path], handler });
}

/** `export * from "library"` may bring a handler for any method. */
function noteUnseenHandlers(module: RuntimeFrame, root: string, path: string): void {
  if (!module.all(".*").some(({ value }) => value?.kind === "foreign")) return;
  const origin = { frame: module, line: 1 };
  routerAt(origin, root).unlisted.push({ origin, prefixes: [path] });
}

function routerAt(origin: RouteOrigin, root: string): Router {
  const router = new Router(next, "app", origin);
  router.prefixes = textsOf(basePathOf(origin.frame, root));
  return router;
}

function basePathOf({ program }: RuntimeFrame, root: string): Thunk | undefined {
  const config = CONFIGS.map((name) => program.module(posix.join(root, name))).find(Boolean);
  // The export cannot always be evaluated, so the variables that usually hold the settings are tried too.
  const candidates = [runtimeExportOf(config, "default"), config?.last("nextConfig"), config?.last("config")];
  const settings = candidates.flatMap((each) => settingsIn(each, MAX_WRAPPERS));
  return settings.map((each) => fieldOf(each, "basePath")).find(Boolean);
}

/** The settings may be wrapped in the calls of plugins, or be the result of a function. */
function settingsIn(given: Thunk | undefined, depth: number): Thunk[] {
  if (!given || depth === 0) return [];
  const { value } = given;
  if (value?.kind === "record") return [given];
  if (value?.kind === "function") return settingsIn(known(callClosure(value, undefined, value.frame)), depth - 1);
  const wrapper = callBehind(given) ?? (value?.kind === "foreign" ? value.call : undefined);
  return wrapper?.args.flatMap((arg) => settingsIn(arg, depth - 1)) ?? [];
}
