/** pytest fills a test's parameter from the nearest fixture of its name. */
import { posix } from "node:path";
import { referencedName, type Scope } from "../../link/code.ts";
import { invoke } from "../../link/infer/calls.ts";
import { elementOf } from "../../link/infer/containers.ts";
import { frameOf, union, type Values } from "../../link/infer/values.ts";
import { foldersAround, type Workspace } from "../../link/workspace.ts";

const isFixture = ({ row }: Scope): boolean => row.traits?.includes("fixture") ?? false;

export function fixtureValue(name: string, user: Scope, workspace: Workspace): Values | undefined {
  if (!user.definition?.name.startsWith("test") && !isFixture(user)) return undefined;
  const fixture = nearestFixture(name, user, workspace);
  if (!fixture) return undefined;
  const result = invoke(workspace, { kind: "function", scope: fixture, env: undefined });
  const yields = fixture.names?.has("yield") || /Iterator|Generator/.test(referencedName(fixture.row.returns ?? null));
  return yields ? union(result, (generator) => elementOf(generator, frameOf(workspace, user))) : result;
}

/** Looks for a fixture in the class, then the file, then each `conftest.py` above it. */
function nearestFixture(name: string, user: Scope, workspace: Workspace): Scope | undefined {
  const shared = foldersAround(user.file.path).map((folder) => workspace.files.get(posix.join(folder, "conftest.py")));
  const fixtures = [user.file, ...shared]
    .filter((file) => file && workspace.definers(name).includes(file))
    .flatMap((file) => file?.sharedScopes ?? [])
    .filter((scope) => scope !== user && scope.definition?.name === name && isFixture(scope));
  return fixtures.find(({ parent }) => parent === user.parent) ?? fixtures[0];
}
