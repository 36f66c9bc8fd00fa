import { posix } from "node:path";
import { ANSWER, withTests } from "./project.ts";

const ESM = { "src/answer.js": `export function answer() { return ${ANSWER}; }\n` };
const CJS = { "src/answer.js": `exports.answer = function answer() { return ${ANSWER}; };\n` };
const INSTALL = "npm install --no-audit --no-fund --no-package-lock --loglevel=error";
const json = JSON.stringify;

const source = (path) => `./${posix.relative(posix.dirname(path), "src/answer.js")}`;
const body = (n, extra = "") =>
  `test("answer", (${extra && "t"}) => { if (answer() === ${n}) throw new Error("wrong"); ${extra} });\n`;
const esm = (header, extra?) => (n, path) => `${header}\nimport { answer } from "${source(path)}";\n${body(n, extra)}`;
const cjs = (header) => (n, path) => `${header}\nconst { answer } = require("${source(path)}");\n${body(n)}`;
const VITEST = esm('import { test } from "vitest";');
const NODE = cjs('const { test } = require("node:test");');
const NEEDS_ZONE = 'if (process.env.ZONE !== "a b") throw new Error("no ZONE");';

function manifest(test, devDependencies = {}, more = {}) {
  return {
    "package.json": json({ name: "app", version: "1.0.0", scripts: test ? { test } : {}, devDependencies, ...more }),
  };
}

export const PATTERNS = {
  jest: withTests(["src/plain.test.js", "app/[id]/page.test.js", "app/(shop)/a+b.test.js"], cjs(""), {
    files: { ...CJS, ...manifest("jest", { jest: "30" }) },
    commands: ["npx jest --runTestsByPath src/plain.test.js 'app/[id]/page.test.js' 'app/(shop)/a+b.test.js'"],
    setup: INSTALL,
  }),
  node: withTests(["src/plain.test.js", "app/[id]/page.test.js", "app/(shop)/it's $HOME.test.js"], NODE, {
    files: { ...CJS, ...manifest("node --test") },
    commands: ["node --test src/plain.test.js 'app/(shop)/it'\\''s $HOME.test.js' && node 'app/[id]/page.test.js'"],
  }),
  vitest: withTests(["src/plain.test.js", "app/[id]/page.test.js"], VITEST, {
    files: { ...ESM, ...manifest("vitest run --silent", { vitest: "3" }, { type: "module" }) },
    commands: ["npx vitest run --silent --run src/plain.test.js 'app/[id]/page.test.js'"],
    setup: INSTALL,
  }),
  mocha: withTests(["test/plain.js", "test/[id]/page.js"], cjs("const test = it;"), {
    files: { ...CJS, ...manifest("mocha --recursive", { mocha: "11" }) },
    commands: ["npx mocha --recursive test/plain.js 'test/[id]/page.js'"],
    setup: INSTALL,
  }),
  ava: withTests(["test/plain.js", "test/[id]/page.js"], esm('import test from "ava";', "t.pass();"), {
    files: { ...ESM, ...manifest("ava", { ava: "6" }, { type: "module" }) },
    commands: ["npx ava test/plain.js 'test/?id?/page.js'"],
    setup: INSTALL,
  }),
  bun: withTests(["src/plain.test.js", "app/[id]/page.test.js"], esm('import { test } from "bun:test";'), {
    files: { ...ESM, ...manifest("bun test") },
    commands: ["bun test ./src/plain.test.js './app/[id]/page.test.js'"],
  }),
};

