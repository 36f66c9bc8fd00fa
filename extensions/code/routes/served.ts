/** The routes that one piece of code handles. Quick tests rule out most code, so that the routes need not be found. */
import { isTestFile } from "../languages/tests.ts";
import { namesFor } from "../link/aliases.ts";
import type { SourceFile } from "../link/file.ts";
import type { Definition } from "../link/model.ts";
import type { LinkJob } from "../link/pace.ts";
import type { Workspace } from "../link/workspace.ts";
import type { CodeSpan, Route } from "./model.ts";
import { mayDeclareRoutes, routeList, routingOf } from "./table.ts";
import { isUsed } from "./usage.ts";

export async function routesServedBy(job: LinkJob, definition: Definition): Promise<Route[]> {
  if (!mayBeHandler(job.workspace, definition)) return [];
  const { routes } = await routeList(job);
  return job.workspace.answers.get("handlers", "", () => byCode(routes)).get(definition) ?? [];
}

function byCode(routes: Route[]): Map<Definition, Route[]> {
  const served = new Map<Definition, Route[]>();
  for (const route of routes) {
    for (const code of new Set([route.handler, ...route.hooks])) {
      if (code) served.set(code, [...(served.get(code) ?? []), route]);
    }
  }
  return served;
}

/** A handler lies in a file that serves, or it or its class is named in one. */
function mayBeHandler(workspace: Workspace, definition: Definition): boolean {
  const { name, path, owner, kind } = definition;
  const isFunction = kind === "function" || kind === "method";
  const home = workspace.files.get(path);
  if (!home?.facts.sketch || kind === "interface" || kind === "type" || kind === "field") return false;
  if (mayDeclareRoutes(workspace, home)) return true;
  const names = [...namesFor(workspace, definition), ...(owner ? [owner.name] : [])];
  const { using, calling, extending } = workspace;
  // A function that is called may make a handler, but a test that calls the product's is only testing it.
  const mayMakeHandlers = (file: SourceFile): boolean => isTestFile(path) || !isTestFile(file.path);
  const isServing = (each: string): boolean =>
    [...using.filesWith(each), ...extending.filesWith(each), ...calling.filesWith(each).filter(mayMakeHandlers)].some(
      (file) => mayDeclareRoutes(workspace, file),
    );
  const isInherited = owner !== undefined && extending.filesWith(owner.name).length > 0;
  const subtypesMayServe = routingOf(home)?.frameworks.some(
    (framework) => framework.inheritedHandlers?.test(name) && isUsed(workspace, framework),
  );
  if (isInherited && subtypesMayServe) return true;
  // A table of routes may lie in a file of its own, where the handler is a value and is never called.
  const isOnlyPassed = isFunction && using.filesWith(name).length > 0 && calling.filesWith(name).length === 0;
  return names.some(isServing) || isOnlyPassed;
}

/** The routes whose handler has no name and lies on any of some lines. */
export async function routesAround(job: LinkJob, { path, line, endLine }: CodeSpan): Promise<Route[]> {
  const { workspace } = job;
  const file = workspace.files.get(path);
  if (!file || !mayDeclareRoutes(workspace, file)) return [];
  const { routes } = await routeList(job);
  const byFile = workspace.answers.get("inline handlers", "", () => Map.groupBy(routes, ({ inline }) => inline?.path));
  return (byFile.get(path) ?? []).filter(({ inline }) => inline && inline.line <= endLine && line <= inline.endLine);
}
