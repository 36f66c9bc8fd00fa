// Holds a second debugger session on each traced process. A paused process resumes when its last session closes, so
// without these, killing Pi would let the paused code run on. When Pi goes, stdin ends and the server is killed.
//
// Its argument is the server's process group. It reads "attach <inspector URL>" and "detach <inspector URL>" from
// stdin, and writes "attached <inspector URL>" to stdout once that session is open.
const { createInterface } = require("node:readline");
const { WebSocket } = require("ws");

const UNLIMITED = 0;

const group = Number(process.argv[2]);
/** @type {Map<string, import("ws").WebSocket>} */
const sessions = new Map();

/** @param {string} url */
function attach(url) {
  const socket = new WebSocket(url, { maxPayload: UNLIMITED, perMessageDeflate: false, skipUTF8Validation: true });
  sessions.set(url, socket);
  socket.once("open", () => socket.send(JSON.stringify({ id: 1, method: "Debugger.enable" })));
  // The first message shows that the command is being carried out, ahead of any that Pi sends next.
  socket.once("message", () => process.stdout.write(`attached ${url}\n`));
  socket.on("error", () => {}); // `close` follows.
  socket.on("close", () => {
    sessions.delete(url);
    // The server has gone, and its id may soon be another process's.
    if (sessions.size === 0) process.exit();
  });
}

function killServer() {
  try {
    if (sessions.size > 0) process.kill(process.platform === "win32" ? group : -group, "SIGKILL");
  } finally {
    process.exit();
  }
}

process.on("SIGINT", killServer).on("SIGTERM", killServer);
// Writing to a Pi that has just died must not end this process before it has killed the server.
process.stdout.on("error", killServer);
createInterface({ input: process.stdin })
  .on("close", killServer)
  .on("line", (line) => {
    const [command, url = ""] = line.split(" ");
    if (command === "attach") attach(url);
    else sessions.get(url)?.terminate();
  });
