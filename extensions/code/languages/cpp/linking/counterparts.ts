/** Joins a declaration to its body. Programs in one repository may each have their own function of a name. */

import type { Scope } from "../../../link/code.ts";
import type { Definition } from "../../../link/model.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { CONSTRAINED } from "../forms.ts";
import { BodyMatcher } from "./body-matcher.ts";
import { overloadOf } from "./linkage.ts";
import { withoutMacroNamespaces } from "./macro-namespaces.ts";

const DECLARABLE_KINDS = new Set(["function", "method", "constructor", "variable", "field"]);

export function counterpartsOf(definition: Definition, workspace: Workspace): Definition[] {
  const namesakes = namesakesOf(definition, workspace);
  if (namesakes.length < 2) return [];
  return workspace.answers.get("counterparts", namesakes, () => pairUp(namesakes, workspace)).get(definition) ?? [];
}

/** A body that relies on a `using namespace` spells only the end of its qualified name. */
function namesakesOf({ name, qualifiedName, path }: Definition, workspace: Workspace): Definition[] {
  const endingOf = (qualified: string): string =>
    withoutMacroNamespaces(workspace, qualified).split(".").slice(-2).join(".");
  const { rules } = workspace.files.get(path) ?? {};
  const groups = workspace.answers.get("c namesakes", name, () => {
    const named = workspace.named(name).filter((each) => workspace.files.get(each.path)?.rules === rules);
    const declarable = named.filter(({ kind, signature }) => DECLARABLE_KINDS.has(kind) && !signature.startsWith("#"));
    return Map.groupBy(declarable, (each) => endingOf(each.qualifiedName));
  });
  return groups.get(endingOf(qualifiedName)) ?? [];
}

function pairUp(namesakes: Definition[], workspace: Workspace): Map<Definition, Definition[]> {
  const matcher = new BodyMatcher(namesakes, workspace);
  const pairs = matcher.declarations.flatMap((each) =>
    matcher.bodiesOf(each).map((body) => ({ declaration: each.definition, body: body.definition })),
  );
  const counterparts = new Map<Definition, Definition[]>();
  for (const [body, own] of Map.groupBy(pairs, (pair) => pair.body)) {
    const declarations = own.map(({ declaration }) => declaration);
    counterparts.set(body, declarations);
  }
  // Two declarations of one body are counterparts too. Two bodies of one declaration are not.
  for (const [declaration, own] of Map.groupBy(pairs, (pair) => pair.declaration)) {
    const all = new Set(own.flatMap(({ body }) => [body, ...(counterparts.get(body) ?? [])]));
    all.delete(declaration);
    counterparts.set(declaration, [...all]);
  }
  return counterparts;
}

/** Whether they are a declaration and its body, or one function as two branches of an `#if` write it. */
export function isSameFunction(a: Scope, b: Scope, workspace: Workspace): boolean {
  if (!a.definition || !b.definition) return false;
  const isAlike = a.definition.qualifiedName === b.definition.qualifiedName && overloadOf(a) === overloadOf(b);
  // Constraints alone may tell two templates apart.
  const isConstrained = [a, b].some(({ names }) => names?.has(CONSTRAINED));
  return (isAlike && !isConstrained) || counterpartsOf(a.definition, workspace).includes(b.definition);
}
