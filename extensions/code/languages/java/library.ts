/** What the linker knows of Java's standard library. */

import { words } from "../../../text.ts";
import { type Library, table } from "../../link/library.ts";
import { CONVERSIONS, FINAL_TYPES, PRIMITIVES, RESULTS } from "../jvm/types.ts";

export const library: Library = {
  builtins: words(`
    Boolean Byte CharSequence Character Class Double Exception Float Integer Long Math Number Object Runnable Short String
    StringBuilder System Thread Throwable boolean byte char double float int long short
  `),
  commonMethods: words(`
    accept add addAll append apply build charAt clear clone close compareTo contains containsKey equals flush forEach format
    get getClass getKey getMessage getName getType getValue hasNext hashCode indexOf isEmpty iterator length map name next
    of put read remove run set size stream substring test toString valueOf values write
  `),
  shapes: table({
    list: "[] List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet Collection Iterable Iterator Queue Deque ArrayDeque Stream",
    map: "Map HashMap TreeMap LinkedHashMap ConcurrentMap ConcurrentHashMap",
    box: "Optional Future CompletableFuture AtomicReference ThreadLocal",
    tuple: "Entry",
    function: "BiFunction Callable Function Supplier",
    procedure: "BiConsumer BiPredicate Consumer Predicate",
  }),
  functions: table({ same: "requireNonNull unmodifiableList unmodifiableMap unmodifiableSet" }),
  methods: table({
    element: `element get getFirst getLast getOrDefault first last next orElse orElseGet orElseThrow peek poll pop
      remove take`,
    same: "clone collect distinct filter findFirst iterator limit skip sorted stream toList",
    values: "values",
    pairs: "entrySet",
    mapped: "map",
  }),
  callbacks: table({ visits: "allMatch anyMatch filter flatMap forEach ifPresent map", compares: "sort sorted" }),
  results: RESULTS,
  conversions: CONVERSIONS,
  finalTypes: FINAL_TYPES,
  valueTypes: PRIMITIVES,
};

/** Every class has these. */
export const OBJECT_METHODS = words("clone equals finalize hashCode toString");

/** What a repository inherits from Spring Data, and often declares again to annotate it. */
export const REPOSITORY_METHODS = words(`
  count delete deleteAll deleteAllById deleteById existsById findAll findAllById findById findOne flush getById
  getReferenceById save saveAll saveAndFlush
`);

/** Names that need no import, and that projects also define or import. */
export const OTHER_GLOBALS = words(`
  AutoCloseable Comparable Deprecated Enum Error Iterable Module Override Package Process Record Runtime ThreadLocal Void
`);
