/** What the frameworks keep a component's state in: refs, signals, stores and hooks. A value of ours passes through them. */
import type { Call } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import { construct, invoke, type Prepared } from "../../link/infer/calls.ts";
import { unboxed } from "../../link/infer/containers.ts";
import { valuesOfShape } from "../../link/infer/types.ts";
import { type Lazy, lazyValues, UNKNOWN, union, type Values } from "../../link/infer/values.ts";
import { table } from "../../link/library.ts";
import type { MemberAccess } from "../../link/rules.ts";

/** A `computed` one holds the result of the function that it is given, and any other its argument. */
type Maker = "ref" | "computed ref" | "signal" | "computed signal" | "same" | "computed" | "pair" | "store" | "service";

const FRAMEWORKS: [packages: RegExp, makers: Map<string, Maker>][] = [
  [
    /^@angular\//,
    table<Maker>({
      signal: "signal input model required",
      "computed signal": "computed linkedSignal",
      service: "inject",
    }),
  ],
  [
    /^(vue|@vue\/.*|@nuxtjs\/composition-api|#imports)$/,
    table<Maker>({ ref: "ref shallowRef", "computed ref": "computed", same: "reactive shallowReactive readonly" }),
  ],
  [/^(react|preact\/hooks)$/, table<Maker>({ ref: "useRef createRef", computed: "useMemo", pair: "useState" })],
  [/^svelte\/store$/, table<Maker>({ store: "writable readable" })],
];

/** The types of refs, as `library.ts` lists them. */
const REF = /^(|Shallow|Computed|WritableComputed|Mutable)Ref(Object)?$/;

export function libraryResult({ name, file }: Call, { given, frame }: Prepared): Values | undefined {
  const [, makers] = FRAMEWORKS.find(([packages, each]) => each.has(name) && usesPackage(file, packages)) ?? [];
  const maker = makers?.get(name);
  if (!maker) return undefined;
  const { workspace } = frame;
  const [argument = () => UNKNOWN] = given.args;
  const computed = lazyValues(() => union(argument(), (each) => invoke(workspace, each)));
  const held: Lazy = given.types[0] ?? (maker.startsWith("computed") ? computed : argument);
  switch (maker) {
    case "ref":
    case "computed ref":
      return valuesOfShape("box", [held], frame, "Ref");
    case "signal":
    case "computed signal":
      return valuesOfShape("function", [held], frame, "Signal");
    case "store":
      return valuesOfShape("box", [held], frame);
    case "pair":
      // The first state may come from a function.
      return valuesOfShape("tuple", [given.types[0] ?? (() => withoutFunctions(argument())), () => UNKNOWN], frame);
    case "service":
      return given.types[0]?.() ?? union(argument(), (type) => construct(workspace, type));
    default:
      return held();
  }
}

function withoutFunctions(values: Values): Values {
  return values.some(({ kind }) => kind === "function") ? UNKNOWN : values;
}

/** A `.vue` file need not import Vue. */
function usesPackage({ facts }: SourceFile, packages: RegExp): boolean {
  return packages.test(facts.language) || facts.imports.some((specifier) => packages.test(specifier));
}

/** What `ref.value` and `ref.current` give. Undefined for any other access. */
export function contentOfRef({ receiver, name }: MemberAccess): Values | undefined {
  const isRef = receiver.kind === "box" && REF.test(receiver.name ?? "");
  return isRef && ["value", "current"].includes(name) ? unboxed(receiver) : undefined;
}
