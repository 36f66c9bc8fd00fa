/** Whether a definition may be used through its place among types. This links, so it is asked last. */
import { type Definition, type Graph, isField } from "../../../code/link/model.ts";
import { sourceOf } from "../../../code/usage/helpers.ts";
import { isType } from "../../kinds.ts";
import type { View } from "../../live/view.ts";
import { counterOf } from "../../live/word-search.ts";
import { isPartOf } from "./own-text.ts";
import type { JudgedFile } from "./source.ts";
import type { UsageSurvey } from "./survey.ts";

/** A type that has this share of another's methods may be meant to stand in for it. */
const MIN_SHARED_METHODS = 0.6;
const NAMESPACED = /\w+(?:::\w+)+/g;

export async function isUsedThroughType(
  survey: UsageSurvey,
  definition: Definition,
  file: JudgedFile,
): Promise<boolean> {
  if (isType(definition)) return isFoundByBase(survey, definition, file);
  const { graph } = survey.view;
  const { owner, kind } = definition;
  const type = owner && isType(owner) ? owner : undefined;
  if (kind === "method" && (await isOverriding(graph, definition, file))) return true;
  if (kind === "method" && isForeignProtocol(graph, definition, file)) return true;
  if (!type) return false;
  if (isField(definition) && file.usage.inheritance?.isDuckTyped) {
    // A base may read a constant of its subtypes as a setting.
    if ((await hasUnknownBase(graph, type, file)) || (await hasNamesakeAbove(graph, definition, [type]))) return true;
  }
  if (isInvoked(survey, definition, type, file) || (await isDispatched(survey, type))) return true;
  return isHeldByFramework(survey, definition, type, file);
}

/** Whether a file that names its type also calls methods by a name that it is given. */
function isInvoked({ invokers }: UsageSurvey, member: Definition, type: Definition, file: JudgedFile): boolean {
  return member.kind === "method" && !file.usage.isPrivate(member, file) && isNamedIn(invokers, type);
}

/** Whether the type, or one that it extends, calls its own methods by a name that it is given. */
async function isDispatched({ view, files }: UsageSurvey, type: Definition): Promise<boolean> {
  const lineage = await closureOf([type], view.graph.bases);
  return [...lineage].some((each) => {
    const file = files.get(each.path);
    return file?.usage.reflection?.dispatch?.test(sourceOf(each, file)) ?? false;
  });
}

function isNamedIn(files: JudgedFile[], { name }: Definition): boolean {
  return files.some(({ text }) => text.includes(name) && counterOf(name)(text) > 0);
}

/** Whether a use that is linked to `target` may reach `definition` when the program runs. */
export function mayStandFor({ graph }: View, definition: Definition, target: Definition, file: JudgedFile): boolean {
  if (definition.kind !== "method") {
    // Either of two globals of one name may be the one that is loaded.
    const isGlobal = !file.isModule && !file.usage.isPrivate(definition, file) && file.usage.hasGlobalNames === true;
    return isGlobal && target.qualifiedName === definition.qualifiedName;
  }
  if (!target.owner || !file.usage.inheritance?.isDuckTyped) return false;
  if (target.owner.kind === "interface" || target.owner.kind === "type") return true;
  const wanted = graph.inFile(target.path).filter(({ owner, kind }) => owner === target.owner && kind === "method");
  const offered = new Set(file.definitions.filter(({ owner }) => owner === definition.owner).map(({ name }) => name));
  const visible = wanted.filter((method) => method === target || !file.usage.isPrivate(method, file));
  // One name in common is chance, unless the other type has a base that may make it a protocol.
  if (visible.length === 1) return graph.foreignBases(target.owner).length > 0;
  return visible.filter(({ name }) => offered.has(name)).length >= visible.length * MIN_SHARED_METHODS;
}

