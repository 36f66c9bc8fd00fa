// Holds a second debugger session on each traced process. A paused process resumes when its last session closes, so
// without these, killing Pi would let the paused code run on. When Pi goes, stdin ends and the server is killed.
//
// Its argument is the server's process group. It reads "attach <inspector URL>" and "detach <inspector URL>" from stdin,
// and writes "attached <inspector URL>" to stdout once that session stands.
const { randomBytes } = require("node:crypto");
const { connect } = require("node:net");
const { createInterface } = require("node:readline");

const ENABLE = '{"id":1,"method":"Debugger.enable"}';

const group = Number(process.argv[2]);
/** @type {Map<string, import("node:net").Socket>} */
const sessions = new Map();

/**
 * Speaks just enough WebSocket to send one command, since Node 20 has no client.
 * @param {string} address
 */
function attach(address) {
  const url = new URL(address);
  const socket = connect(Number(url.port), url.hostname);
  sessions.set(address, socket);
  const key = randomBytes(16).toString("base64");
  const headers = [`Host: ${url.host}`, "Connection: Upgrade", "Upgrade: websocket", `Sec-WebSocket-Key: ${key}`];
  socket.write(`GET ${url.pathname} HTTP/1.1\r\n${headers.join("\r\n")}\r\n\r\n`);
  socket.once("data", () => {
    socket.write(Buffer.from([0x81, 0x80 | ENABLE.length, 0, 0, 0, 0, ...Buffer.from(ENABLE)]));
    // The first script that it lists shows that the command is being carried out, ahead of any that Pi sends next.
    socket.once("data", () => process.stdout.write(`attached ${address}\n`));
  });
  socket.on("error", () => {}); // `close` follows.
  socket.on("close", () => {
    sessions.delete(address);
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
    const [order, address = ""] = line.split(" ");
    if (order === "attach") attach(address);
    else sessions.get(address)?.destroy();
  });
