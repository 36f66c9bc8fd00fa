/** An HTTP proxy that notes where each connection was meant to go. It passes on only those to loopback. */
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

const REQUEST_LINE = /^(\w+) (?:\w+:\/\/)?([^/ ]+)/;

export async function startProxy() {
  const targets = new Set<string>();
  const sockets: Socket[] = [];
  const server = createServer((client) => {
    sockets.push(client.on("error", () => {}));
    client.once("data", (head) => {
      const [, method, target = ""] = REQUEST_LINE.exec(String(head)) ?? [];
      targets.add(target);
      const [host, port] = target.split(":");
      if (host !== "127.0.0.1") return client.destroy();
      const upstream = connect(Number(port), host).on("error", () => client.destroy());
      sockets.push(upstream);
      if (method === "CONNECT") client.write("HTTP/1.1 200 OK\r\n\r\n");
      else upstream.write(head);
      client.pipe(upstream).pipe(client);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    /** Sets a Pi to this proxy. */
    env: { HTTP_PROXY: url, http_proxy: url },
    targets: () => [...targets],
    [Symbol.dispose]() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
