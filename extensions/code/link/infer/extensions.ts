/** Functions that are called as if they were methods of their first parameter. */
import { Binding, type Scope } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Workspace } from "../workspace.ts";
import { findMember } from "./members.ts";
import type { Frame, Meaning, Use, Value } from "./values.ts";

/** A value's members as the code at one place sees them: its own, and the extensions that are in scope there. */
export function membersAt(frame: Frame, receiver: Value, name: string, use: Use): readonly Meaning[] {
  const own = findMember(frame.workspace, receiver, name, use);
  const extensions = use === "call" && isInstance(receiver) ? extensionsAt(frame, receiver, name) : [];
  const usual = extensions.length > 0 ? [...own, ...extensions] : own;
  return frame.scope.file.rules.memberOf?.({ receiver, name, use, frame, usual }) ?? usual;
}

/** The extensions of this name that are in scope, each with the receiver as its first argument. */
export function extensionsAt(frame: Frame, receiver: Value, name: string): Meaning[] {
  const { file } = frame.scope;
  const extensions = extensionsNamed(frame.workspace, name, file).filter((each) =>
    file.rules.seesExtension?.(each, frame),
  );
  const env = { self: [receiver], passesSelf: true };
  return extensions.map((extension) => ({ binding: bindingOf(extension), env }));
}

const NOT_INSTANCES = new Set<Value["kind"]>(["unknown", "module", "class", "super"]);

function isInstance(value: Value): boolean {
  return value.kind === "foreign" ? value.what === "instance" : !NOT_INSTANCES.has(value.kind);
}

/** Whether a call on a library's object may have meant an extension of ours that is gone. */
export function mayLackExtension(frame: Frame, receiver: Value, name: string): boolean {
  const { seesExtension, library } = frame.scope.file.rules;
  if (!seesExtension || !isInstance(receiver) || library.commonMethods.has(name)) return false;
  return extensionsAt(frame, receiver, name).length === 0;
}

export function extensionsNamed(workspace: Workspace, name: string, near: SourceFile): Scope[] {
  if (!near.rules.seesExtension) return [];
  return workspace.inferred.get(`extensions ${near.rules.family}`, name, () =>
    workspace.extensions
      .sorted(name, near.rules.family)
      .flatMap((file) => file.sharedScopes)
      .filter(({ definition, row }) => definition?.name === name && row.traits?.includes("extension")),
  );
}

/** The binding that a function would have as a member, for one that is written outside of its type. */
export function bindingOf(scope: Scope): Binding {
  return scope.file.inferred.get("binding", scope, () => {
    const { from, definition = -1 } = scope.row;
    const index = scope.file.ownScopes.indexOf(scope);
    return new Binding(scope, [index, scope.definition?.name ?? "", "both", ["scope", index], from, from, definition]);
  });
}
