/** What a name after a dot means: a member, an extension that is in scope, or something of the standard library. */

import { words } from "../../../../text.ts";
import { collectionBehind, hasUnseenBase } from "../../../link/infer/bases.ts";
import { indexed } from "../../../link/infer/containers.ts";
import { callMethod } from "../../../link/infer/evaluate.ts";
import { isCertain } from "../../../link/infer/fit.ts";
import { type Invocation, TIE } from "../../../link/infer/overloads.ts";
import { libraryName } from "../../../link/infer/parameters.ts";
import {
  type Frame,
  foreignInstance,
  isBound,
  isScoped,
  type Meaning,
  UNKNOWN,
  type Use,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import type { MemberAccess } from "../../../link/rules.ts";
import { CONSTRUCTOR, DELEGATED, INDEXED, OPERATOR } from "../../jvm/keys.ts";
import { isKotlin } from "../../jvm/packages.ts";
import { library } from "../library.ts";
import { chosenAmong, fitOfReceiver, invocationAt } from "./choice.ts";
import { collectionProperty } from "./collections.ts";
import { extensionLevels, isExtension, isImportedFromLibrary, type Level, membersOf } from "./levels.ts";
import { companionsOf } from "./receivers.ts";
import { standardMethod } from "./standard.ts";

export function memberOf({ receiver, name, use, frame, usual }: MemberAccess): Level | undefined {
  if (use === "type" || receiver.kind === "module" || name === CONSTRUCTOR) return undefined;
  if (name === INDEXED) return itemOf(receiver, frame);
  if (name === DELEGATED || name.startsWith(OPERATOR)) return resultOfConvention(receiver, name, frame);
  const invocation = invocationAt(name, use, frame);
  const chosen = chosenAmong(levelsOn(receiver, name, use, frame, invocation), invocation, frame);
  if (chosen) return chosen;
  const collection = isScoped(receiver) ? collectionBehind(frame.workspace, receiver) : receiver;
  const property =
    use === "value" && collection && "items" in collection && collectionProperty(collection, name, frame);
  if (property) return property;
  // If no candidate fits, the call most likely means one whose signature an edit has just changed.
  const holders = receiver.kind === "class" ? [receiver, ...companionsOf(receiver, frame)] : [];
  const members = holders.flatMap((holder) => membersOf(holder, name, use, frame));
  const own = members.length > 0 ? members : usual.filter((each) => !isExtension(each));
  const extensions = invocation && !own.some(isBound) ? mismatchedExtensions(receiver, name, frame) : [];
  if (extensions.length > 0) return extensions;
  // Our idea of a library's type may be wrong, so an extension that is in scope is not ruled out by that alone.
  const mayBeMisjudged = receiver.kind === "foreign" && !library.commonMethods.has(name);
  return mayBeMisjudged && [...extensionLevels(receiver, name, use, frame)].flat().length > 0 ? [TIE] : own;
}

/** The extensions that are sure to take the receiver, though they do not take the arguments. */
export function mismatchedExtensions(receiver: Value, name: string, frame: Frame): Level {
  if (library.commonMethods.has(name)) return [];
  return [...extensionLevels(receiver, name, "call", frame)]
    .flat()
    .filter((each) => isCertain(fitOfReceiver(each, frame)));
}

/** What a receiver offers, whether it is written or implicit. */
export function* levelsOn(
  receiver: Value,
  name: string,
  use: Use,
  frame: Frame,
  invocation: Invocation | undefined,
): Iterable<Level> {
  if (receiver.kind === "class") {
    // Only a reference, as in `Type::method`, reaches an instance's members through its type.
    const isReference = use === "call" && !invocation;
    yield membersOf(receiver, name, use, frame).filter((each) => isReference || !needsInstance(each));
    for (const companion of companionsOf(receiver, frame)) yield* levelsOn(companion, name, use, frame, invocation);
    if (isReference) yield* extensionLevels({ ...receiver, kind: "instance" }, name, use, frame);
    return;
  }
  yield membersOf(receiver, name, use, frame);
  if (receiver.kind === "super") return;
  for (const level of extensionLevels(receiver, name, use, frame)) {
    const isDoubtful = level.length > 0 && mayBeHidden(level, receiver, name, frame);
    yield isDoubtful && chosenAmong([level], invocation, frame) ? [TIE] : level;
  }
  const standard = invocation && standardMethod(receiver, name, invocation);
  if (standard) yield [standard];
}

function needsInstance(member: Meaning): boolean {
  if (!isBound(member) || !isKotlin(member.binding.file)) return false;
  const { definition, field } = member.binding;
  return definition?.kind === "method" || field?.kind === "field";
}

/** A library's numbers and objects have these as members, and a member comes before any extension. */
const BUILT_IN_MEMBERS = words("and notify notifyAll or shl shr ushr wait xor");
const WITHOUT_BIT_OPERATIONS = words("Byte Short");

/** Whether something that we cannot see may be meant in place of these extensions. */
function mayBeHidden(extensions: Level, receiver: Value, name: string, frame: Frame): boolean {
  const { workspace } = frame;
  const takesReceiver = (): boolean => extensions.some((each) => isCertain(fitOfReceiver(each, frame)));
  if (isImportedFromLibrary(name, frame) && !takesReceiver()) return true;
  if (BUILT_IN_MEMBERS.has(name) && !isScoped(receiver)) return !WITHOUT_BIT_OPERATIONS.has(libraryName(receiver));
  if (receiver.kind === "unknown") {
    const isMember = workspace
      .named(name)
      .some((each) => each.owner && !workspace.scopeOf(each)?.row.traits?.includes("extension"));
    return isMember || library.commonMethods.has(name);
  }
  const hasOnlyKnownBases = isScoped(receiver) && !hasUnseenBase(workspace, receiver);
  return !hasOnlyKnownBases && library.commonMethods.has(name) && !takesReceiver();
}

function itemOf(receiver: Value, { workspace }: Frame): Values {
  const name = libraryName(receiver);
  if (name === "String") return foreignInstance("Char");
  const [, primitive] = /^(Boolean|Byte|Char|Double|Float|Int|Long|Short)Array$/.exec(name) ?? [];
  return primitive ? foreignInstance(primitive) : indexed(workspace, receiver);
}

/** What a delegate gives its property, or an operator its expression. */
function resultOfConvention(receiver: Value, name: string, frame: Frame): Values {
  const isDelegate = name === DELEGATED;
  const method = isDelegate ? "getValue" : name.replace(OPERATOR, "");
  if (isScoped(receiver)) return callMethod(frame.workspace, receiver, [method]);
  if ("items" in receiver) return isDelegate ? (receiver.items.at(-1)?.() ?? UNKNOWN) : [{ ...receiver, name: "" }];
  // A narrower number takes the type of the other operand.
  return !isDelegate && ["String", "Long", "Double"].includes(libraryName(receiver)) ? [receiver] : UNKNOWN;
}
