/** The extension as Pi's SDK can run it in a sub-session, which is neither started nor shut down. */
import piCgc from "../../extensions/index.ts";

export default (pi) => piCgc({ ...pi, on: (event, handler) => event.startsWith("session_") || pi.on(event, handler) });
