// Preloaded into the traced server and into each Node process below it. It opens the inspector and waits there until
// the stops are set. `--inspect-brk` would be inherited by workers and forks, which would then wait for ever.
//
// The launched process waits before any of its code runs. One below it waits when it first listens, so that a compiler
// or a migration that the server runs is left alone.
const { renameSync, writeFileSync } = require("node:fs");
const inspector = require("node:inspector");
const { Server } = require("node:net");
const { join } = require("node:path");
const { intercept, passOn, takeRunFolder } = require("./descendants.cjs");

/** @param {() => void} onFirst */
function noteServers(onFirst) {
  // Node lists no handle for a cluster worker's server.
  const servers = new Set();
  Object.defineProperty(process, Symbol.for("pi-cgc.servers"), { value: servers });
  intercept(Server.prototype, "listen", (args, server) => {
    if (servers.size === 0) onFirst();
    servers.add(server);
    return args;
  });
}

/** A pause that a debugger session inside the server asks for is the user's, and V8 does not say who asked. */
function noteOtherDebuggers() {
  intercept(inspector.Session.prototype, "post", (args) => {
    const note = { value: args[1]?.state, configurable: true };
    if (args[0] === "Debugger.setPauseOnExceptions")
      Object.defineProperty(process, Symbol.for("pi-cgc.pauseOnExceptions"), note);
    return args;
  });
}

/**
 * A child's stderr may go anywhere, so it leaves its address in the run's private folder.
 * @param {string} folder
 */
function announceAndWait(folder) {
  const file = join(folder, String(process.pid));
  try {
    // An inspector that the launcher asked for may be open to other hosts.
    if (inspector.url()) inspector.close();
    inspector.open(0, "127.0.0.1");
    writeFileSync(`${file}.part`, String(inspector.url()));
    renameSync(`${file}.part`, file);
  } catch {
    // The folder was removed when its run ended, so no debugger would attach.
    return inspector.close();
  }
  inspector.waitForDebugger();
}

const isLaunched = Boolean(process.env.PI_CGC_TRACE_LAUNCHED);
delete process.env.PI_CGC_TRACE_LAUNCHED;
// A worker thread runs this preload too, but finds nothing left to take.
const folder = takeRunFolder();
if (folder) {
  passOn(folder);
  noteOtherDebuggers();
  noteServers(() => {
    if (!isLaunched) announceAndWait(folder);
  });
  if (isLaunched) inspector.open(0, "127.0.0.1", true);
}
