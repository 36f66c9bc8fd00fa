/** Finds the calls whose arguments no longer fit after a change of parameters. */
import { hasOperator, objectOf } from "../read/expression.ts";
import { type FileFacts, isParsed } from "../read/facts.ts";
import { unpackCode } from "../read/packing.ts";
import { type ArgumentShape, fits, type ParameterShape } from "../read/signatures.ts";
import { calledNames } from "./callers.ts";
import { bare, type Call, referencedName, type Scope } from "./code.ts";
import { subtypes, typesHolding } from "./hierarchy.ts";
import { hasUnseenBase, lineage } from "./infer/bases.ts";
import { evaluate, valuesOf } from "./infer/evaluate.ts";
import { findMember } from "./infer/members.ts";
import { type Frame, frameAt, isKnown, isScoped, type Scoped, type Value } from "./infer/values.ts";
import { instanceCalls } from "./invocations.ts";
import type { Definition, MismatchedCall } from "./model.ts";
import { type LinkJob, paced } from "./pace.ts";
import { link } from "./targets.ts";

const NO_PARAMETERS: ParameterShape = { least: 0, most: 0 };

/**
 * The calls of `definition` that fit none of its signatures. One that did not fit the `former` ones either is left out,
 * unless it is new: `older` has the former version of each file that has changed.
 */
export async function mismatchedCalls(
  job: LinkJob,
  definition: Definition,
  former: ParameterShape[],
  older: ReadonlyMap<string, FileFacts | undefined>,
): Promise<MismatchedCall[]> {
  const { workspace } = job;
  const isIt = ({ definition: other }: Scope): boolean =>
    other?.path === definition.path && other.qualifiedName === definition.qualifiedName;

  function mismatchOf(call: Call): MismatchedCall[] {
    const frame = frameAt(workspace, call.file, call.at);
    const callees = calleesOf(call, frame);
    const home = callees.find(isIt);
    if (!home) return [];
    const shown = passedBy(call, frame);
    // Results that cannot be counted are taken to have fitted.
    const passes = shown ?? Math.max(former[0]?.least ?? 0, 1);
    const accepts = (takes: ParameterShape | undefined, callee: Scope) =>
      !takes || fitsCall(takes, call, callee, frame, passes);
    if (callees.some((callee) => accepts(callee.row.takes, callee))) return [];
    // Where nothing marks a parameter as optional, a call that already left one out shows that the function copes.
    const isLenient = home.file.rules.dropsExtraArguments?.(home.file.path);
    if (isLenient && former.every(({ most }) => most > Number(call.passes))) return [];
    // What a decorator makes of the parameters shows only in the calls that used to work.
    const isMismatch =
      former.some((takes) => accepts(takes, home)) || (!home.row.takes?.wrappers && isNewCall(call, older));
    return isMismatch ? [siteOf(call, shown !== null)] : [];
  }

  const types = definition.kind === "constructor" ? typesHolding(workspace, definition) : [];
  return findAmongCalls(job, definition, types, mismatchOf);
}

/** What has taken the place of a removed member is that of a base, or for a constructor one that takes nothing. */
export async function mismatchedCallsWithout(
  job: LinkJob,
  type: Definition,
  removed: Definition,
  former: ParameterShape[],
) {
  const { workspace } = job;
  const holder = workspace.scopeOf(type);
  if (!holder) return [];
  const isConstructor = removed.kind === "constructor";
  const { protocol, mayGenerate } = holder.file.rules;
  const memberName = isConstructor ? (protocol.construct ?? protocol.delegate ?? "") : removed.name;

  function mismatchOf(call: Call): MismatchedCall[] {
    const frame = frameAt(workspace, call.file, call.at);
    const receiver = receiversOf(call, memberName, frame).find((each) => {
      return lineage(workspace, each).some(({ scope }) => scope === holder);
    });
    if (!receiver || !former.some((takes) => fitsCall(takes, call, receiver.scope, frame))) return [];
    const callees = calleesOf(call, frame);
    if (callees.length > 0) {
      const isFit = callees.some((callee) => !callee.row.takes || fitsCall(callee.row.takes, call, callee, frame));
      return isFit ? [] : [siteOf(call, !hasUnseenBase(workspace, receiver))];
    }
    if (!isConstructor || fitsCall(NO_PARAMETERS, call, receiver.scope, frame)) return [];
    const mayBeGiven = lineage(workspace, receiver).some(({ scope }) => {
      const isDecorated = scope.row.decorator !== undefined || scope.definition?.startLine !== scope.definition?.line;
      return protocol.delegate ? mayGenerate?.(memberName, scope.file) : isDecorated;
    });
    const mayBeInherited = !protocol.delegate && hasUnseenBase(workspace, receiver);
    return [siteOf(call, !mayBeGiven && !mayBeInherited)];
  }

  return findAmongCalls(
    job,
    { ...removed, path: type.path, name: memberName },
    isConstructor ? [type] : [],
    mismatchOf,
  );
}

