/** The `.csproj` around a file. Each is compiled on its own, so two may have types of the same full name. */
import { posix } from "node:path";
import { words } from "../../../../text.ts";
import type { Binding, Scope } from "../../../link/code.ts";
import type { SourceFile } from "../../../link/file.ts";
import type { Frame } from "../../../link/infer/values.ts";
import { foldersAround, type Workspace } from "../../../link/workspace.ts";
import { hasModifier } from "./modifiers.ts";

export const MANIFESTS = /\.csproj$|^Directory\.Build\.(?:props|targets)$/i;

/**
 * The implicit usings of the web SDK, which has the most. Projects put extensions in these to spare callers a `using`.
 */
const SDK_USINGS = words(`
  System System.Collections.Generic System.IO System.Linq System.Net.Http System.Net.Http.Json System.Threading
  System.Threading.Tasks Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http
  Microsoft.AspNetCore.Routing Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection
  Microsoft.Extensions.Hosting Microsoft.Extensions.Logging
`);

/** The project files, by folder. */
function manifestsIn(workspace: Workspace): Map<string, string[]> {
  return workspace.layout.get("csharp", "manifests", () => {
    const paths = [...workspace.manifests].filter((path) => MANIFESTS.test(posix.basename(path)));
    return Map.groupBy(paths, (path) => posix.dirname(path));
  });
}

/** The folder of the project that a file belongs to, or "" if it lies in none. */
export function projectOf(path: string, workspace: Workspace): string {
  return workspace.layout.get("csharp project", path, () => {
    const isProject = (folder: string): boolean =>
      manifestsIn(workspace)
        .get(folder)
        ?.some((name) => /\.csproj$/i.test(name)) === true;
    return foldersAround(path).find(isProject) ?? "";
  });
}

/** The `Include` values of one kind of MSBuild item, from the `.csproj` and the `Directory.Build.*` files above it. */
function itemsOf(project: string, kind: string, workspace: Workspace): string[] {
  if (project === "") return [];
  const files = foldersAround(`${project}/.`).flatMap((folder) => manifestsIn(workspace).get(folder) ?? []);
  const own = files.filter((path) => posix.dirname(path) === project || !/\.csproj$/i.test(path));
  const xml = own.map((path) => workspace.read(path).replace(/<!--[\s\S]*?-->/g, "")).join("\n");
  const items = xml.matchAll(new RegExp(`<${kind}\\s[^>]*?Include\\s*=\\s*["']([^"']*)`, "g"));
  return [...items].flatMap(([, list = ""]) => list.split(";"));
}

/** The namespaces that `<Using Include="…" />` and the SDK import into each of a project's files. */
export function implicitUsingsOf(project: string, workspace: Workspace): string[] {
  return workspace.layout.get("csharp usings", project, () => [...itemsOf(project, "Using", workspace), ...SDK_USINGS]);
}

/** A project and all that it references, directly or not. */
function projectsSeenBy(project: string, workspace: Workspace): Set<string> {
  return workspace.layout.get("csharp references", project, () => {
    const seen = new Set([project]);
    for (const each of seen) {
      for (const path of itemsOf(each, "ProjectReference", workspace)) {
        const referenced = posix.join(each, path.replaceAll("\\", "/"));
        // A reference in shared settings holds for any folder, so one that leads to no project would never end.
        const folder = posix.dirname(referenced);
        if (projectOf(referenced, workspace) === folder) seen.add(folder);
      }
    }
    return seen;
  });
}

/**
 * The definitions of the file's own project, else of the projects that it references. With neither, any may be meant.
 */
export function visibleAmong<T extends Binding | Scope>(namesakes: T[], from: SourceFile, workspace: Workspace): T[] {
  const pathOf = (each: T): string => each.definition?.path ?? "";
  const isFileLocal = ({ definition }: T): boolean => definition !== undefined && hasModifier(definition, "file");
  const reachable = namesakes.filter((each) => !isFileLocal(each) || pathOf(each) === from.path);
  if (reachable.length < 2) return reachable;
  const project = projectOf(from.path, workspace);
  const choices = [
    reachable.filter(isFileLocal),
    reachable.filter((each) => projectOf(pathOf(each), workspace) === project),
    reachable.filter((each) => projectsSeenBy(project, workspace).has(projectOf(pathOf(each), workspace))),
  ];
  return choices.find(({ length }) => length > 0) ?? reachable;
}

/** An extension yields to one of the same full name in the projects that the call can see. */
export function isWithinReach(extension: Scope, { workspace, scope }: Frame): boolean {
  const { definition, file } = extension;
  const namesakes = workspace.named(definition?.name ?? "", file);
  const seen = projectsSeenBy(projectOf(scope.file.path, workspace), workspace);
  const isSeen = (path: string): boolean => seen.has(projectOf(path, workspace));
  return (
    isSeen(file.path) ||
    !namesakes.some((each) => each.qualifiedName === definition?.qualifiedName && isSeen(each.path))
  );
}
