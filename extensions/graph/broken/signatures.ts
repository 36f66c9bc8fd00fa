/** The functions whose signature an edit changed. */
import type { Definition } from "../../code/link/model.ts";
import type { ParameterShape } from "../../code/read/signatures.ts";
import { isCallable } from "../kinds.ts";
import type { Versions } from "./comparison.ts";

/** We do not know what a class without its own constructor accepted, so every earlier call counts as having fitted. */
const ANYTHING: ParameterShape = { least: 0, most: -1, anyKeyword: true };

/** None of these definitions is part of the graph. */
export interface NewSignature {
  /** For a new constructor, its class. */
  before: Definition;
  after: Definition;
  /** What it took, if that has changed. Other types or defaults cannot make a call's count or keywords wrong. */
  former: ParameterShape[] | undefined;
  /** Whether it has other decorators, which may supply or hide parameters. */
  isRewrapped: boolean;
}

export function newSignatures(
  kept: ReadonlyMap<Definition, Definition>,
  versions: ReadonlyMap<string, Versions>,
): NewSignature[] {
  const takenBy = ({ path, qualifiedName }: Definition, version: keyof Versions): ParameterShape[] =>
    versions.get(path)?.[version].signatures.get(qualifiedName) ?? [];
  const textsOf = ({ path, qualifiedName, name }: Definition, version: keyof Versions): string => {
    const overloads = (versions.get(path)?.[version].definitions ?? []).filter(
      (it) => it.qualifiedName === qualifiedName,
    );
    return overloads.map(({ signature }) => withoutLayout(afterName(signature, name))).join("\n");
  };

  const found = new Map<Definition, NewSignature>();
  for (const [before, after] of kept) {
    const was = takenBy(before, "before");
    const is = takenBy(after, "after");
    const hasOtherParameters = was.length > 0 && is.length > 0 && shapeOf(was) !== shapeOf(is);
    const hasOtherText = isCallable(before) && isCallable(after) && before.signature !== after.signature;
    const hasChanged = hasOtherParameters || (hasOtherText && textsOf(before, "before") !== textsOf(after, "after"));
    if (!hasChanged) continue;
    const isRewrapped = was[0]?.wrappers !== is[0]?.wrappers;
    if (!found.has(after))
      found.set(after, { before, after, former: hasOtherParameters ? was : undefined, isRewrapped });
  }

  const origins = new Map([...kept].map(([before, after]) => [after, before]));
  const present = [...versions.values()].flatMap(({ after }) => after.definitions);
  const constructors = Map.groupBy(
    present.filter(({ kind }) => kind === "constructor"),
    ({ owner }) => owner,
  );
  for (const [type, [first]] of constructors) {
    const before = type && origins.get(type);
    if (!before || !first || origins.has(first)) continue;
    found.set(first, { before, after: first, former: [ANYTHING], isRewrapped: false });
  }
  return [...found.values()];
}

function shapeOf(overloads: ParameterShape[]): string {
  return JSON.stringify(overloads.map((takes) => ({ ...takes, wrappers: undefined })));
}

function afterName(signature: string, name: string): string {
  return signature.slice(signature.indexOf(name) + name.length);
}

/** The same for code that a formatter has only wrapped or requoted. */
function withoutLayout(code: string): string {
  return code
    .replace(/\s+/g, "")
    .replace(/[,;](?=[)\]}>]|$)/g, "")
    .replaceAll("'", '"');
}