/** The types in which a call seeks a member: its receivers, or the class that it constructs. */
function receiversOf({ name, callee }: Call, member: string, frame: Frame): Scoped[] {
  const reference = bare(callee);
  if (name !== member)
    return evaluate(reference, frame, "call")
      .filter(isScoped)
      .filter(({ kind }) => kind === "class");
  const object = objectOf(reference);
  const owners = object === undefined ? [] : evaluate(object, frame);
  return owners.map((owner) => (owner.kind === "super" ? owner.of : owner)).filter(isScoped);
}

/** `types` are those that the definition constructs. */
async function findAmongCalls(
  job: LinkJob,
  definition: Definition,
  types: Definition[],
  mismatchOf: (call: Call) => MismatchedCall[],
) {
  const { workspace } = job;
  const family = workspace.files.get(definition.path)?.rules.family;
  const found: MismatchedCall[][] = [];
  for (const name of await namesThatCall(job, definition, new Set(types))) {
    const inFiles = function* (): Iterable<Call> {
      for (const file of workspace.unpacked.scan(workspace.calling.sorted(name, family))) {
        yield* file.calls.filter((call) => call.name === name && call.passes !== null);
      }
    };
    found.push(await paced(job, inFiles(), mismatchOf));
  }
  return found.flat();
}

function siteOf({ name, file, line }: Call, isCertain: boolean): MismatchedCall {
  return { name, path: file.path, line, enclosing: file.definitionAt(line), isCertain };
}

/** Null where it passes on the results of a call, and their number is unknown. */
function passedBy({ passes, args: [first], file }: Call, frame: Frame): ArgumentShape {
  const inner = file.rules.spreadsResults && passes === 1 && typeof first === "number" ? file.calls[first] : undefined;
  if (!inner) return passes;
  if (typeof inner.callee === "string" && file.rules.library.builtins.has(inner.callee)) return 1;
  const [callee] = evaluate(bare(inner.callee), frame, "call");
  if (!callee || !isScoped(callee)) return null;
  const { returns } = callee.scope.row;
  return hasOperator(returns, "tuple") ? returns.length - 1 : 1;
}

/** A constructor is also called by the name of its class, and of each class that inherits it. An instance is called by any name. */
async function namesThatCall(job: LinkJob, definition: Definition, types: Set<Definition>): Promise<Set<string>> {
  const { workspace } = job;
  for (const type of types) {
    for (const subtype of await subtypes(job, type)) {
      const hasOwn = workspace.named(definition.name).some(({ owner }) => owner === subtype);
      if (!hasOwn) types.add(subtype);
    }
  }
  const names = [definition, ...types].flatMap((each) => [...calledNames(workspace, each)]);
  const instances = (await instanceCalls(job, definition)).map(({ name }) => name);
  return new Set([...names, ...instances]);
}

