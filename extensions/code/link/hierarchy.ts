/** Bases and subtypes, and the methods that override each other along them. */
import { posix } from "node:path";
import { namesFor } from "./aliases.ts";
import { referencedName, type Scope } from "./code.ts";
import type { SourceFile } from "./file.ts";
import { basesOf, hasUnseenBase, lineage } from "./infer/bases.ts";
import { evaluate } from "./infer/evaluate.ts";
import { instanceOf, ownMembers, targetsOf } from "./infer/members.ts";
import { partsOf } from "./infer/namespaces.ts";
import { mayOverride } from "./infer/parameters.ts";
import { frameAround, isScoped } from "./infer/values.ts";
import { byPlace } from "./lines.ts";
import type { Definition } from "./model.ts";
import { type LinkJob, paced } from "./pace.ts";
import type { Workspace } from "./workspace.ts";

/** The members of `type X = { … }` belong to `X`. */
function definitionOf(scope: Scope): Definition[] {
  const definition = scope.definition ?? (scope.parent?.row.kind === "alias" ? scope.parent.definition : undefined);
  return definition ? [definition] : [];
}

const isMethod = ({ kind }: Definition): boolean => kind === "method" || kind === "constructor";
const distinct = (definitions: Definition[]): Definition[] => [...new Set(definitions)];

/** From each definition to those that extend or override it. */
type Inheritors = ReadonlyMap<Definition, { inheritor: Definition }[]>;

const inheritorsOf = (inheritors: Inheritors, base: Definition): Definition[] =>
  (inheritors.get(base) ?? []).map(({ inheritor }) => inheritor);

function declaredBases(workspace: Workspace, type: Scope): Definition[] {
  const bases = basesOf(workspace, instanceOf(type)).filter(isScoped);
  return bases.flatMap(({ scope }) => definitionOf(scope));
}

export async function bases(job: LinkJob, type: Definition): Promise<Definition[]> {
  const { workspace } = job;
  const scope = workspace.scopeOf(type);
  if (!scope) return [];
  const declared = declaredBases(workspace, scope);
  const implicit = await structuralPeers(job, type, (own, other) => satisfies(workspace, own, other));
  return distinct([...declared, ...implicit]);
}

export function foreignBases(workspace: Workspace, type: Definition): string[] {
  const scope = workspace.scopeOf(type);
  if (!scope) return [];
  return lineage(workspace, instanceOf(scope)).flatMap((each) => {
    const found = basesOf(workspace, each);
    const written = (each.scope.row.bases ?? []).map(referencedName);
    if (found.length >= written.length && found.every(isScoped)) return [];
    const ours = found.filter(isScoped).map((base) => base.scope.definition?.name);
    const others = written.filter((name) => !ours.includes(name));
    const originalOf = (name: string): string => {
      const [original = name] = each.scope.file.facts.renames.find(([, alias]) => alias === name) ?? [];
      return original;
    };
    return others.length > 0 ? others.map(originalOf) : [""];
  });
}

export async function subtypes(job: LinkJob, type: Definition): Promise<Definition[]> {
  const { workspace } = job;
  const found = [await structuralPeers(job, type, (own, other) => satisfies(workspace, other, own))];
  for (const name of namesFor(workspace, type)) found.push(inheritorsOf(await extendersOf(job, name), type));
  return distinct(found.flat()).sort(byPlace);
}

/** What the files that extend a type of this name inherit. All types of the name share it. */
function extendersOf(job: LinkJob, name: string): Promise<Inheritors> {
  const { workspace } = job;
  return workspace.answers.getAsync("extenders", name, async () => {
    const files = workspace.unpacked.scan(workspace.extending.sorted(name));
    const pairs = await paced(job, files, (file) => inheritanceIn(workspace, file));
    return Map.groupBy(pairs, ({ base }) => base);
  });
}

function inheritanceIn(workspace: Workspace, file: SourceFile): { inheritor: Definition; base: Definition }[] {
  return workspace.answers.get("inheritance", file, () =>
    file.ownScopes
      .filter(({ row }) => row.bases && row.kind !== "object")
      .flatMap((scope) => {
        const types = scope.row.kind === "extension" ? targetsOf(workspace, scope) : [scope];
        const inheritors = types.flatMap(definitionOf);
        return declaredBases(workspace, scope).flatMap((base) => inheritors.map((inheritor) => ({ inheritor, base })));
      }),
  );
}

export function typesHolding(workspace: Workspace, method: Definition): Definition[] {
  return holdersOf(workspace, method).flatMap((type) => type.definition ?? []);
}

/** The types that a method is a member of. */
function holdersOf(workspace: Workspace, method: Definition): Scope[] {
  const scope = isMethod(method) ? workspace.scopeOf(method) : undefined;
  if (!scope?.parent) return [];
  const { kind } = scope.parent.row;
  return kind === "class" || kind === "object" ? [scope.parent] : targetsOf(workspace, scope);
}

function methodsOf(workspace: Workspace, type: Scope, name: string): Definition[] {
  return ownMembers(workspace, type, name, "call").flatMap(({ definition }) => definition ?? []);
}

/** The names of the methods that an interface asks for, embedded interfaces included. */
function requiredMethodNames(workspace: Workspace, type: Scope): string[] {
  const keys = lineage(workspace, instanceOf(type)).flatMap(({ scope }) => [...(scope.names?.keys() ?? [])]);
  return keys.filter((key) => key.startsWith(".")).map((key) => key.slice(1));
}

