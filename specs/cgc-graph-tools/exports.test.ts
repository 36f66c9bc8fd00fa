import { afterAll, expect, test } from "bun:test";
import { ownSandbox, toolsIn } from "./tools.ts";

const box = ownSandbox();
afterAll(() => box.close());

test("What is exported under another name keeps its callers", async () => {
  const tools = toolsIn(
    box,
    box.folder("exports", {
      "unnamed.js": "module.exports = (x) => {\n  return x\n}\n",
      "object.js": "function stamp() {}\nmodule.exports = { mark: stamp }\n",
      "page.tsx": "function Page() { return <p /> }\nexport default memo(Page)\n",
      "src/money.js": "export default function formatMoney() {}\n",
      "main.js": "const run = require('./unnamed'), object = require('./object')\nrun(1)\nobject.mark()\n",
      "routes.tsx": "const Screen = lazy(() => import('./page'))\nexport const Routes = () => <Screen />\n",
      "src/till.js": "import money from '@/money'\nmoney()\n",
    }),
  );
  expect(await tools.callers("unnamed.js:1")).toEqual(["main.js:2"]);
  expect(await tools.callers("stamp")).toEqual(["main.js:3"]);
  expect(await tools.callers("Page")).toEqual(["routes.tsx:2"]);
  expect(await tools.text("impact", { targets: ["Page"] })).toContain("routes.tsx");
  const { details } = await tools.call("symbol", { names: ["formatMoney"] });
  expect(details.symbols[0].callers).toEqual([{ path: "src/till.js", line: 2, certainty: "name" }]);
});

test("A shared tsconfig's paths start at the project that extends it", async () => {
  const tools = toolsIn(
    box,
    box.folder("config", {
      "tsconfig.base.json": `{ "compilerOptions": { "paths": { "~/*": ["\${configDir}/src/*"] } } }`,
      "app/tsconfig.json": '{ "extends": "../tsconfig.base.json" }',
      "app/src/rates.ts": "export function cents() {}\nexport default { vat: 20 }\n",
      "app/test/tax.test.ts": "import table, { cents } from '~/rates'\ncents(table.vat)\n",
    }),
  );
  expect(await tools.callers("cents")).toEqual(["app/test/tax.test.ts:2"]);
  expect(await tools.text("impact", { targets: ["app/src/rates.ts"] })).toContain("tax.test.ts");
});