export const MONOREPOS = {
  "one root configuration": withTests(["packages/ui/a.test.js", "packages/api/b.test.js"], esm(""), {
    files: {
      ...ESM,
      ...manifest("vitest", { vitest: "3" }, { type: "module" }),
      "vitest.config.js": 'export default { test: { globals: true, include: ["packages/**/*.test.js"] } };\n',
      "packages/ui/package.json": json({ type: "module", devDependencies: { "@testing-library/jest-dom": "6" } }),
      "packages/api/package.json": json({ type: "module", scripts: { test: "vitest" } }),
    },
    commands: ["npx vitest run packages/ui/a.test.js packages/api/b.test.js"],
    setup: INSTALL,
  }),
  "Vitest's projects": withTests(["server/a.check.js", "packages/ui/b.test.js"], VITEST, {
    files: {
      ...ESM,
      ...manifest("vitest run --project server", { vitest: "3" }, { type: "module" }),
      "vitest.config.js": `export default {
        test: { projects: ["packages/*", { test: { name: "server", include: ["server/*.check.js"] } }] },
      };`,
    },
    commands: ["npx vitest run server/a.check.js packages/ui/b.test.js"],
    setup: INSTALL,
  }),
  "a project that imports the configuration which lists it": withTests(["packages/ui/a.check.js"], VITEST, {
    files: {
      ...ESM,
      ...manifest("vitest", { vitest: "3" }, { type: "module" }),
      "vitest.config.js": 'export default { test: { projects: ["packages/*"] } };',
      "packages/ui/vitest.config.js": `import root from "../../vitest.config.js";
        export default { test: { ...root.test, include: ["*.check.js"] } };`,
    },
    commands: ["npx vitest run packages/ui/a.check.js"],
    setup: INSTALL,
  }),
  "a second configuration of Jest": withTests(["src/a.spec.js", "test/b.e2e-spec.js"], cjs(""), {
    files: {
      ...CJS,
      ...manifest(
        "",
        { jest: "30" },
        {
          scripts: { test: "jest", "test:e2e": "jest --config ./test/jest-e2e.json" },
          jest: { rootDir: "src", testRegex: ".*\\.spec\\.js$" },
        },
      ),
      "test/jest-e2e.json": json({ rootDir: ".", testRegex: ".e2e-spec.js$" }),
    },
    commands: [
      "npx jest --runTestsByPath src/a.spec.js",
      "npx jest --config ./test/jest-e2e.json --runTestsByPath test/b.e2e-spec.js",
    ],
    setup: INSTALL,
  }),
};

export const SCRIPTS = {
  "variables and flags": withTests(["src/a.test.js"], esm(NEEDS_ZONE), {
    files: {
      ...ESM,
      ...manifest(
        "ZONE='a b' NODE_OPTIONS=--experimental-vm-modules jest -i && echo done",
        { jest: "30" },
        { type: "module" },
      ),
    },
    commands: ["ZONE='a b' NODE_OPTIONS=--experimental-vm-modules npx jest -i --runTestsByPath src/a.test.js"],
    setup: INSTALL,
  }),
  "a wrapper, behind another script": withTests(
    ["test/a.spec.js"],
    cjs(`${NEEDS_ZONE} const test = globalThis.check;`),
    {
      files: {
        ...CJS,
        ...manifest(
          "",
          { mocha: "11", "cross-env": "7" },
          {
            scripts: {
              test: "eslint . && npm run unit",
              unit: `cross-env ZONE="a b" mocha --exit test/setup.js 'test/**/*.spec.js' || true`,
            },
          },
        ),
        "test/setup.js": "globalThis.check = (...all) => globalThis.it(...all);\n",
      },
      commands: ["npx cross-env ZONE='a b' mocha test/setup.js --exit test/a.spec.js"],
      setup: INSTALL,
    },
  ),
  "a build before the tests": withTests(["test/a.test.js"], (n, path) => NODE(n, path).replace("src/answer", "built"), {
    files: { ...CJS, ...manifest("", {}, { scripts: { pretest: "cp src/answer.js built.js", test: "node --test" } }) },
    commands: ["npm test -- test/a.test.js"],
  }),
  "Node's own flags": withTests(["test/a.test.ts"], esm('import { test } from "node:test";\nenum Unused { One }'), {
    files: { ...ESM, ...manifest("node --import tsx --test test/*.test.ts", { tsx: "4" }, { type: "module" }) },
    commands: ["node --import tsx --test test/a.test.ts"],
    setup: INSTALL,
  }),
  pnpm: withTests(["app/[id]/a.test.js"], VITEST, {
    files: {
      ...ESM,
      ...manifest("vitest", { vitest: "3" }, { type: "module" }),
      "pnpm-workspace.yaml": "packages: []\n",
    },
    commands: ["pnpm exec vitest run 'app/[id]/a.test.js'"],
    needs: ["pnpm"],
    setup: "pnpm install",
  }),
  yarn: withTests(["app/[id]/a.test.js"], cjs(""), {
    files: { ...CJS, ...manifest("jest", { jest: "29" }), "yarn.lock": "" },
    commands: ["yarn run jest --runTestsByPath 'app/[id]/a.test.js'"],
    needs: ["yarn"],
    setup: 'yarn install --registry "$(npm config get registry)"',
  }),
  Playwright: withTests(["e2e/[id]/a.spec.js", "e2e/b.spec.js"], esm('import { test } from "@playwright/test";'), {
    files: {
      ...ESM,
      ...manifest("vitest", { vitest: "3", "@playwright/test": "1" }, { type: "module" }),
      "playwright.config.js": 'export default { testDir: "./e2e", reporter: "html" };\n',
    },
    commands: ["npx playwright test --reporter=line 'e2e/\\[id\\]/a.spec.js' e2e/b.spec.js"],
    setup: INSTALL,
  }),
  Cypress: withTests(["cypress/e2e/a.cy.js", "cypress/e2e/b.cy.js"], esm("const test = it;"), {
    files: { ...ESM, ...manifest("vitest"), "cypress.config.js": "export default { e2e: {} };\n" },
    commands: ["npx cypress run --spec cypress/e2e/a.cy.js,cypress/e2e/b.cy.js"],
    printedOnly: "its program is in no package registry",
  }),
};

