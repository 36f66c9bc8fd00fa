/** What the linker knows of .NET's own libraries. */

import { words } from "../../../text.ts";
import { type Library, lists, table } from "../../link/library.ts";
import { REFERENCE, STRUCTS } from "./keys.ts";

/** The types that have a keyword, by their full name's last word. */
export const KEYWORD_TYPES = table({
  bool: "Boolean",
  byte: "Byte",
  char: "Char",
  decimal: "Decimal",
  double: "Double",
  float: "Single",
  int: "Int32",
  long: "Int64",
  object: "Object",
  sbyte: "SByte",
  short: "Int16",
  string: "String",
  uint: "UInt32",
  ulong: "UInt64",
  ushort: "UInt16",
});

const NULLABLE_STRUCTS = STRUCTS.replace(/\w+/g, "$&?");
const COMPARABLE = "IComparable IEquatable IConvertible IFormattable ValueType";
const SEQUENCE = "IReadOnlyCollection ICollection IEnumerable";

const CONVERSIONS = lists({
  sbyte: `short int long float double decimal ${COMPARABLE}`,
  byte: `short ushort int uint long ulong float double decimal ${COMPARABLE}`,
  short: `int long float double decimal ${COMPARABLE}`,
  ushort: `int uint long ulong float double decimal ${COMPARABLE}`,
  char: `ushort int uint long ulong float double decimal ${COMPARABLE}`,
  int: `nint long float double decimal Index BigInteger ${COMPARABLE}`,
  uint: `nuint long ulong float double decimal BigInteger ${COMPARABLE}`,
  long: `float double decimal BigInteger ${COMPARABLE}`,
  ulong: `float double decimal BigInteger ${COMPARABLE}`,
  float: `double ${COMPARABLE}`,
  double: COMPARABLE,
  decimal: COMPARABLE,
  bool: COMPARABLE,
  DateTime: `DateTimeOffset ${COMPARABLE}`,
  string: `ReadOnlySpan FormattableString PathString StringValues XName IEnumerable ICloneable ${COMPARABLE}`,
  "[]": `Array ReadOnlySpan Span Memory ReadOnlyMemory IList IReadOnlyList ${SEQUENCE}`,
  List: `IList IReadOnlyList ${SEQUENCE}`,
  Collection: `IList IReadOnlyList ${SEQUENCE}`,
  IList: "ICollection IEnumerable",
  ICollection: "IEnumerable",
  IReadOnlyList: "IReadOnlyCollection IEnumerable",
  IReadOnlyCollection: "IEnumerable",
  IQueryable: "IEnumerable",
  HashSet: `ISet IReadOnlySet ${SEQUENCE}`,
  Dictionary: `IDictionary IReadOnlyDictionary ${SEQUENCE}`,
  MemoryStream: "Stream",
  FileStream: "Stream",
  StringReader: "TextReader",
  StreamReader: "TextReader",
  StringWriter: "TextWriter",
  StreamWriter: "TextWriter",
  Type: "MemberInfo ICustomAttributeProvider IReflect",
  TypeInfo: "Type MemberInfo",
});

/** A struct fits its nullable form next after itself, and the nullable forms widen as the structs do. */
function withNullables(conversions: Map<string, string[]>): Map<string, string[]> {
  const structs = words(STRUCTS);
  const all = new Map(conversions);
  for (const struct of structs) {
    const nullable = `${struct}?`;
    const wider = (conversions.get(struct) ?? []).flatMap((each) => (structs.has(each) ? [each, `${each}?`] : each));
    all.set(struct, [nullable, ...wider]);
    // A nullable struct does not convert implicitly to one that is not nullable.
    const widerNullables = wider.filter((each) => !structs.has(each));
    all.set(nullable, widerNullables);
  }
  return all;
}

