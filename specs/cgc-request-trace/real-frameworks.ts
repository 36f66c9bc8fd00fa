/** `npm run test:frameworks`: traces real fastify-cli, NestJS and Next.js, installed from npm, through real Pi. */
import { afterAll, expect, test } from "bun:test";
import { startPi } from "../support/pi.ts";
import { processes } from "../support/processes.ts";
import { APPLICATIONS, install, nest, PATH } from "./frameworks.ts";
import { freePort, installTsx } from "./servers.ts";
import { expectError, sandboxWithoutGate, trace } from "./shop.ts";

const box = sandboxWithoutGate();
const request = { method: "GET", path: PATH };
afterAll(() => box.close());

for (const [name, application] of Object.entries(APPLICATIONS)) {
  test(`${name} is traced in one call`, async () => {
    const { folder, stops } = install(box, name, application);
    const [pi, port] = [await startPi(box, folder), await freePort()];
    for (const [how, launch] of Object.entries(application.launches(String(port)))) {
      const { text } = await trace(pi, { action: "start", ...launch, port, request, stops });
      if (process.env.SHOW) console.log(text);
      expect(text, how).toContain(`Port ${port} is free`);
      expect(text, how).toContain('{"id":7,"total":22}');
      for (const stop of stops) expect(text, how).toContain(`${stop}: bound, hit 1 time`);
      // A production build has other names for its variables.
      if (how !== "next start") expect(text, how).toMatch(/\bid = 7\n[\s\S]*\bnet = 21\n/);
      expect(processes().filter(({ command }) => command.includes(`${folder}/`))).toEqual([]);
    }
    await pi.stop();
  });
}

test("NestJS's source gets the advice to build it, with and without tsx", async () => {
  const { folder } = install(box, "unbuilt", { ...nest, build: undefined });
  const [pi, port] = [await startPi(box, folder), await freePort()];
  const call = { action: "start", entry: "src/main.ts", env: { PORT: String(port) }, port, request };
  expectError(await trace(pi, call), "SERVER_NEEDS_BUILD");
  installTsx(folder);
  expect((await trace(pi, call)).text).toMatch(/asks for decorator metadata.* Build it with source maps/);
});