/** Whether a type has a method of the right name and arity for each one that a structural interface asks for. */
function satisfies(workspace: Workspace, type: Scope, wanted: Scope): boolean {
  const isStructuralInterface = wanted.file.rules.structural && wanted.definition?.kind === "interface";
  if (!isStructuralInterface || type.definition?.kind === "interface") return false;
  const arity = (holder: Scope, name: string): string | undefined => {
    const [method] = lineage(workspace, instanceOf(holder)).flatMap(({ scope }) => methodsOf(workspace, scope, name));
    return method && workspace.scopeOf(method)?.row.arity?.join();
  };
  const names = requiredMethodNames(workspace, wanted);
  return names.length > 0 && names.every((name) => arity(type, name) === arity(wanted, name));
}

/**
 * The types that share a method's name with this one, and `fit`. No other type can implement it, or be implemented by
 * it.
 */
async function structuralPeers(
  job: LinkJob,
  type: Definition,
  fit: (own: Scope, other: Scope) => boolean,
): Promise<Definition[]> {
  const { workspace } = job;
  const file = workspace.files.get(type.path);
  const scope = file?.rules.structural ? file.scopeOf(type) : undefined;
  if (!file || !scope) return [];
  const isInterface = type.kind === "interface";
  const names = new Set([...detachedMethodNames(workspace, type), ...requiredMethodNames(workspace, scope)]);
  const namesakes = [...names].flatMap((name) => workspace.named(name, file));
  const opposite = namesakes.filter(({ owner }) => isInterface !== (owner?.kind === "interface"));
  const peers = await paced(job, opposite, (method) => typesHolding(workspace, method));
  return paced(job, new Set(peers), (peer) => {
    const own = file.scopeOf(type);
    const other = workspace.scopeOf(peer);
    return own && other && fit(own, other) ? [peer] : [];
  });
}

/** The names of the methods that the files of a type's folder declare for it. */
function detachedMethodNames(workspace: Workspace, { name, path }: Definition): string[] {
  const neighbours = workspace.grouped("folder", (file) => posix.dirname(file.path)).get(posix.dirname(path)) ?? [];
  return neighbours
    .flatMap((each) => workspace.files.get(each)?.definitions ?? [])
    .filter((member) => member.qualifiedName === `${name}.${member.name}`)
    .map((member) => member.name);
}

export function overridden(workspace: Workspace, method: Definition): Definition[] {
  if (!isMethod(method)) return [];
  const byRules = workspace.files.get(method.path)?.rules.overridden?.(method, workspace);
  if (byRules) return byRules;
  const { name } = method;
  const own = workspace.scopeOf(method);
  const above = holdersOf(workspace, method).flatMap((holder) => {
    // An object literal implements the type that is expected where it stands.
    const wanted = evaluate(holder.row.expected ?? null, frameAround(workspace, holder)).filter(isScoped);
    const declared = [instanceOf(holder), ...wanted].flatMap((type) => lineage(workspace, type));
    const namesakes = holder.file.rules.structural ? workspace.named(name, holder.file) : [];
    const implicit = namesakes
      .filter(({ owner }) => owner?.kind === "interface")
      .flatMap((other) => holdersOf(workspace, other))
      .filter((other) => satisfies(workspace, holder, other));
    return [...declared.map(({ scope }) => scope), ...implicit].filter(
      (type) => type !== holder || own?.parent !== holder,
    );
  });
  const isAlike = (other: Definition): boolean => {
    const scope = own?.file.rules.overloads ? workspace.scopeOf(other) : undefined;
    return !own || !scope || mayOverride(workspace, own, scope);
  };
  const ownFiles = holdersOf(workspace, method).flatMap((holder) =>
    partsOf(workspace, holder).map(({ file }) => file.path),
  );
  const isSibling = (other: Definition): boolean =>
    other.qualifiedName === method.qualifiedName && (other.path === method.path || ownFiles.includes(other.path));
  const inherited = distinct(above.flatMap((type) => methodsOf(workspace, type, name))).filter(
    (other) => !isSibling(other) && isAlike(other),
  );
  const overriddenAmong = own?.file.rules.overriddenAmong;
  if (!overriddenAmong || inherited.length === 0) return inherited;
  const isOpen = holdersOf(workspace, method).some((holder) => hasUnseenBase(workspace, instanceOf(holder)));
  return overriddenAmong(inherited, method, isOpen);
}

export async function overrides(job: LinkJob, method: Definition): Promise<Definition[]> {
  if (method.kind === "function") return [];
  const { workspace } = job;
  const { name, path } = method;
  const family = workspace.files.get(path)?.rules.family;
  const inheritors = await workspace.answers.getAsync<Inheritors>(`overriders ${family}`, name, async () => {
    const files = workspace.unpacked.scan(workspace.defining.sorted(name, family));
    const pairs = await paced(job, files, (file) =>
      file.definitions
        .filter((each) => each.name === name)
        .flatMap((inheritor) => overridden(workspace, inheritor).map((base) => ({ inheritor, base }))),
    );
    return Map.groupBy(pairs, ({ base }) => base);
  });
  return inheritorsOf(inheritors, method);
}
