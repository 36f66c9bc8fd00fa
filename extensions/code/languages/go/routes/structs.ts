/** Go's packages and structs while a sketch is run: names in other files, methods, fields and embedding. */
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { instantiate } from "../../../routes/run/classes.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import { firstFound, runtimeMemberOf } from "../../../routes/run/members.ts";
import { textsOf } from "../../../routes/run/texts.ts";
import { type Instance, known, type RuntimeValue, type Thunk } from "../../../routes/run/values.ts";
import { EMBEDDED } from "./intrinsics.ts";

/** The fields that were given by position, or were assigned later. */
const assigned = new WeakMap<Instance, Map<string, Thunk>>();

function assign(instance: Instance, name: string, value: Thunk): void {
  assigned.set(instance, (assigned.get(instance) ?? new Map()).set(name, value));
}

/** What some file of the frame's package binds as `bound`. Only those that define `name` are opened. */
function inPackage({ program, unit }: RuntimeFrame, name: string, bound = name): Thunk | undefined {
  const own = program.imported(unit, ".");
  const paths = own?.kind === "module" ? own.module.paths : [];
  const files = program.workspace.definers(name).filter(({ path }) => paths.includes(path));
  return firstFound(files, ({ path }) => program.module(path)?.last(bound));
}

export function globalNamed(name: string, frame: RuntimeFrame): Thunk | undefined {
  const { file } = frame.unit;
  const member = inPackage(frame, name);
  const module = member ? undefined : file.rules.ambientModule?.(name, file, frame.program.workspace);
  return typeof module === "object" ? known({ kind: "module", module }) : member;
}

export function structMember(owner: Instance, name: string, from: RuntimeFrame): Thunk | undefined {
  const { frame } = owner.class;
  if (frame.last(`.${name}`)) return assigned.get(owner)?.get(name);
  return methodOf(owner, name) ?? firstFound(embeddedIn(owner), ({ value }) => promoted(value, name, from));
}

/** A member of an embedded field. A library's value is skipped, because it would seem to have every name. */
function promoted(embedded: RuntimeValue, name: string, from: RuntimeFrame): Thunk | undefined {
  return embedded?.kind === "foreign" ? undefined : runtimeMemberOf(embedded, name, from);
}

export function methodOf(owner: Instance, name: string): Thunk | undefined {
  const { frame } = owner.class;
  const method = inPackage(frame, name, `${frame.block.name}.${name}`)?.value;
  return method?.kind === "function" ? known({ ...method, self: owner }) : undefined;
}

export function embeddedIn(owner: Instance): Thunk[] {
  const { frame } = owner.class;
  const names = frame.last(`.${EMBEDDED}`);
  return names ? textsOf(names).flatMap((name) => runtimeMemberOf(owner, name, frame) ?? []) : [];
}

/** A composite literal, whose first argument is its type. If that is not a known struct, it is a list or a record. */
export function literal(call: RuntimeCall): RuntimeValue {
  const [written, ...positional] = call.args;
  const type = written?.value;
  if (type?.kind === "foreign") return { kind: "foreign", name: `${type.name}()`, call };
  if (type?.kind !== "class") {
    return positional.length > 0 ? { kind: "list", items: positional } : { kind: "record", fields: call.named };
  }
  const instance = instantiate(type, call);
  for (const [index, value] of positional.entries()) {
    const [field = ""] = type.frame.block.bindings[index] ?? [];
    assign(instance, field.replace(/^\./, ""), value);
  }
  return instance;
}

export function setField(call: RuntimeCall): undefined {
  const [owner, name, value] = call.args;
  if (owner?.value?.kind !== "instance" || !value) return undefined;
  // In `s.handler = logged(s.handler)`, the value is made of the field as it was.
  if (value.value !== undefined || callBehind(value)) assign(owner.value, textsOf(name)[0] ?? "", value);
  return undefined;
}
