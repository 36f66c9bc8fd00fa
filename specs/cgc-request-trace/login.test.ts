import { afterAll, beforeAll, expect, test } from "bun:test";
import { type Pi, startPi } from "../support/pi.ts";
import { writeFiles } from "../support/sandbox.ts";
import { stopAt } from "./servers.ts";
import { expectError, makeShop, sandboxWithoutGate, trace } from "./shop.ts";

/** Neither has a credential's shape, and the server keeps both under harmless names. */
const [VISIT, TICKET] = ["plain-visit-words", "plain-ticket-words"];

const box = sandboxWithoutGate();
const shop = await makeShop(box);
let pi: Pi;
beforeAll(async () => {
  writeFiles(shop.folder, {
    "visit.txt": VISIT,
    "ticket.txt": TICKET,
    "club.js": `const fs = require("node:fs");
const [visit, ticket] = ["visit.txt", "ticket.txt"].map((file) => fs.readFileSync(file, "utf8"));
require("node:http").createServer((request, response) => {
  fs.appendFileSync("seen", request.method + " " + request.url + ";"); // @every
  if (request.url === "/reset") return request.socket.destroy();
  if (request.url === "/login")
    return response.setHeader("set-cookie", "visit=" + visit + "; HttpOnly").end(JSON.stringify({ user: { ticket } }));
  const shown = [request.headers.cookie?.slice(6), request.headers.authorization?.slice(7)];
  console.log("checking", ...shown);
  response.statusCode = shown[0] === visit && shown[1] === ticket ? 200 : 401; // @check
  response.end(shown.join(" "));
}).listen(${shop.port}, "127.0.0.1");`,
  });
  pi = await startPi(box, shop.folder);
});
afterAll(() => box.close());

const login = { method: "POST", path: "/login", body: '{"password":"open sesame"}' };
const headers = { Authorization: "Bearer {{before[0].user.ticket}}" };
const call = (before: object[], request: object, more: object = {}) =>
  shop.start("", [], { entry: "club.js", before, request: { method: "GET", path: "/me", ...request }, ...more });

async function traceAndAnswer(args: object, answer: string) {
  const result = trace(pi, args);
  const dialog = await pi.nextDialog();
  pi.answer(dialog, answer);
  return { ...(await result), title: dialog.title };
}

test("A login's cookie and token reach the request, and never the model", async () => {
  const stops = ["every", "check"].map((mark) => stopAt(shop.folder, "club.js", mark));
  const { text, title } = await traceAndAnswer(call([login], { headers }, { stops }), "Send");
  expect(title).toStartWith("Send POST /login?");
  expect(text).toContain("Before: POST /login, responded 200 OK, set visit\nRequest: GET /me, responded 200 OK");
  expect(text).toContain(`${stops[0]}: bound, hit 1 time`);
  expect(text).toContain('shown = ["[redacted]", "[redacted]"]');
  expect(text).toContain("checking [redacted] [redacted]");
  expect(JSON.stringify(pi.model.requests.at(-1))).not.toMatch(new RegExp(`${VISIT}|${TICKET}`));
  expect(shop.take("seen")).toBe("POST /login;GET /me;");
});

test("One dialog names every unsafe request, and declining sends none", async () => {
  const args = call([login, { method: "GET", path: "/cart" }], { method: "DELETE", headers }, { env: { MODE: "a" } });
  const dialogs = pi.dialogs.length;
  const declined = await traceAndAnswer(args, "Don't send");
  expect(declined.title).toMatch(
    /^Send these 2 requests\?\n1\. POST \/login .*\n2\. DELETE \/me .*\n.*\nEnvironment: MODE/,
  );
  expectError(declined, "REQUEST_DECLINED");
  expect(shop.take("seen")).toBeUndefined();

  expect((await traceAndAnswer(args, "Send")).text).toContain("Request: DELETE /me, responded 200 OK");
  expect([shop.take("seen"), pi.dialogs.length - dialogs]).toEqual(["POST /login;GET /cart;DELETE /me;", 2]);
});

test("When an earlier request fails, the traced one is not sent", async () => {
  const misspelled = { headers: { Authorization: "Bearer {{before[0].user.tiket}}" } };
  const stop = stopAt(shop.folder, "club.js", "check");
  const missing = await trace(pi, call([{ method: "GET", path: "/login" }], misspelled, { stops: [stop] }));
  expectError(missing, "BEFORE_FAILED");
  expect(missing.text).toContain("The response was 200 OK, and it has no field tiket beside ticket.");
  expect(missing.text).toContain(`${stop}: bound, no request was sent`);
  expect(shop.take("seen")).toBe("GET /login;");

  const reset = await trace(pi, call([{ method: "GET", path: "/reset" }], {}));
  expectError(reset, "BEFORE_FAILED");
  expect(reset.text).toContain("Before: GET /reset, sent, no response observed\nRequest: GET /me, not sent");
  expect(shop.take("seen")).toBe("GET /reset;");
});
