/** What the linker knows of Go's standard library. */

import { words } from "../../../text.ts";
import { type Library, table } from "../../link/library.ts";

export const library: Library = {
  builtins: words(`
    append bool byte cap clear close copy delete error float32 float64 int int32 int64 len make max min new panic print
    println recover rune string uint uint32 uint64 uint8
  `),
  commonMethods: words(`
    Add Bytes Close Do Done Err Error Errorf Fatal Fatalf Flush Format Get Header Len Load Lock Name Next Printf Read Reset
    Run Scan Set Size Store String Unlock Unwrap Value Wait Write WriteString
  `),
  shapes: table({ list: "[]", map: "map", any: "any" }),
};

/** Names that need no import, and that projects also define or import. */
export const OTHER_GLOBALS = words(`
  any comparable complex imag int8 int16 real uint16 uintptr
`);
