/** Where a name that was not found was looked for, which tells whether an edit broke its use. */
import { type Frame, isScoped, type Value, type Values } from "../../../link/infer/values.ts";
import type { Missing } from "../../../link/model.ts";
import { isConstantName, isSingleton, TOP_LEVEL, typeNameOf } from "../keys.ts";
import { CLASS_METHODS, CORE_CONSTANTS, LIBRARY_CONSTANTS, OBJECT_METHODS } from "../library.ts";
import { ancestorsOf, includersOf, isUnseen } from "./ancestors.ts";
import { holdersSeenFrom, holdersWithin, namespaceNames } from "./constants.ts";
import { holderAt, holderOf } from "./holders.ts";
import { inheritedMethods } from "./methods.ts";

/** `receivers` are absent for a plain name. */
export function sought(name: string, frame: Frame, receivers?: Values): Pick<Missing, "holders" | "doubt"> {
  const { workspace, scope } = frame;
  const isConstant = isConstantName(name);
  const holdersOf = (receiver: Value): string[] => {
    if (receiver.kind === "super") return ancestorsOf(workspace, holderAt(scope)).slice(1);
    if (receiver.kind === "module") {
      const named = namespaceNames.get(receiver.module);
      return named === undefined ? [...holdersSeenFrom(workspace, scope)] : [named];
    }
    if (!isScoped(receiver)) return [];
    if (isConstant) return [...holdersWithin(workspace, holderAt(receiver.scope))];
    const holder = holderOf(receiver);
    return [...[holder, ...includersOf(workspace, holder)].flatMap((each) => ancestorsOf(workspace, each)), TOP_LEVEL];
  };
  const ofPlainName = (): string[] =>
    isConstant ? [...holdersSeenFrom(workspace, scope)] : ancestorsOf(workspace, TOP_LEVEL);
  const searched = receivers ? receivers.flatMap(holdersOf) : ofPlainName();
  const holders = CORE_CONSTANTS.has(name) ? searched.filter((each) => each !== TOP_LEVEL) : searched;
  const hasFallback = receivers
    ?.filter(isScoped)
    .some((each) => inheritedMethods(workspace, holderOf(each), "method_missing").length > 0);
  // An instance variable that nothing assigns is nil, and a library may assign it.
  const isComputed = !isConstant && (hasFallback || name.startsWith("@"));
  const isBuiltIn = OBJECT_METHODS.has(name) || (CLASS_METHODS.has(name) && holders.some(isSingleton));
  const mayBeInherited = !isConstant && (isBuiltIn || holders.some(isUnseen));
  const names = holders.filter((each) => !isUnseen(each)).map(typeNameOf);
  if (LIBRARY_CONSTANTS.has(name) && holders.includes(TOP_LEVEL)) return { holders: names, doubt: "global" };
  if (isComputed) return { holders: names, doubt: "computed" };
  return { holders: names, doubt: mayBeInherited ? "inherited" : undefined };
}