export const library: Library = {
  builtins: words(`
    ${STRUCTS} ${NULLABLE_STRUCTS} object string void Activator Array Console Convert Debug Enum Enumerable Exception
    Math Regex StringBuilder Type Uri
  `),
  commonMethods: words(`
    Add AddRange All Any Append Build Cast Clear Clone Close Compare CompareTo Concat Contains ContainsKey CopyTo Count
    Create Dispose DisposeAsync Distinct EndsWith Equals Execute ExecuteAsync Exists Find FindAsync First
    FirstOrDefault Flush ForEach Format Get GetAsync GetEnumerator GetHashCode GetType GetValue IndexOf Insert Invoke
    Join Last Load Log Map Max Min MoveNext Open Parse Peek Pop Push Read ReadAsync Remove RemoveAt Replace Reset
    Reverse Run SaveChanges SaveChangesAsync Select Send SendAsync Set SetValue Single Skip Sort Split Start StartsWith
    Stop Sum Take ToArray ToDictionary ToList ToString Trim TryGetValue TryParse Update Where Write WriteAsync
    WriteLine
  `),
  shapes: table({
    list: `[] BlockingCollection Collection ConcurrentBag ConcurrentQueue ConcurrentStack DbSet HashSet
      IAsyncEnumerable ICollection IEnumerable IEnumerator IImmutableList IList ImmutableArray ImmutableHashSet
      ImmutableList IOrderedEnumerable IOrderedQueryable IQueryable IReadOnlyCollection IReadOnlyList IReadOnlySet
      ISet LinkedList List ObservableCollection Queue ReadOnlyCollection ReadOnlySpan SortedSet Span Stack`,
    map: `ConcurrentDictionary Dictionary FrozenDictionary IDictionary ImmutableDictionary IReadOnlyDictionary
      KeyedCollection ReadOnlyDictionary SortedDictionary SortedList`,
    tuple: "KeyValuePair Tuple ValueTuple",
    box: "AsyncLocal IOptions IOptionsMonitor IOptionsSnapshot Lazy Mock Task ThreadLocal ValueTask",
    same: `${REFERENCE} Expression Nullable`,
    function: "Converter Func",
    procedure: "Action Predicate",
    any: "dynamic",
  }),
  methods: table({
    element: `Dequeue ElementAt ElementAtOrDefault Find FindLast First FirstOrDefault GetOrAdd GetResult
      GetValueOrDefault Last LastOrDefault MaxBy MinBy Peek Pop Single SingleOrDefault`,
    same: "AsNoTracking AsReadOnly AsSpan ConfigureAwait FindAll GetAwaiter GetRange Include Slice ThenInclude WithCancellation",
    mapped: "ConvertAll Select",
  }),
  callbacks: table({
    visits: `All Any Average ConvertAll Count DistinctBy Exists Find FindAll FindIndex FindLast First FirstOrDefault
      ForEach GroupBy Include Last LastOrDefault Max MaxBy Min MinBy OrderBy OrderByDescending RemoveAll Select
      SelectMany Setup Single SingleOrDefault SkipWhile Sum TakeWhile ThenBy ThenByDescending ToDictionary ToLookup
      TrueForAll Verify Where`,
    compares: "Sort",
    stores: "Add Append Contains Enqueue Insert Push Remove TryAdd TryDequeue TryGetValue TryPeek TryPop TryRemove",
  }),
  results: table({
    string: `FullName Message Name PadLeft PadRight ReadLine ReadToEnd Substring ToLower ToLowerInvariant ToString
      ToUpper ToUpperInvariant Trim TrimEnd TrimStart`,
    int: "CompareTo Count GetHashCode IndexOf LastIndexOf ToInt32",
    long: "Ticks ToInt64",
    bool: "All Any Contains ContainsKey EndsWith Equals HasValue IsNullOrEmpty IsNullOrWhiteSpace StartsWith ToBoolean",
    Type: "BaseType FieldType GetType ParameterType PropertyType",
    Guid: "NewGuid",
    DateTime: "LocalDateTime ToDateTime UtcDateTime",
    decimal: "ToDecimal",
    double: "ToDouble TotalMilliseconds TotalSeconds",
  }),
  conversions: withNullables(CONVERSIONS),
  finalTypes: words(`${STRUCTS} ${NULLABLE_STRUCTS} string Type Uri []`),
  valueTypes: words(STRUCTS),
};

/** Every type has these. */
export const OBJECT_METHODS = words("Equals GetHashCode GetType MemberwiseClone ReferenceEquals ToString");

/** Names of the library that need only a usual `using`, and that projects also define. */
export const OTHER_GLOBALS = words(`
  Attribute Buffer Color Directory Environment File Index Path Point Process Random Range Stream Thread Timer Version
`);
