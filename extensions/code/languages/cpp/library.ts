/** What the linker knows of the standard libraries of C and C++, and of Qt's and Boost's pointers and sequences. */

import { words } from "../../../text.ts";
import { type Library, table } from "../../link/library.ts";
import { CONST, ELLIPSIS, FUNCTION, POINTER, REFERENCE, RVALUE_REFERENCE, ZERO } from "./forms.ts";

/** The type behind each name of a number, as on 64-bit Linux and macOS. */
export const NUMBERS: ReadonlyMap<string, string> = new Map([
  ...["bool", "char", "float", "double", "long double", "long long", "unsigned long long"].map(itself),
  ...["signed char", "unsigned char", "unsigned short", "unsigned long"].map(itself),
  ...table({
    int: `int int32_t ${ZERO}`,
    unsigned: "unsigned uint32_t",
    short: "short int16_t",
    long: "long int64_t intptr_t ptrdiff_t ssize_t",
    "signed char": "int8_t",
    "unsigned char": "uint8_t",
    "unsigned short": "uint16_t",
    "unsigned long": "size_t uint64_t uintptr_t",
  }),
  ...["wchar_t", "char8_t", "char16_t", "char32_t"].map(itself),
]);

function itself(name: string): [string, string] {
  return [name, name];
}

export const STRINGS = words("string string_view");
export const STREAMS = words(`
  fstream ifstream iostream istream istringstream ofstream ostream ostringstream stringstream
`);
export const SMART_POINTERS = words(`
  auto_ptr intrusive_ptr scoped_ptr shared_ptr unique_ptr weak_ptr QPointer QScopedPointer QSharedPointer
`);
export const ITERATOR_TYPES = words("const_iterator const_reverse_iterator iterator reverse_iterator");
export const ITERATOR_METHODS = words("begin cbegin cend crbegin crend end find lower_bound rbegin rend upper_bound");

/** No program can define these types, so they are never searched for. */
export const RESERVED_TYPES = new Set([
  CONST,
  ELLIPSIS,
  FUNCTION,
  POINTER,
  REFERENCE,
  RVALUE_REFERENCE,
  ZERO,
  "char",
  "int",
  "void",
]);

/** What a system's headers declare, and a project may define too for a platform that lacks it. */
export const C_FUNCTIONS = words(`
  abort abs accept assert atoi bind calloc close connect exit fclose fopen fprintf fread free fwrite getenv getline getopt
  listen log malloc max memcmp memcpy memmove memset min open poll printf puts qsort rand read realloc recv remove rename
  select send signal sleep snprintf socket sprintf stat strcat strchr strcmp strcpy strdup strerror strlcat strlcpy strlen
  strncmp strncpy strndup strnlen strstr strtol swap time vsnprintf wait write
`);

export const C_HEADERS = words(`
  assert ctype errno fcntl float inttypes limits locale math memory pthread setjmp signal stdarg stdbool stddef stdint stdio
  stdlib string strings time unistd wchar
`);

export const library: Library = {
  builtins: new Set([...RESERVED_TYPES, ...NUMBERS.keys(), ...STRINGS, "nullptr_t"]),
  commonMethods: words(`
    append assign at back begin c_str cbegin cend clear close compare contains count data emplace emplace_back empty end erase
    fill find first flush front get good insert join length load lock open peek pop pop_back pop_front push push_back
    push_front put rbegin read release rend reserve reset resize second size store str substr swap top unlock value wait
    what write
  `),
  shapes: table({
    same: `${CONST} ${REFERENCE} ${RVALUE_REFERENCE} decay_t function remove_const_t remove_cv_t remove_reference_t`,
    callable: FUNCTION,
    // An iterator stands for its collection, so `*` and `->` look into a sequence as they do into a pointer.
    box: `${POINTER} ${[...SMART_POINTERS].join(" ")} array deque forward_list initializer_list list multiset optional
      priority_queue queue set span stack unordered_multiset unordered_set vector QList QQueue QSet QStack QVector`,
    map: "map multimap unordered_map unordered_multimap",
    tuple: "pair tuple",
  }),
  methods: table({
    element: "at back emplace_back first front last top value value_or",
    same: `${[...ITERATOR_METHODS].join(" ")} data get lock release`,
  }),
  callbacks: table({ stores: "push push_back push_front" }),
  results: new Map([
    ...table({ size_t: "string.size string.length vector.size", bool: "string.empty vector.empty" }),
    ...table({ string: "string.substr stringstream.str ostringstream.str" }),
  ]),
};
