/** What the linker knows of JavaScript's standard library, TypeScript's utility types, React's, and the models of an ORM. */

import { words } from "../../../text.ts";
import { type Library, table } from "../../link/library.ts";

export const library: Library = {
  builtins: words(`
    AbortController Array ArrayBuffer BigInt Boolean Buffer Date Error Function Intl JSON Map Math Number Object Promise
    Proxy Reflect RegExp Set String Symbol TypeError URL URLSearchParams Uint8Array WeakMap WeakSet clearInterval
    clearTimeout console document fetch isFinite isNaN parseFloat parseInt process require setInterval setTimeout
  `),
  commonMethods: words(`
    abort add addEventListener all append apply assign at bind call catch charAt clear close concat create debug delete
    emit end endsWith entries error every exec fill filter finally find findIndex flat flatMap focus forEach format from
    get has hasOwnProperty includes indexOf info join json keys log map match max min next now off on once open parse pipe
    pop push read reduce reject remove removeEventListener repeat replace resolve return reverse send set shift slice some
    sort splice split startsWith stringify substring test text then throw toJSON toLowerCase toString toUpperCase trim
    unshift valueOf values warn write
    appendChild blur click closest contains dispatchEvent getAttribute matches postMessage preventDefault querySelector
    removeChild scrollIntoView scrollTo setAttribute stopPropagation
    arc clip fillRect lineTo moveTo restore rotate scale stroke translate
  `),
  shapes: table({
    list: `Array ReadonlyArray ArrayLike Set ReadonlySet WeakSet Iterable Iterator IterableIterator Generator AsyncIterable
      AsyncIterableIterator AsyncGenerator`,
    map: "Map ReadonlyMap WeakMap Record",
    box: `Promise PromiseLike WeakRef Context createContext Ref ShallowRef ComputedRef WritableComputedRef RefObject
      MutableRefObject`,
    function: "Signal WritableSignal InputSignal ModelSignal",
    same: `Partial Required Readonly NonNullable Omit Pick Exclude Extract NoInfer Awaited freeze seal assign structuredClone
      PropsWithChildren useCallback`,
    consumer: "FC FunctionComponent ComponentType",
    result: "ReturnType InstanceType",
  }),
  functions: table({ element: "useContext", elements: "from", values: "values" }),
  methods: table({
    element: "at deref find findLast get next pop shift",
    same: "catch concat filter finally reverse slice sort splice take toReversed toSorted",
    values: "values",
    pairs: "entries",
    mapped: "map then",
  }),
  callbacks: table({
    visits: "every filter find findIndex findLast flatMap forEach map some then",
    folds: "reduce reduceRight",
    compares: "sort toSorted",
    stores: "add push set unshift",
  }),
  inherited: table({
    instance: "findById findByPk findOne findOneBy findOneOrFail reload",
    builder: "build create update",
    instances: "findAll findBy",
  }),
  mapProperties: words("size"),
};
