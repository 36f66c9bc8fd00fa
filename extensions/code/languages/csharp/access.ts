/** What `value.Name` means, where C# goes beyond the common rules. Its fields and methods share one set of names. */
import type { Scope } from "../../link/code.ts";
import { extensionsAt } from "../../link/infer/extensions.ts";
import { findMember } from "../../link/infer/members.ts";
import { mayOverride } from "../../link/infer/parameters.ts";
import { type Frame, type Meaning, UNKNOWN, type Use, type Value } from "../../link/infer/values.ts";
import { words } from "../../link/library.ts";
import type { Access } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { collectionIn, collectionMember, isInterface, structMember } from "./standard.ts";

/** `List<T>` has these and its interfaces do not, so projects add them. */
const OFTEN_ADDED = words("AddRange ForEach RemoveAll");

const isOwn = (meaning: Meaning): boolean => "binding" in meaning && !meaning.env?.passesSelf;

export function memberOf({ receiver, name, use, frame, usual }: Access): readonly Meaning[] | undefined {
  if (use === "type" || usual.some(isOwn)) return undefined;
  if (receiver.kind === "unknown") return onUnknown(name, use, frame);
  if (receiver.kind === "native" && name === "Invoke") return [receiver];
  const extensions = usual.filter((each) => "binding" in each);
  const other = extensions.length > 0 ? [] : ofOtherKind(frame.workspace, receiver, name, use);
  if (other.length > 0) return other;
  const collection = collectionIn(receiver, frame);
  // A type of ours that lacks any other name has lost it, and that must show.
  const isStandard = receiver.kind !== "instance" || isCollectionMember(name, frame);
  const standard =
    collection && isStandard
      ? collectionMember(collection, name, use, frame)
      : structMember(receiver, name, use, frame);
  if (extensions.length > 0 && mayHaveOwn(receiver, name, frame)) return [...(standard ?? []), ...UNKNOWN];
  return standard && [...standard, ...extensions];
}

/** Whether a library's type may have a method that comes before our extension of that name. */
function mayHaveOwn(receiver: Value, name: string, frame: Frame): boolean {
  if (receiver.kind === "instance" || !isCollectionMember(name, frame)) return false;
  return !(isInterface(receiver) && OFTEN_ADDED.has(name));
}

function isCollectionMember(name: string, { scope }: Frame): boolean {
  const { commonMethods, methods, callbacks } = scope.file.rules.library;
  return name === "Values" || [commonMethods, methods, callbacks].some((names) => names?.has(name));
}

/** A field that is called holds a delegate, and a method that is read becomes one. */
export function ofOtherKind(workspace: Workspace, receiver: Value, name: string, use: Use): Meaning[] {
  if (use === "type") return [];
  const found = findMember(workspace, receiver, name, use === "call" ? "value" : "call").filter(
    (each) => "binding" in each,
  );
  // `items.Count()` is LINQ's, also where `Count` is a property.
  if (use === "call") return found.filter(({ binding }) => !binding.scope.file.rules.library.commonMethods.has(name));
  const scopes = found.map(({ binding }) => binding.definition && binding.scope.file.scopeOf(binding.definition));
  const isOverridden = (method: Scope | undefined, at: number): boolean =>
    scopes
      .slice(0, at)
      .some((nearer) => nearer && method && nearer.parent !== method.parent && mayOverride(workspace, nearer, method));
  return found.filter((_, at) => !isOverridden(scopes[at], at));
}

/** A name that only extensions of ours have means one of those in scope, whatever the receiver is. */
function onUnknown(name: string, use: Use, frame: Frame): readonly Meaning[] | undefined {
  const { file } = frame.scope;
  if (use !== "call" || isCollectionMember(name, frame)) return undefined;
  const isExtension = ({ signature }: { signature: string }): boolean =>
    /\((?:\[[^\]]*\] ?)?(?:ref )?this /.test(signature);
  if (!frame.workspace.named(name, file).every(isExtension)) return undefined;
  return [...UNKNOWN, ...extensionsAt(frame, UNKNOWN[0] as Value, name)];
}
