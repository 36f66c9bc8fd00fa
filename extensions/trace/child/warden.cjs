// Holds a second debugger session on the traced server. A paused server resumes when its last session closes, so
// without this one, killing Pi would let the paused code run on. When Pi goes, stdin ends and the server is killed.
//
// Reads one line from stdin, "<pid> <inspector URL>", and writes one to stdout once the session stands.
const { randomBytes } = require("node:crypto");
const { connect } = require("node:net");

const ENABLE = '{"id":1,"method":"Debugger.enable"}';

/**
 * Speaks just enough WebSocket to send one command, since Node 20 has no client.
 * @param {URL} url
 */
function attach(url) {
  const socket = connect(Number(url.port), url.hostname);
  const key = randomBytes(16).toString("base64");
  const headers = [`Host: ${url.host}`, "Connection: Upgrade", "Upgrade: websocket", `Sec-WebSocket-Key: ${key}`];
  socket.write(`GET ${url.pathname} HTTP/1.1\r\n${headers.join("\r\n")}\r\n\r\n`);
  socket.once("data", () => {
    socket.write(Buffer.from([0x81, 0x80 | ENABLE.length, 0, 0, 0, 0, ...Buffer.from(ENABLE)]));
    // The first script that it lists shows that the command is being carried out, ahead of any that Pi sends next.
    socket.once("data", () => process.stdout.write("attached\n"));
  });
  // The server has gone, and its id may soon be another process's.
  socket.on("error", () => process.exit(1)).on("close", () => process.exit());
}

process.stdin.once("data", (line) => {
  const [pid, url = ""] = String(line).trim().split(" ");
  const killServer = () => {
    try {
      process.kill(process.platform === "win32" ? Number(pid) : -Number(pid), "SIGKILL");
    } finally {
      process.exit();
    }
  };
  process.stdin.on("close", killServer);
  process.on("SIGINT", killServer).on("SIGTERM", killServer);
  attach(new URL(url));
});
