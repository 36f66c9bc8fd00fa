/** Finds a workspace's routes by running the sketches of its set-up code against the rules of its frameworks. */

import { compareText } from "../../text.ts";
import { languageOf } from "../languages/index.ts";
import { isTestFile } from "../languages/tests.ts";
import type { SourceFile } from "../link/file.ts";
import { byPlace } from "../link/lines.ts";
import { type LinkJob, paced } from "../link/pace.ts";
import type { Workspace } from "../link/workspace.ts";
import { routesOf, unlistedOf } from "./compose.ts";
import type { Framework, Routing } from "./framework.ts";
import type { Route, RouteList } from "./model.ts";
import { framesOf } from "./run/assume.ts";
import type { RuntimeFrame } from "./run/frame.ts";
import { run } from "./run/invoke.ts";
import { Program } from "./run/program.ts";
import { unrecognisedRoutesIn } from "./unrecognised.ts";
import { isUsed } from "./usage.ts";

export function programFor(workspace: Workspace): Program {
  return new Program(workspace, { routingOf, isTestFile });
}

export function routingOf({ facts }: SourceFile): Routing | undefined {
  return facts.sketch && languageOf(facts)?.routing;
}

export function routeList(job: LinkJob): Promise<RouteList> {
  return job.workspace.answers.getAsync("routes", "", () => findRoutes(job));
}

/** Whether a file may declare routes, which is known without unpacking it. */
export function mayDeclareRoutes(workspace: Workspace, file: SourceFile): boolean {
  const isSpecial = ({ files }: Framework): boolean => files?.test(file.path) ?? false;
  const frameworks = routingOf(file)?.frameworks ?? [];
  if (!file.facts.sketch?.serves) return frameworks.some((each) => isSpecial(each) && isUsed(workspace, each));
  return frameworks.some((each) => isUsed(workspace, each));
}

async function findRoutes(job: LinkJob): Promise<RouteList> {
  const { workspace } = job;
  const program = programFor(workspace);
  const start = (frame: RuntimeFrame): never[] => {
    program.within(frame.path, () => run(frame));
    return [];
  };
  const paths = await paced(job, workspace.files.values(), (file) =>
    mayDeclareRoutes(workspace, file) ? [file.path] : [],
  );
  const modules = await paced(job, paths.sort(), (path) => [program.module(path)].filter((it) => it !== undefined));
  await paced(job, modules, start);

  // What is left is called by a library, by a test runner, or in a way that the run cannot see.
  const waiting = modules.flatMap((module) => module.unit.sketch.map((block) => ({ module, block })));
  await paced(job, waiting, ({ module, block }) => {
    const isLeft = block.serves && !hasRun(module, block);
    return isLeft ? framesOf(module, block).flatMap(start) : [];
  });

  const byLanguage = Map.groupBy(modules, ({ unit }) => unit.routing);
  await paced(job, byLanguage, ([{ frameworks }, own]) => {
    for (const framework of frameworks.filter((each) => isUsed(workspace, each))) {
      const routers = program.routers.filter((router) => router.framework === framework);
      program.within(own[0]?.path ?? "", () => framework.survey?.(own, routers));
    }
    return [];
  });

  const routes = await paced(job, program.routers, (router) =>
    program.within(router.origin.frame.path, () => routesOf(router)),
  );
  const unlisted = await paced(job, program.routers, unlistedOf);
  const byFile = Map.groupBy(routes, ({ declared }) => declared.path);
  const unrecognised = await paced(job, modules, (module) => {
    const lines = new Set(byFile.get(module.path)?.map(({ declared }) => declared.line));
    return program.within(module.path, () => unrecognisedRoutesIn(module, lines));
  });
  return {
    routes: distinct(routes).sort(byPath),
    unfinished: [...program.unfinished],
    unlisted: [...new Map(unlisted.map((part) => [`${part.prefix} ${part.path} ${part.line}`, part])).values()],
    unrecognised,
    sources: program.opened,
  };
}

/** A loop has run with the function around it. */
function hasRun(module: RuntimeFrame, block: RuntimeFrame["block"]): boolean {
  const around = module.unit.sketch[block.parent];
  if (!around) return true;
  return block.kind === "function" ? module.program.called.has(block) : block.kind === "loop" && hasRun(module, around);
}

/** An application that is built twice, as by its tests, has each route once. */
function distinct(routes: Route[]): Route[] {
  const keyOf = ({ name, declared, handler }: Route): string =>
    `${name} ${declared.path} ${declared.line} ${handler?.qualifiedName}`;
  const productLast = routes.toReversed().toSorted((a, b) => Number(b.isInTest) - Number(a.isInTest));
  return [...new Map(productLast.map((route) => [keyOf(route), route])).values()];
}

function byPath(a: Route, b: Route): number {
  return compareText(a.path, b.path) || byPlace(a.declared, b.declared) || compareText(a.method, b.method);
}