/** Every signature that a call may mean. None if one of them is outside the workspace. */
function calleesOf(call: Call, frame: Frame): Scope[] {
  const { workspace } = frame;
  const values = evaluate(bare(call.callee), frame, call.use);
  // A library's type seems to have every member, also one that an extension of ours supplies.
  const isExtended = values.some((value) => isScoped(value) && value.env?.passesSelf);
  if (!isExtended && values.some(({ kind }) => kind === "foreign" || kind === "native")) return [];
  const scopes = isKnown(values)
    ? values.flatMap((value) => signaturesOf(value, frame))
    : link(workspace, call).targets.flatMap((target) => workspace.scopeOf(target) ?? []);
  // Overload signatures hide the one that has the body, and what a getter gives is not the getter.
  const isDeclared = ({ row }: Scope): boolean => row.traits?.includes("signature") === true;
  const overloaded = new Set(scopes.filter(isDeclared).flatMap(({ definition }) => definition ?? []));
  return scopes.filter((scope) => {
    const isHidden = !isDeclared(scope) && scope.definition !== undefined && overloaded.has(scope.definition);
    return !isHidden && !scope.row.traits?.includes("getter");
  });
}

function signaturesOf(value: Value, { workspace }: Frame): Scope[] {
  if (value.kind === "function") return [value.scope];
  if (!isScoped(value)) return [];
  const { construct, delegate, call } = value.scope.file.rules.protocol;
  const methodsNamed = (name: string): Scope[] =>
    findMember(workspace, value, name, "call")
      .flatMap((meaning) => valuesOf(workspace, meaning, "call"))
      .flatMap((each) => (isScoped(each) ? each.scope : []));
  if (value.kind === "instance") return call ? methodsNamed(call) : [];
  const constructors = methodsNamed(construct ?? delegate ?? "");
  // Where a constructor has to call that of its base by name, none is inherited.
  const usable = delegate ? constructors.filter(({ parent }) => parent === value.scope) : constructors;
  return value.scope.row.takes ? [value.scope, ...usable] : usable;
}

function fitsCall(takes: ParameterShape, call: Call, callee: Scope, frame: Frame, passes = call.passes): boolean {
  const [count = 0, ...keywords] = [passes ?? []].flat() as [number, ...string[]];
  const dropsExtras = [call.file, callee.file].some((file) => file.rules.dropsExtraArguments?.(file.path));
  const effective = dropsExtras ? { ...takes, most: -1 } : takes;
  if (callee.row.traits?.includes("extension")) return fits(takes, count + Number(isOnInstance(call, frame)), keywords);
  const receivers = takes.receiver ? receiversPassed(call, callee, frame) : [0];
  return receivers.some((passed) => fits(effective, Math.max(count - passed, 0), keywords));
}

function isOnInstance({ callee }: Call, frame: Frame): boolean {
  const reference = bare(callee);
  const owner = objectOf(reference);
  if (owner !== undefined) return !evaluate(owner, frame).some(({ kind }) => kind === "class");
  // The receiver may be implicit.
  return evaluate(reference, frame, "call").some((each) => isScoped(each) && each.env?.passesSelf);
}

/** How many arguments may stand for the receiver: one in `Type.method(instance)`, and none in `instance.method()`. */
function receiversPassed(call: Call, { definition }: Scope, frame: Frame): number[] {
  const owner = objectOf(bare(call.callee));
  const isByOwnName = call.name === definition?.name;
  if (!isByOwnName) return definition?.kind === "constructor" ? [0] : [0, 1];
  if (owner === undefined) return [0, 1];
  const counts = evaluate(owner, frame).map(({ kind }) => Number(kind === "class"));
  return counts.length > 0 ? counts : [0];
}

function isNewCall({ file, name, passes }: Call, older: ReadonlyMap<string, FileFacts | undefined>): boolean {
  if (!older.has(file.path)) return false;
  const facts = older.get(file.path);
  if (!isParsed(facts)) return facts === undefined;
  const before = unpackCode(facts);
  const isAlike = (other: ArgumentShape | undefined): boolean => String(other) === String(passes);
  return !before.calls.some(([, , callee], at) => referencedName(callee) === name && isAlike(before.passes?.[at]));
}
