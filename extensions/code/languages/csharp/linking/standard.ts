/** What the library's structs, static classes and generic methods give. */

import { words } from "../../../../text.ts";
import { bare, type Call } from "../../../link/code.ts";
import { unseenBasesOf } from "../../../link/infer/bases.ts";
import type { Prepared } from "../../../link/infer/calls.ts";
import { standardMember } from "../../../link/infer/containers.ts";
import { instanceOf } from "../../../link/infer/members.ts";
import { libraryName } from "../../../link/infer/parameters.ts";
import { valuesOfShape } from "../../../link/infer/types.ts";
import {
  type Frame,
  foreignInstance,
  isKnown,
  OPAQUE,
  UNKNOWN,
  type Use,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import { table } from "../../../link/library.ts";
import { objectOf } from "../../../read/expression.ts";
import { library } from "../library.ts";
import { scopesOfKind } from "./usings.ts";

/** What a method makes of its one type argument. */
const GENERIC_RESULTS = table({
  instance: `AddComponent CreateInstance Deserialize DeserializeObject For Get GetComponent GetCustomAttribute
    GetRequiredService GetService IsAssignableFrom IsType Map Of Resolve Throws`,
  list: "Cast Empty GetCustomAttributes GetServices OfType Set",
  box: "DeserializeAsync GetFromJsonAsync ReadFromJsonAsync ThrowsAsync",
});

/** The static methods and properties of a struct or of `string` that return that same type, as `int.Parse` does. */
const FACTORIES = words("Concat Format Join Parse ParseExact");
const CONSTANTS = words("Empty MaxValue MinValue NaN NegativeInfinity None Now PositiveInfinity Today UtcNow Zero");

const returning = (values: Values): Values => [{ kind: "native", result: () => values }];

export function libraryMember(receiver: Value, name: string, use: Use, frame: Frame): Values | undefined {
  const underlying = underlyingOf(receiver);
  if (underlying && use === "value" && name === "Value") return underlying;
  if (underlying && use === "call" && name === "GetValueOrDefault") return returning(underlying);
  if (receiver.kind !== "foreign") return undefined;
  // A path such as `System.IO.File` never leads back into the workspace.
  if (receiver.what === "module") return use === "value" ? [{ ...receiver, name }] : undefined;
  const givesOwnType = receiver.what === "name" && library.finalTypes?.has(receiver.name);
  if (givesOwnType && use === "value" && CONSTANTS.has(name)) return foreignInstance(receiver.name);
  if (givesOwnType && use === "call" && FACTORIES.has(name)) return returning(foreignInstance(receiver.name));
  if (use !== "value" || !isPlainLibraryValue(receiver)) return undefined;
  const listed = standardMember([receiver], name, frame);
  return isKnown(listed) ? listed : OPAQUE;
}

/** A library knows workspace types only as type arguments, so no member of a non-generic value can have such a type. */
function isPlainLibraryValue(value: Value): boolean {
  return value.kind === "foreign" && !value.isGeneric;
}

/** What the value holds, if it may be a nullable struct. */
function underlyingOf(value: Value): Values | undefined {
  const name = libraryName(value);
  if (name.endsWith("?")) return foreignInstance(name.slice(0, -1));
  return isOwnStruct(value) ? [value] : undefined;
}

export function isOwnStruct(value: Value): boolean {
  return value.kind === "instance" && ["enum", "struct"].includes(value.scope.definition?.kind ?? "");
}

/** The result of a library's method, such as `services.GetRequiredService<T>()`. */
export function libraryResult(call: Call, { callees, given, frame }: Prepared): Values | undefined {
  const reference = bare(call.callee);
  const isOnTask = objectOf(reference) === "Task";
  if (isOnTask && call.name === "FromResult") return valuesOfShape("box", given.args, frame, "Task");
  const [type, ...others] = given.types;
  const role = GENERIC_RESULTS.get(call.name);
  if (!type || others.length > 0 || !role) return undefined;
  const mayBeOurs = !isKnown(callees) && frame.workspace.named(call.name, call.file).length > 0;
  if (mayBeOurs) return undefined;
  return role === "instance" ? type() : valuesOfShape(role, [type], frame);
}

/** What a name before a dot stands for, when the workspace has no type of that name and nothing binds it. */
export function unboundReceiver(name: string, frame: Frame): Values {
  // A generated part, or a base that is given one of our types, may have a member of one of our types.
  const isPartial = scopesOfKind(frame.scope, "class").some(({ row }) => row.traits?.includes("partial"));
  if (isPartial || !libraryClassesAround(frame).every(isPlainLibraryValue)) return UNKNOWN;
  return inheritsFromLibrary(frame) ? OPAQUE : [{ kind: "foreign", what: "name", name }];
}

export function inheritsFromLibrary(frame: Frame): boolean {
  return libraryClassesAround(frame).length > 0;
}

function libraryClassesAround({ workspace, scope }: Frame): Values {
  const bases = scopesOfKind(scope, "class").flatMap((type) => unseenBasesOf(workspace, instanceOf(type)));
  return bases.filter((base) => !isInterface(base));
}

export function isInterface(libraryType: Value): boolean {
  return /^I\p{Lu}\p{Ll}/u.test(libraryName(libraryType));
}
