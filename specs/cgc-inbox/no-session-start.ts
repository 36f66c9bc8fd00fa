/** The extension as Pi's SDK can run it: its tools are called, and `session_start` never comes. */
import piCgc from "../../extensions/index.ts";

export default (pi) => piCgc({ ...pi, on: (event, handler) => event === "session_start" || pi.on(event, handler) });