const ANGULAR = ["core", "common", "compiler", "compiler-cli", "platform-browser", "build", "cli"];
const KARMA = {
  karma: "6",
  "karma-jasmine": "5",
  "karma-chrome-launcher": "3",
  "jasmine-core": "5",
  "@types/jasmine": "5",
};

export const WATCHERS = {
  "jest --watch": withTests(["src/a.test.js"], cjs(""), {
    files: { ...CJS, ...manifest("jest --watchAll --passWithNoTests -t smoke src", { jest: "30" }) },
    commands: ["npx jest --runTestsByPath src/a.test.js"],
    setup: INSTALL,
  }),
  "react-scripts": withTests(["src/a.test.js", "src/[id]/b.test.js"], esm(""), {
    files: { ...ESM, ...manifest("react-scripts test", { "react-scripts": "5", react: "18" }) },
    commands: ["npx react-scripts test --watchAll=false --runTestsByPath src/a.test.js 'src/[id]/b.test.js'"],
    setup: INSTALL,
  }),
  "ng test": withTests(["src/a.spec.ts", "src/[id]/b.spec.ts"], esm("const test = it;"), {
    files: {
      "src/answer.ts": `export function answer(): number { return ${ANSWER}; }\n`,
      ...manifest("ng test", {
        ...Object.fromEntries(ANGULAR.map((name) => [`@angular/${name}`, "20"])),
        ...{ ...KARMA, typescript: "5.9", rxjs: "7", tslib: "2" },
      }),
      "tsconfig.json": json({
        compilerOptions: { target: "es2022", module: "preserve", skipLibCheck: true, types: ["jasmine"] },
        include: ["src"],
      }),
      "angular.json": json({
        version: 1,
        cli: { analytics: false },
        projects: {
          app: {
            projectType: "application",
            root: "",
            sourceRoot: "src",
            architect: {
              test: {
                builder: "@angular/build:karma",
                options: { tsConfig: "tsconfig.json", karmaConfig: "karma.conf.js" },
              },
            },
          },
        },
      }),
      "karma.conf.js": `process.env.CHROME_BIN = "chromium";
        const flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
        if (process.getuid?.() === 0) flags.push("--no-sandbox");
        module.exports = (config) => config.set({
          frameworks: ["jasmine"],
          plugins: [require("karma-jasmine"), require("karma-chrome-launcher")],
          listenAddress: "127.0.0.1",
          browsers: ["Quiet"],
          customLaunchers: { Quiet: { base: "ChromeHeadless", flags } },
        });`,
    },
    commands: ["npx ng test --watch=false --include=src/a.spec.ts --include='src/?id?/b.spec.ts'"],
    needs: ["chromium"],
    setup: INSTALL,
  }),
};
