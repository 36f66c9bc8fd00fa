/** Bases and subtypes, and the methods that override each other along them. */
import { namesFor } from "./aliases.ts";
import type { Scope } from "./file.ts";
import { evaluate } from "./infer/evaluate.ts";
import { basesOf, instanceOf, lineage, ownMembers, targetsOf } from "./infer/members.ts";
import { frameAround, isScoped } from "./infer/values.ts";
import type { Definition } from "./model.ts";
import { paced } from "./pace.ts";
import { byPlace, type Workspace } from "./workspace.ts";

/** The members of `type X = { … }` belong to `X`. */
function definitionOf(scope: Scope): Definition[] {
  const definition = scope.definition ?? (scope.parent?.row.kind === "alias" ? scope.parent.definition : undefined);
  return definition ? [definition] : [];
}

const distinct = (definitions: Definition[]): Definition[] => [...new Set(definitions)];

export async function bases(workspace: Workspace, type: Definition): Promise<Definition[]> {
  const scope = workspace.scopeOf(type);
  if (!scope) return [];
  const declared = basesOf(workspace, instanceOf(workspace, scope)).filter(isScoped);
  const implicit = await paced(await structuralPeers(workspace, scope), (other) =>
    satisfies(workspace, scope, other) ? [other] : [],
  );
  return distinct([...declared.map((base) => base.scope), ...implicit].flatMap(definitionOf));
}

export async function subtypes(workspace: Workspace, type: Definition): Promise<Definition[]> {
  const scope = workspace.scopeOf(type);
  const declared = await paced(workspace.mentioning("extended", namesFor(workspace, type)), (file) =>
    file.scopes
      .filter((each) => each.row.bases && each.row.kind !== "object")
      .filter((each) =>
        basesOf(workspace, instanceOf(workspace, each)).some(
          (base) => isScoped(base) && definitionOf(base.scope)[0] === type,
        ),
      )
      .flatMap((each) => (each.row.kind === "extension" ? targetsOf(workspace, each) : each)),
  );
  const implicit = scope
    ? await paced(await structuralPeers(workspace, scope), (other) =>
        satisfies(workspace, other, scope) ? [other] : [],
      )
    : [];
  return distinct([...declared, ...implicit].flatMap(definitionOf)).sort(byPlace);
}

/** The types that a method is a member of. */
export function holdersOf(workspace: Workspace, method: Definition): Scope[] {
  const scope = workspace.scopeOf(method);
  if (!scope?.parent || (method.kind !== "method" && method.kind !== "constructor")) return [];
  const { kind } = scope.parent.row;
  return kind === "class" || kind === "object" ? [scope.parent] : targetsOf(workspace, scope);
}

function methodsOf(workspace: Workspace, type: Scope, name: string): Definition[] {
  return ownMembers(workspace, type, name, "call").flatMap(({ definition }) => definition ?? []);
}

/** The names of the methods that an interface asks for, embedded interfaces included. */
function required(workspace: Workspace, type: Scope): string[] {
  const keys = lineage(workspace, instanceOf(workspace, type)).flatMap(({ scope }) => [...(scope.names?.keys() ?? [])]);
  return keys.filter((key) => key.startsWith(".")).map((key) => key.slice(1));
}

/** Whether a type has a method of the right name and arity for each one that a Go interface asks for. */
function satisfies(workspace: Workspace, type: Scope, wanted: Scope): boolean {
  if (!wanted.file.rules.structural || wanted.definition?.kind !== "interface" || type.definition?.kind === "interface")
    return false;
  const arity = (holder: Scope, name: string): string | undefined => {
    const [method] = lineage(workspace, instanceOf(workspace, holder)).flatMap(({ scope }) =>
      methodsOf(workspace, scope, name),
    );
    return method && workspace.scopeOf(method)?.row.arity?.join();
  };
  const names = required(workspace, wanted);
  return names.length > 0 && names.every((name) => arity(type, name) === arity(wanted, name));
}

/** The types that share a method's name with this one, which are all that it could implement or be implemented by. */
async function structuralPeers(workspace: Workspace, type: Scope): Promise<Set<Scope>> {
  if (!type.file.rules.structural) return new Set();
  const folder = type.file.path.slice(0, type.file.path.lastIndexOf("/") + 1);
  const own = [...workspace.files.values()]
    .filter(({ path }) => path.startsWith(folder))
    .flatMap(({ facts }) => facts.definitions.filter((row) => row[8] === type.definition?.name).map(([name]) => name));
  const namesakes = [...own, ...required(workspace, type)].flatMap((name) => workspace.named(name, type.file));
  const isInterface = type.definition?.kind === "interface";
  const peers = namesakes.filter(({ owner }) => isInterface !== (owner?.kind === "interface"));
  return new Set(await paced(peers, (method) => holdersOf(workspace, method)));
}

export function overridden(workspace: Workspace, method: Definition): Definition[] {
  const { name } = method;
  const own = workspace.scopeOf(method);
  const above = holdersOf(workspace, method).flatMap((holder) => {
    // An object literal implements the type that is expected where it stands.
    const wanted = evaluate(holder.row.expected ?? null, frameAround(workspace, holder)).filter(isScoped);
    const declared = [instanceOf(workspace, holder), ...wanted].flatMap((type) => lineage(workspace, type));
    const namesakes = holder.file.rules.structural ? workspace.named(name, holder.file) : [];
    const implicit = namesakes
      .filter(({ owner }) => owner?.kind === "interface")
      .flatMap((other) => holdersOf(workspace, other))
      .filter((other) => satisfies(workspace, holder, other));
    return [...declared.map(({ scope }) => scope), ...implicit].filter(
      (type) => type !== holder || own?.parent !== holder,
    );
  });
  const isAlike = (other: Definition): boolean =>
    !own?.file.rules.overloads || workspace.scopeOf(other)?.row.arity?.join() === own.row.arity?.join();
  const isSibling = (other: Definition): boolean =>
    other === method || (other.qualifiedName === method.qualifiedName && other.path === method.path);
  return distinct(above.flatMap((type) => methodsOf(workspace, type, name))).filter(
    (other) => !isSibling(other) && isAlike(other),
  );
}

export function overrides(workspace: Workspace, method: Definition): Promise<Definition[]> {
  const namesakes = method.kind === "function" ? [] : workspace.named(method.name, workspace.files.get(method.path));
  return paced(namesakes, (other) => (overridden(workspace, other).includes(method) ? [other] : []));
}
