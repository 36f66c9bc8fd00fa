/** The names and the types of Kotlin's standard library, with those of coroutines and Compose that pass values on. */

import { words } from "../../../text.ts";
import { type Library, lists, table } from "../../link/library.ts";
import { FUNCTION, FUNCTION_WITH_RECEIVER, INTEGER } from "../jvm/keys.ts";
import { ancestorsOf, KOTLIN_NAMES, PARENTS, PRIMITIVES, RESULTS, withParents } from "../jvm/types.ts";
import { COLLECTION_METHODS } from "./linking/collections.ts";

const NUMBERS = "Byte Short Int Long Float Double";
const ARRAYS = "BooleanArray ByteArray CharArray DoubleArray FloatArray IntArray LongArray ShortArray";

/** Kotlin widens no number, and has a mutable kind of each collection. */
const KOTLIN_PARENTS = new Map([
  ...[...PARENTS].filter(([name]) => !PRIMITIVES.has(name)),
  ...lists({
    ...withParents(NUMBERS, "Number Comparable"),
    ...withParents(`${ARRAYS} Array Unit Sequence Flow KType Regex Pair Triple`, ""),
    [INTEGER]: "Int Long Short Byte",
    Char: "Comparable",
    ...withParents("Socket ServerSocket", "Closeable"),
    SSLSocket: "Socket",
    KClass: "KClassifier KAnnotatedElement",
    MutableCollection: "Collection",
    MutableList: "List MutableCollection",
    MutableSet: "Set MutableCollection",
    MutableMap: "Map",
    ...withParents("ArrayList ArrayDeque LinkedList", "MutableList Deque"),
    ...withParents("HashSet TreeSet", "MutableSet"),
    ...withParents("HashMap TreeMap ConcurrentMap", "MutableMap"),
    SharedFlow: "Flow",
    StateFlow: "SharedFlow",
    MutableSharedFlow: "SharedFlow",
    MutableStateFlow: "StateFlow MutableSharedFlow",
  }),
]);

const results = new Map([
  // Android's `toUri` gives a type of its own.
  ...[...RESULTS]
    .filter(([member]) => member !== "toUri")
    .map(([member, type]) => [member, KOTLIN_NAMES.get(type) ?? type] as const),
  ...table({
    Boolean: "all any isBlank isNotBlank isNotEmpty isNullOrBlank isNullOrEmpty none toBoolean",
    Int: "count lastIndex toInt toIntOrNull Char.code Int.MAX_VALUE Int.MIN_VALUE",
    Long: "toLong toLongOrNull Long.MIN_VALUE",
    Byte: "readByte toByte",
    Short: "readShort toShort",
    Char: "toChar",
    Float: "toFloat",
    Double: "toDouble",
    String: `joinToString lowercase padEnd padStart removePrefix removeSuffix substringAfter substringAfterLast
      substringBefore substringBeforeLast trimEnd trimIndent trimMargin trimStart uppercase String.orEmpty`,
    ByteArray: "encodeToByteArray toByteArray",
    Class: "javaClass KClass.java",
    KClass: "Class.kotlin",
    Regex: "toRegex",
  }),
]);

export const library: Library = {
  builtins: words(`
    ${NUMBERS} ${ARRAYS} Any Boolean Char CharSequence Class Comparable Exception Nothing Number Regex String StringBuilder
    System Thread Throwable Unit TODO assert check error print println require
  `),
  commonMethods: new Set([
    ...COLLECTION_METHODS.keys(),
    ...words(`
      add addAll also and or append appendLine apply await build cancel clear clone close compareTo contains containsKey copy emit
      endsWith equals flush format hasNext hashCode indexOf insert invoke isBlank isEmpty isNotEmpty join launch let matches
      put putAll read readLine removeAll replace run send set split start startsWith substring takeIf takeUnless to toByteArray
      toInt toLong toString trim use valueOf write
    `),
  ]),
  shapes: table({
    list: `Array ArrayDeque ArrayList Channel ClosedRange Collection Deque Flow HashSet ImmutableList Iterable Iterator
      LinkedHashSet LinkedList List MutableCollection MutableIterator MutableList MutableSet MutableSharedFlow
      MutableStateFlow Queue ReceiveChannel Sequence Set SharedFlow StateFlow TreeSet`,
    map: "ConcurrentHashMap ConcurrentMap HashMap LinkedHashMap Map MutableMap SortedMap TreeMap",
    box: "AtomicReference Deferred Lazy LiveData MutableLiveData MutableState Optional Provider Result State ThreadLocal WeakReference",
    tuple: "Entry Pair Triple",
    function: `${FUNCTION} ${FUNCTION_WITH_RECEIVER}`,
  }),
  results,
  conversions: new Map([...KOTLIN_PARENTS.keys()].map((type) => [type, ancestorsOf(type, KOTLIN_PARENTS)])),
  finalTypes: words(`${NUMBERS} ${ARRAYS} ${INTEGER} Array Boolean Char Class Pair Regex String URI URL UUID Unit`),
};

/** Every class has these. */
export const ANY_METHODS = words("equals hashCode toString");

/** Names that need no import, and that projects also define or import. */
export const OTHER_GLOBALS = words(`
  Annotation ArithmeticException ArrayDeque AssertionError AutoCloseable Class ClassCastException Comparator Deprecated
  Enum Error Exception Function IllegalArgumentException IllegalStateException IndexOutOfBoundsException Integer
  InterruptedException JvmField JvmInline JvmName JvmOverloads JvmStatic Math Module NoSuchElementException
  NullPointerException NumberFormatException Package Process Runnable Runtime RuntimeException StringBuffer StringBuilder
  Synchronized System Thread Throws Transient UnsupportedOperationException Volatile compareBy maxOf minOf
`);
