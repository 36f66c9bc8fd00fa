/** Joins a declaration to its body. Programs in one repository may each have their own function of a name. */

import { lastName, type Scope } from "../../../link/code.ts";
import type { Definition } from "../../../link/model.ts";
import type { Workspace } from "../../../link/workspace.ts";
import type { Expression } from "../../../read/facts.ts";
import { HEADER } from "../files.ts";
import { CONST, CONSTRAINED, unwrapped } from "../forms.ts";
import { NUMBERS } from "../library.ts";
import { includedBy, nearest } from "./includes.ts";
import { withoutOpened } from "./macro-namespaces.ts";

/** What a definition has in common with its twins. */
interface Profile {
  definition: Definition;
  isDeclaration: boolean;
  /** Its parameters' types. */
  overload: string;
}

const JOINABLE = new Set(["function", "method", "constructor", "variable", "field"]);

export function isDeclaration(definition: Definition, workspace: Workspace): boolean {
  const { kind, signature } = definition;
  if (kind === "variable") return /\bextern /.test(signature) && !signature.includes("=");
  if (kind === "field") return /\bstatic /.test(signature);
  return workspace.scopeOf(definition)?.row.traits?.includes("signature") ?? false;
}

/** Whether only the code that is compiled together with its file can use it. */
export function isPrivate(definition: Definition, workspace: Workspace): boolean {
  const { owner, signature, path } = definition;
  if (owner) return isPrivate(owner, workspace);
  if (/\bstatic |^#/.test(signature)) return true;
  const file = workspace.files.get(path);
  const binding = (): Scope | undefined =>
    file?.ownScopes.find(({ names }) => names?.get(definition.name)?.some((each) => each.definition === definition));
  for (let scope = file?.scopeOf(definition)?.parent ?? binding(); scope; scope = scope.parent) {
    if (scope.row.traits?.includes("static")) return true;
  }
  return false;
}

export function twinsOf(definition: Definition, workspace: Workspace): Definition[] {
  const namesakes = namesakesOf(definition, workspace);
  if (namesakes.length < 2) return [];
  return workspace.answers.get("twins", namesakes, () => pairUp(namesakes, workspace)).get(definition) ?? [];
}

/** A body that relies on a `using namespace` spells only the end of its qualified name. */
function namesakesOf({ name, qualifiedName, path }: Definition, workspace: Workspace): Definition[] {
  const endingOf = (qualified: string): string => withoutOpened(workspace, qualified).split(".").slice(-2).join(".");
  const { rules } = workspace.files.get(path) ?? {};
  const groups = workspace.answers.get("c namesakes", name, () => {
    const named = workspace.named(name).filter((each) => workspace.files.get(each.path)?.rules === rules);
    const joinable = named.filter(({ kind, signature }) => JOINABLE.has(kind) && !signature.startsWith("#"));
    return Map.groupBy(joinable, (each) => endingOf(each.qualifiedName));
  });
  return groups.get(endingOf(qualifiedName)) ?? [];
}

function pairUp(namesakes: Definition[], workspace: Workspace): Map<Definition, Definition[]> {
  const profiles = namesakes.map((definition) => ({
    definition,
    isDeclaration: isDeclaration(definition, workspace),
    overload: overloadOf(workspace.scopeOf(definition)),
  }));
  const declarations = profiles.filter((each) => each.isDeclaration);
  const bodies = profiles.filter((each) => !each.isDeclaration && each.definition.kind !== "field");
  const pairs = declarations.flatMap((each) =>
    bodiesOf(each, bodies, declarations, workspace).map((body) => ({
      declaration: each.definition,
      body: body.definition,
    })),
  );
  const twins = new Map<Definition, Definition[]>();
  for (const [body, own] of Map.groupBy(pairs, (pair) => pair.body)) {
    twins.set(
      body,
      own.map(({ declaration }) => declaration),
    );
  }
  // Two declarations of one body are twins too. Two bodies of one declaration are not.
  for (const [declaration, own] of Map.groupBy(pairs, (pair) => pair.declaration)) {
    const all = new Set(own.flatMap(({ body }) => [body, ...(twins.get(body) ?? [])]));
    all.delete(declaration);
    twins.set(declaration, [...all]);
  }
  return twins;
}

function bodiesOf(declaration: Profile, bodies: Profile[], declarations: Profile[], workspace: Workspace): Profile[] {
  const { path } = declaration.definition;
  const isOfOtherType = ({ definition: { qualifiedName, kind } }: Profile): boolean =>
    kind !== "function" &&
    qualifiedName !== declaration.definition.qualifiedName &&
    declarations.some(({ definition }) => definition.qualifiedName === qualifiedName);
  const possible = bodies.filter(
    (body) => mayDefine(body.definition, declaration.definition, workspace) && !isOfOtherType(body),
  );
  // C has no overloads.
  const isInC = ({ definition }: Profile): boolean => workspace.files.get(definition.path)?.facts.language === "c";
  const exact = possible.filter((body) => body.overload === declaration.overload || isInC(body));
  // The two may spell a type differently, or an edit has changed only one of them so far.
  const isSpare = (own: Profile, others: Profile[]): boolean =>
    others.every(({ overload }) => overload !== own.overload);
  const siblings = declarations.filter(({ definition }) => definition.path === path);
  const isOnlySpare = siblings.every((each) => each.overload === declaration.overload || !isSpare(each, possible));
  const countOf = ({ overload }: Profile): number => overload.split(";").length;
  const spare = possible.filter(
    (body) => isSpare(body, siblings) && (isOnlySpare || countOf(body) === countOf(declaration)),
  );

  const seesIt = ({ definition }: Profile): boolean => sees(definition, path, workspace);
  const isOfOtherHeader = ({ definition }: Profile): boolean =>
    HEADER.test(path) &&
    declarations.some(
      (other) => HEADER.test(other.definition.path) && sees(definition, other.definition.path, workspace),
    );
  const choices = [
    exact.filter(({ definition }) => definition.path === path),
    exact.filter(seesIt),
    spare.filter(seesIt),
    exact.filter((body) => !isOfOtherHeader(body)),
  ];
  const chosen = choices.find(({ length }) => length > 0) ?? [];
  return chosen.some(seesIt) ? chosen : nearest(chosen, path, ({ definition }) => definition.path);
}

function mayDefine(body: Definition, declaration: Definition, workspace: Workspace): boolean {
  const [whole, ending] = [declaration, body].map(({ qualifiedName }) => withoutOpened(workspace, qualifiedName));
  const isSameName = `.${whole}`.endsWith(`.${ending}`);
  // A body inside a class is its own declaration.
  if (!isSameName || (body.owner && body.kind !== "function")) return false;
  const isShared = !isPrivate(body, workspace) && !isPrivate(declaration, workspace);
  const isCompiledWith = sees(body, declaration.path, workspace) || sees(declaration, body.path, workspace);
  return isShared || (isCompiledWith && isPrivate(declaration, workspace));
}

function sees({ path }: Definition, included: string, workspace: Workspace): boolean {
  const file = workspace.files.get(path);
  return file !== undefined && includedBy(workspace, file).has(included);
}

/** Whether they are a declaration and its body, or one function as two branches of an `#if` write it. */
export function isSameFunction(a: Scope, b: Scope, workspace: Workspace): boolean {
  if (!a.definition || !b.definition) return false;
  const isAlike = a.definition.qualifiedName === b.definition.qualifiedName && overloadOf(a) === overloadOf(b);
  // Constraints alone may tell two templates apart.
  const isConstrained = [a, b].some(({ names }) => names?.has(CONSTRAINED));
  return (isAlike && !isConstrained) || twinsOf(a.definition, workspace).includes(b.definition);
}

/** What tells a function from its overloads, spelled without namespaces and without the names of template parameters. */
function overloadOf(scope: Scope | undefined): string {
  const generic = [...(scope?.row.typeParameters ?? []), ...(scope?.parent?.row.typeParameters ?? [])];
  const spell = (type: Expression): string => {
    if (Array.isArray(type) && type[0] === "<>") return `<${(type.slice(1) as Expression[]).map(spell).join()}>`;
    const name = lastName(type);
    return generic.includes(name) ? "?" : (NUMBERS.get(name) ?? name);
  };
  const parameters = (scope?.row.parameters ?? []).map((type) => spell(unwrapped(type, CONST) ?? type));
  return [...parameters, spell(scope?.names?.get("this")?.[0]?.value ?? null)].join(";");
}
