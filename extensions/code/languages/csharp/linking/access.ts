/** What `value.Name` means, where C# goes beyond the common rules. Its fields and methods share one set of names. */

import { words } from "../../../../text.ts";
import type { Scope } from "../../../link/code.ts";
import { collectionBehind } from "../../../link/infer/bases.ts";
import { extensionsAt, extensionsNamed } from "../../../link/infer/extensions.ts";
import { findMember } from "../../../link/infer/members.ts";
import { mayOverride } from "../../../link/infer/parameters.ts";
import {
  type Bound,
  type Container,
  type Frame,
  isBound,
  isScoped,
  type Meaning,
  UNKNOWN,
  type Use,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import type { MemberAccess } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { INFERRED_TYPE } from "../keys.ts";
import { library } from "../library.ts";
import { collectionMember, isCollectionMember } from "./collections.ts";
import { inheritsFromLibrary, isInterface, libraryMember } from "./standard.ts";

/** `List<T>` has these and its interfaces do not, so projects add them. */
const OFTEN_ADDED = words("AddRange ForEach RemoveAll");

const isCommon = (name: string): boolean => library.commonMethods.has(name) || isCollectionMember(name);
const isOwn = (meaning: Meaning): boolean => isBound(meaning) && !meaning.env?.passesSelf;

export function memberOf(access: MemberAccess): readonly Meaning[] | undefined {
  const { receiver, name, use, frame, usual } = access;
  if (name === INFERRED_TYPE) return [receiver.kind === "instance" ? { ...receiver, kind: "class" } : receiver];
  if (use === "type" || usual.some(isOwn)) return undefined;
  if (receiver.kind === "unknown") return memberOfUnknown(name, use, frame);
  if (receiver.kind === "native" && name === "Invoke") return [receiver];
  const extensions = usual.filter(isBound);
  if (extensions.length > 0) return besideExtensions(access, extensions);
  const other = fieldOrMethodInstead(frame.workspace, receiver, name, use);
  if (other.length > 0) return other;
  // In a controller, `User` is a property that comes from the library, even beside a class of that name.
  if (receiver.kind === "class") return inheritsFromLibrary(frame) ? memberOfUnknown(name, use, frame) : undefined;
  const standard = fromLibrary(access);
  return mayBeImportedUnseen(access) ? [...(standard ?? []), ...UNKNOWN] : standard;
}

/** A library's own method comes before our extensions, and we see only some of those methods. */
function besideExtensions(access: MemberAccess, extensions: Bound[]): readonly Meaning[] | undefined {
  const { receiver, name, frame } = access;
  // An extension that calls its own name on a library's object is far more often a wrapper than a recursion.
  const others = extensions.filter(({ binding }) => isScoped(receiver) || binding.scope !== frame.scope);
  if (others.length < extensions.length) return [...others, ...UNKNOWN];
  const standard = fromLibrary(access);
  if (mayHaveOwn(collectionOf(receiver, frame) ?? receiver, name)) return [...(standard ?? []), ...UNKNOWN];
  return standard && [...standard, ...extensions];
}

function fromLibrary({ receiver, name, use, frame }: MemberAccess): Values | undefined {
  const collection = collectionOf(receiver, frame);
  // A workspace type gets only the known collection members. Any other missing name must be reported as missing.
  const isStandard = collection && (receiver.kind !== "instance" || isCollectionMember(name));
  return isStandard ? collectionMember(collection, name, use, frame) : libraryMember(receiver, name, use, frame);
}

/** A build can add a `using` that we do not see, so an extension that seems out of scope stays a match by name. */
function mayBeImportedUnseen({ receiver, name, use, frame }: MemberAccess): boolean {
  if (use !== "call" || isCommon(name) || (receiver.kind === "foreign" && receiver.what === "name")) return false;
  return !isScoped(receiver) && extensionsNamed(frame.workspace, name, frame.scope.file).length > 0;
}

function collectionOf(value: Value, { workspace }: Frame): Container | undefined {
  if (isScoped(value)) return collectionBehind(workspace, value);
  return "items" in value ? value : undefined;
}

/** Whether a library's type may have a method that comes before our extension of that name. */
function mayHaveOwn(receiver: Value, name: string): boolean {
  if (receiver.kind === "instance") return false;
  if (!("items" in receiver)) return isCommon(name);
  const isOfClassOnly = OFTEN_ADDED.has(name);
  return isOfClassOnly ? !isInterface(receiver) : isCollectionMember(name);
}

/**
 * Looks for a field where a method was not found, and the reverse: a called field holds a delegate, and a method that
 * is read becomes one.
 */
export function fieldOrMethodInstead(workspace: Workspace, receiver: Value, name: string, use: Use): Meaning[] {
  if (use === "type") return [];
  const found = findMember(workspace, receiver, name, use === "call" ? "value" : "call").filter(isBound);
  // `items.Count()` is LINQ's, also where `Count` is a property.
  if (use === "call") return isCommon(name) ? [] : found;
  const scopes = found.map(({ binding }) => binding.definition && binding.scope.file.scopeOf(binding.definition));
  const isOverridden = (method: Scope | undefined, at: number): boolean =>
    scopes
      .slice(0, at)
      .some((nearer) => nearer && method && nearer.parent !== method.parent && mayOverride(workspace, nearer, method));
  return found.filter((_, at) => !isOverridden(scopes[at], at));
}

/** If all definitions of a name are extensions, a call means one of those in scope, whatever the receiver is. */
function memberOfUnknown(name: string, use: Use, frame: Frame): readonly Meaning[] | undefined {
  const { file } = frame.scope;
  if (use !== "call" || isCommon(name)) return undefined;
  const { workspace } = frame;
  if (workspace.named(name, file).length > extensionsNamed(workspace, name, file).length) return undefined;
  const extensions = extensionsAt(frame, UNKNOWN[0] as Value, name);
  return extensions.length > 0 ? [...UNKNOWN, ...extensions] : undefined;
}
