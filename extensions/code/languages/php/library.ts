/** What the linker knows of PHP's standard library, and of the frameworks that load models. */

import { words } from "../../../text.ts";
import { type Library, table } from "../../link/library.ts";

export const library: Library = {
  builtins: words("bool false float int never resource string true void"),
  commonMethods: words(`
    add all append bind call count create current delete each exists expects fetch filter find first format get getCode
    getFile getIterator getLine getMessage getName getPrevious getType getValue has invoke key latest map method modify
    next oldest once query read rewind save set toArray update valid where will willReturn with write
  `),
  shapes: table({
    list: "array iterable list non-empty-array non-empty-list ArrayCollection Collection Generator Iterator Traversable",
    class: "class-string",
    self: "self static",
    any: "callable mixed object stdClass",
  }),
  functions: table({
    element: "array_pop array_shift current end reset",
    same: "array_filter array_merge array_reverse array_slice array_unique array_values",
    elements: "iterator_to_array",
  }),
  methods: table({ element: "current first get last pop shift", same: "all filter sortBy toArray values" }),
  inherited: table({
    instance: "create find findOrFail first firstOrCreate firstOrFail fresh make refresh updateOrCreate",
  }),
};

/** The functions of containers and mocking libraries that take a class and return an instance of it. */
export const FACTORIES = words("app createMock createPartialMock createStub get make mock resolve");

/** A value of one of these types is usually of a project's own class, which inherits it through other library types. */
export const DISTANT_BASES = words(`
  Authenticatable Command Event Exception Model Notification Pivot Throwable UserInterface
`);

/** Names that need no import, and that projects also define or import. */
export const OTHER_GLOBALS = words(`
  Attribute Closure Countable DateTime Error Exception Generator Iterator Stringable Throwable
  array_is_list array_key_first array_key_last is_countable is_iterable random_bytes random_int str_contains str_ends_with
  str_starts_with
`);

/** What the base classes of Laravel and Symfony have, and a project often overrides without calling `parent`. */
export const FRAMEWORK_METHODS = words(`
  getConnectionName getKey getKeyName getMorphClass getRouteKey getRouteKeyName getTable newCollection newQuery toJson
`);
