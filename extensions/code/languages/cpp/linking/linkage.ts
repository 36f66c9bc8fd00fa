/** What a program's linker would know of a definition: whether it has a body, who may use it, and which overload it is. */

import { referencedName, type Scope } from "../../../link/code.ts";
import type { Definition } from "../../../link/model.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { hasOperator, operandsIn } from "../../../read/expression.ts";
import type { Expression } from "../../../read/facts.ts";
import { CONST, unwrapped } from "../forms.ts";
import { NUMBERS } from "../library.ts";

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
  const declaringScope = (): Scope | undefined =>
    file?.ownScopes.find(({ names }) => names?.get(definition.name)?.some((each) => each.definition === definition));
  for (let scope = file?.scopeOf(definition)?.parent ?? declaringScope(); scope; scope = scope.parent) {
    if (scope.row.traits?.includes("static")) return true;
  }
  return false;
}

/** What tells a function from its overloads, spelled without namespaces and without the names of template parameters. */
export function overloadOf(scope: Scope | undefined): string {
  const generic = [...(scope?.row.typeParameters ?? []), ...(scope?.parent?.row.typeParameters ?? [])];
  const spell = (type: Expression): string => {
    if (hasOperator(type, "<>")) return `<${operandsIn(type).map(spell).join()}>`;
    const name = referencedName(type);
    return generic.includes(name) ? "?" : (NUMBERS.get(name) ?? name);
  };
  const parameters = (scope?.row.parameters ?? []).map((type) => spell(unwrapped(type, CONST) ?? type));
  return [...parameters, spell(scope?.names?.get("this")?.[0]?.value ?? null)].join(";");
}
