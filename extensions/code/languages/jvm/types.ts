/** The JDK's types that overloads are most often told apart by: what each extends, and what its methods give. */

import { words } from "../../../text.ts";
import { lists, table } from "../../link/library.ts";

/**
 * The direct supertypes of each type, or the next wider primitive. A supertype that is in this table is never left out.
 */
export const PARENTS = lists({
  ...withParents("boolean double Void", ""),
  "[]": "Cloneable Serializable",
  byte: "short",
  ...withParents("short char", "int"),
  int: "long",
  long: "float",
  float: "double",
  ...withParents(
    "Boolean Character Enum Date File URI UUID Duration Instant LocalDate LocalDateTime",
    "Comparable Serializable",
  ),
  ...withParents("Byte Short Integer Long Float Double BigDecimal BigInteger", "Number Comparable"),
  ...withParents("AtomicInteger AtomicLong", "Number"),
  ...withParents("Number Throwable URL Pattern Locale Optional AtomicBoolean", "Serializable"),
  ...withParents(
    "Cloneable Comparable Serializable CharSequence Appendable Readable Flushable AutoCloseable Type Iterable",
    "",
  ),
  ...withParents("Iterator Map Entry ByteBuffer Runnable Callable Comparator Supplier Consumer Function Predicate", ""),
  String: "CharSequence Comparable Serializable",
  ...withParents("StringBuilder StringBuffer", "CharSequence Appendable Comparable Serializable"),
  CharBuffer: "CharSequence Appendable Readable Comparable",
  Class: "Type Serializable",
  Charset: "Comparable",
  Path: "Comparable Iterable",

  Collection: "Iterable",
  ...withParents("List Set Queue", "Collection"),
  Deque: "Queue",
  ArrayList: "List Serializable",
  LinkedList: "List Deque Serializable",
  ArrayDeque: "Deque Serializable",
  ...withParents("HashSet TreeSet", "Set Serializable"),
  LinkedHashSet: "HashSet",
  ConcurrentMap: "Map",
  ...withParents("HashMap TreeMap Properties", "Map Serializable"),
  LinkedHashMap: "HashMap",
  ConcurrentHashMap: "ConcurrentMap Serializable",

  ...withParents("Closeable Stream", "AutoCloseable"),
  InputStream: "Closeable",
  OutputStream: "Closeable Flushable",
  Reader: "Readable Closeable",
  Writer: "Appendable Closeable Flushable",
  ...withParents("ByteArrayInputStream FileInputStream FilterInputStream ObjectInputStream", "InputStream"),
  ...withParents("ByteArrayOutputStream FileOutputStream FilterOutputStream ObjectOutputStream", "OutputStream"),
  ...withParents("BufferedInputStream DataInputStream", "FilterInputStream"),
  ...withParents("BufferedOutputStream DataOutputStream", "FilterOutputStream"),
  PrintStream: "FilterOutputStream Appendable",
  ...withParents("BufferedReader CharArrayReader FilterReader InputStreamReader StringReader", "Reader"),
  ...withParents("BufferedWriter CharArrayWriter FilterWriter OutputStreamWriter PrintWriter StringWriter", "Writer"),
  FileReader: "InputStreamReader",
  FileWriter: "OutputStreamWriter",

  ...withParents("Exception Error", "Throwable"),
  ...withParents("RuntimeException IOException InterruptedException", "Exception"),
  ...withParents(
    "IllegalArgumentException IllegalStateException NullPointerException UncheckedIOException",
    "RuntimeException",
  ),
});

const BOXES = new Map(
  Object.entries({
    boolean: "Boolean",
    byte: "Byte",
    char: "Character",
    short: "Short",
    int: "Integer",
    long: "Long",
    float: "Float",
    double: "Double",
  }),
);

export function withParents(names: string, parents: string): Record<string, string> {
  return Object.fromEntries([...words(names)].map((name) => [name, parents]));
}

export function ancestorsOf(type: string, parents = PARENTS): string[] {
  const found = new Set(parents.get(type));
  for (const parent of found) for (const next of parents.get(parent) ?? []) found.add(next);
  return [...found];
}

export const PRIMITIVES: ReadonlySet<string> = new Set(BOXES.keys());

/** What a type becomes by boxing or unboxing, which Java tries only if nothing else fits. */
function boxingTargetsOf(type: string): string[] {
  const other = BOXES.get(type) ?? [...BOXES].find(([, box]) => box === type)?.[0];
  return other ? [other, ...ancestorsOf(other)] : [];
}

export const CONVERSIONS = new Map(
  [...PARENTS.keys()].map((type) => [type, [...ancestorsOf(type), ...boxingTargetsOf(type)]]),
);

export const FINAL_TYPES = new Set([
  ...BOXES.keys(),
  ...BOXES.values(),
  ...words("[] Class String Optional URI URL UUID"),
]);

/** The members that give each type. An entry for `Type.member` takes precedence over one for `member`. */
export const RESULTS = table({
  boolean:
    "booleanValue contains containsKey endsWith equals equalsIgnoreCase hasNext isEmpty startsWith AtomicBoolean.get",
  char: "charAt charValue",
  int: "compareTo hashCode indexOf intValue lastIndexOf length ordinal parseInt size AtomicInteger.get Integer.MAX_VALUE",
  long: "currentTimeMillis longValue nanoTime parseLong toEpochMilli toMillis AtomicLong.get File.length Files.size Long.MAX_VALUE",
  float: "floatValue",
  double: "doubleValue parseDouble",
  byte: "byteValue",
  short: "shortValue",
  String: `displayName getAbsolutePath getCanonicalName getMessage getSimpleName readLine substring toLowerCase toString
    toUpperCase trim Charset.name Class.getName File.getName Matcher.group String.concat String.format String.join
    String.replace String.replaceAll String.valueOf`,
  Class: "getClass Class.forName",
  Charset: "defaultCharset Charset.forName ISO_8859_1 US_ASCII StandardCharsets.UTF_8",
  Path: "toAbsolutePath toPath toRealPath Path.getParent Path.of Path.resolve Paths.get",
  File: "getParentFile toFile",
  URI: "toURI toUri URI.create",
  URL: "toURL",
  Instant: "toInstant Instant.now Instant.ofEpochMilli",
  InputStream: "getInputStream getResourceAsStream newInputStream openStream",
  OutputStream: "getOutputStream newOutputStream",
  Throwable: "getCause",
  Iterator: "iterator",
  Stream: "stream",
  List: "asList emptyList singletonList subList List.of",
});

/** Kotlin's name for one of Java's types. */
export const KOTLIN_NAMES = table({
  Boolean: "boolean",
  Byte: "byte",
  Char: "char Character",
  Short: "short",
  Int: "int Integer",
  Long: "long",
  Float: "float",
  Double: "double",
  Any: "Object",
});
