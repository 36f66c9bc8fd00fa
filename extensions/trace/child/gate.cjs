// Preloaded into the traced server: opens the inspector and waits there until the stops are set.
// `--inspect-brk` would be inherited by workers and forks, which would then wait for ever. They inherit this preload
// too, but not the marker.
if (process.env.PI_CGC_TRACE_GATE) {
  delete process.env.PI_CGC_TRACE_GATE;
  require("node:inspector").open(0, "127.0.0.1", true);
}