/** Where several types have a method that nothing here ever calls, something else probably does. */
function isForeignProtocol(graph: Graph, method: Definition, file: JudgedFile): boolean {
  if (!file.usage.inheritance?.isDuckTyped || file.usage.isPrivate(method, file)) return false;
  const isAlike = ({ kind, path, qualifiedName }: Definition): boolean =>
    kind === "method" && (path !== method.path || qualifiedName !== method.qualifiedName);
  return graph.countUsers(method.name) === 0 && graph.named(method.name).some(isAlike);
}

/** Whether a method overrides another, is overridden, or may override a method that we cannot see. */
async function isOverriding(graph: Graph, method: Definition, file: JudgedFile): Promise<boolean> {
  if ((await graph.overridden(method)).length > 0 || (await graph.overrides(method)).length > 0) return true;
  const { owner, name } = method;
  const { inheritance } = file.usage;
  if (!owner || !inheritance?.mayOverride(method)) return false;

  // A mixin overrides the other bases of the types that take it in.
  const subtypes = inheritance.isDuckTyped ? await closureOf([owner], graph.subtypes) : new Set([owner]);
  const foreign = (await Promise.all([...subtypes].map((type) => foreignBasesOf(graph, type)))).flat();
  if (foreign.some((base) => hooksOf(base, file)?.test(name) ?? true)) return true;
  return hasNamesakeAbove(graph, method, subtypes);
}

async function hasNamesakeAbove(
  graph: Graph,
  { name, owner }: Definition,
  types: Iterable<Definition>,
): Promise<boolean> {
  const related = await closureOf(types, graph.bases);
  return graph.named(name).some((other) => other.owner && other.owner !== owner && related.has(other.owner));
}

async function isFoundByBase(
  { view: { graph }, subtypeListers }: UsageSurvey,
  type: Definition,
  file: JudgedFile,
): Promise<boolean> {
  if (file.usage.inheritance?.basesRegister && (await hasUnknownBase(graph, type, file))) return true;
  const ancestors = await closureOf(await graph.bases(type), graph.bases);
  return [...ancestors].some((ancestor) => isNamedIn(subtypeListers, ancestor));
}

/** A class that only a setting or a test names is made by a framework. Without a base, nothing shows what that calls. */
async function isHeldByFramework(
  { view, files }: UsageSurvey,
  member: Definition,
  type: Definition,
  file: JudgedFile,
): Promise<boolean> {
  if (type.kind !== "class" || !file.usage.inheritance?.isDuckTyped || file.usage.isPrivate(member, file)) return false;
  if ([...view.graph.foreignBases(type), ...(await view.graph.bases(type))].length > 0) return false;
  const { linked, byName } = await view.graph.references(type);
  return [...linked, ...byName].every(
    ({ path, enclosing }) => !files.has(path) || (enclosing && isPartOf(enclosing, type)),
  );
}

async function hasUnknownBase(graph: Graph, type: Definition, file: JudgedFile): Promise<boolean> {
  return (await foreignBasesOf(graph, type)).some((base) => !hooksOf(base, file));
}

/**
 * The bases from outside the workspace, with the namespace that is written before each, since many libraries call a
 * class `Base`.
 */
async function foreignBasesOf(graph: Graph, type: Definition): Promise<string[]> {
  const names = graph.foreignBases(type);
  if (names.length === 0) return names;
  const lineage = await closureOf([type], graph.bases);
  const written = [...lineage].flatMap(({ signature }) => signature.match(NAMESPACED) ?? []);
  return names.map((name) => written.find((each) => each.endsWith(`::${name}`)) ?? name);
}

/** Matches the methods that a library's base calls on its subtypes. Undefined for a base that we do not know. */
function hooksOf(base: string, { usage }: JudgedFile): RegExp | undefined {
  const [, hooks] = usage.inheritance?.knownBases?.find(([name]) => name.test(base)) ?? [];
  return hooks;
}

async function closureOf(
  types: Iterable<Definition>,
  next: (type: Definition) => Promise<Definition[]>,
): Promise<Set<Definition>> {
  const reached = new Set(types);
  for (const type of reached) for (const other of await next(type)) reached.add(other);
  return reached;
}
