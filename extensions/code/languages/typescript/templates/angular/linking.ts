/** What the linker gives a template: the components that name its file, and the workspace's pipes. */
import { posix } from "node:path";
import type { Scope } from "../../../../link/code.ts";
import type { SourceFile } from "../../../../link/file.ts";
import { instanceOf } from "../../../../link/infer/members.ts";
import type { Values } from "../../../../link/infer/values.ts";
import type { Workspace } from "../../../../link/workspace.ts";
import { COMPONENT, PIPE_MARK, PIPES, TEMPLATE_MARK } from "../protocol.ts";

export function injected(name: string, { file }: Scope, workspace: Workspace): Values | undefined {
  if (name !== COMPONENT && name !== PIPES) return undefined;
  const scopes = name === COMPONENT ? componentsOf(file, workspace) : pipesIn(workspace);
  return scopes.length > 0 ? scopes.map(instanceOf) : undefined;
}

function componentsOf(template: SourceFile, workspace: Workspace): Scope[] {
  const byTemplate = workspace.answers.get("components by template", "", () => {
    const named = workspace.calling
      .filesWith("Component")
      .flatMap((file) => (file.facts.templates ?? []).map(([url]) => ({ file, url })));
    return Map.groupBy(named, ({ file, url }) => posix.join(posix.dirname(file.path), url));
  });
  return (byTemplate.get(template.path) ?? []).flatMap(({ file, url }) => scopesMarked(file, TEMPLATE_MARK + url));
}

function pipesIn(workspace: Workspace): Scope[] {
  return workspace.calling.filesWith("Pipe").flatMap((file) => scopesMarked(file, PIPE_MARK));
}

function scopesMarked(file: SourceFile, mark: string): Scope[] {
  return file.sharedScopes.filter(({ names }) => names?.has(mark));
}
