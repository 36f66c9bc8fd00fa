/** What a value has under a name. */
import type { Module } from "../../link/rules.ts";
import { runtimeBasesOf } from "./classes.ts";
import type { RuntimeFrame } from "./frame.ts";
import { callClosure } from "./invoke.ts";
import { type Class, type Foreign, type Instance, known, native, type RuntimeValue, ruleIn, Thunk } from "./values.ts";

/** `from` is the frame that asks. `self` differs from `owner` while the bases of an instance are searched. */
export function runtimeMemberOf(
  owner: RuntimeValue,
  name: string,
  from: RuntimeFrame,
  self = owner,
): Thunk | undefined {
  return from.program.step(() => findMember(owner, name, from, self));
}

function findMember(owner: RuntimeValue, name: string, from: RuntimeFrame, self: RuntimeValue): Thunk | undefined {
  switch (owner?.kind) {
    case "record":
      return bound(owner.fields.get(name), self, from) ?? standardMethod(owner, name, from);
    case "list":
      return /^\d+$/.test(name) ? owner.items[Number(name)] : standardMethod(owner, name, from);
    case "text":
      // The member of an enum is its text.
      return name === "value" ? known(owner) : standardMethod(owner, name, from);
    case "module":
      return moduleMember(owner.module, name, from);
    case "class":
      return classMember(owner, name, from, self);
    case "instance":
      return instanceMember(owner, name, from, self);
    case "router": {
      const field = ruleIn(owner.framework.fields, name);
      if (field) return known(field(owner));
      const method = ruleIn(owner.framework.methods, name);
      return method && known(native((call) => method(owner, call)));
    }
    case "foreign": {
      const { defaultExport, moduleExport } = from.unit.file.rules.protocol;
      if (name === defaultExport || name === moduleExport) return known(owner);
      return self === owner ? libraryValue({ ...owner, name: `${owner.name}.${name}` }, from) : undefined;
    }
    default:
      return undefined;
  }
}

function libraryValue(value: Foreign, from: RuntimeFrame): Thunk {
  const { frameworks } = from.unit.routing;
  return firstFound(frameworks, (framework) => framework.valueNamed?.(value.name, from)) ?? known(value);
}

function standardMethod(receiver: RuntimeValue, name: string, { unit }: RuntimeFrame): Thunk | undefined {
  const method = ruleIn(unit.routing.methods, name);
  return method && known(native((call) => method(receiver, call)));
}

function instanceMember(owner: Instance, name: string, from: RuntimeFrame, self: RuntimeValue): Thunk | undefined {
  const member =
    owner.class.frame.unit.routing.memberOf?.(owner, name, from) ??
    owner.field(name) ??
    bound(owner.class.frame.last(`.${name}`), self, from) ??
    runtimeMemberOf(owner.base.value, name, from, self) ??
    classMember(owner.class, name, from, self);
  // A default such as `slug = ""` says nothing of what some instance holds.
  const value = owner.isAssumed ? member?.value : undefined;
  return value?.kind === "text" && value.options.includes("") ? known(undefined) : member;
}

function classMember(type: Class, name: string, from: RuntimeFrame, self: RuntimeValue): Thunk | undefined {
  const own = bound(type.frame.last(`.${name}`), self, from);
  if (own) return own;
  const bases = runtimeBasesOf(type).filter((base) => base?.kind === "class");
  return firstFound(bases, (base) => runtimeMemberOf(base, name, from, self));
}

/** A method learns its receiver, and a getter is called. */
function bound(member: Thunk | undefined, self: RuntimeValue, from: RuntimeFrame): Thunk | undefined {
  const compute = (): RuntimeValue => {
    const value = member?.value;
    if (value?.kind !== "function") return value;
    // A function without a name of its own keeps the receiver of the code around it.
    const method = value.block.name === undefined || value.self ? value : { ...value, self };
    return method.block.isGetter ? callClosure(method, undefined, from) : method;
  };
  return member && new Thunk(compute, member.source);
}

function moduleMember(module: Module, name: string, from: RuntimeFrame): Thunk | undefined {
  const { workspace } = from.program;
  const definers = (): string[] => workspace.definers(name).map(({ path }) => path);
  const paths = module.paths.length > 1 ? definers().filter((path) => module.paths.includes(path)) : module.paths;
  const own = firstFound(paths, (path) => runtimeExportOf(from.program.module(path), name));
  const child = module.child?.(name);
  // In a package's own file, `from . import name` is the submodule, not that very import.
  return child && own?.value === undefined ? known({ kind: "module", module: child }) : own;
}

/** What the top level of a file offers under a name. */
export function runtimeExportOf(module: RuntimeFrame | undefined, name: string): Thunk | undefined {
  if (!module) return undefined;
  const { visible, protocol } = module.unit.file.rules;
  if (visible !== "exported") return module.last(name) ?? fromStars(module, "*", name);
  const own = module.last(`.${name}`);
  if (own || name === protocol.moduleExport) return own;
  const whole = module.last(`.${protocol.moduleExport}`);
  if (name === protocol.defaultExport) return whole;
  return runtimeMemberOf(whole?.value, name, module) ?? fromStars(module, ".*", name);
}

function fromStars(module: RuntimeFrame, star: string, name: string): Thunk | undefined {
  const sources = module.all(star).filter(({ value }) => value?.kind !== "foreign");
  return firstFound(sources, ({ value }) => runtimeMemberOf(value, name, module));
}

/** A name that its file does not bind: one of its package, or else one of the platform. */
export function globalNamed(name: string, frame: RuntimeFrame): Thunk {
  const { program, unit } = frame;
  const { file } = unit;
  const module = program.module(file.path);
  const ambient = file.rules.ambientFiles?.(name, file, program.workspace) ?? [];
  return (
    unit.routing.globalNamed?.(name, frame) ??
    (module && fromStars(module, "*", name)) ??
    firstFound(ambient, ({ path }) => program.module(path)?.last(name)) ??
    known({ kind: "foreign", name })
  );
}

export function firstFound<T>(places: readonly T[], find: (place: T) => Thunk | undefined): Thunk | undefined {
  for (const place of places) {
    const found = find(place);
    if (found) return found;
  }
  return undefined;
}
