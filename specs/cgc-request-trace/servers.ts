/** One small order service, in each framework and each source form. All of them bind to loopback. */
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { NODE, PROJECT, writeFiles } from "../support/sandbox.ts";

export const FRAMEWORKS = ["express", "fastify", "hono"] as const;
export const FORMATS = ["commonjs", "module"] as const;

export interface Kind {
  framework: (typeof FRAMEWORKS)[number];
  form: "plain" | "stripped" | "tsx" | "tsc";
  format: (typeof FORMATS)[number];
}

/** Below the range from which the system hands out ports, so that no other test is given it meanwhile. */
export async function freePort(): Promise<number> {
  const port = randomInt(20_000, 32_000);
  const server = createServer();
  const bound = await new Promise((resolve) => {
    server.once("error", () => resolve(false)).listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
  return bound ? port : freePort();
}

/** `path:line` of the line that ends in `// @mark`. */
export function stopAt(folder: string, path: string, mark: string): string {
  const lines = readFileSync(join(folder, path), "utf8").split(/\r?\n/);
  const index = lines.findIndex((line) => line.endsWith(`// @${mark}`));
  if (index < 0) throw new Error(`${path} has no @${mark}`);
  return `${path}:${index + 1}`;
}

export function link(folder: string, ...packages: string[]): void {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const name of packages) symlinkSync(join(PROJECT, "node_modules", name), join(folder, "node_modules", name));
}

/** A copy, since a tsx that is only linked lies outside the repository. */
export function installTsx(folder: string): void {
  cpSync(join(PROJECT, "node_modules/tsx"), join(folder, "node_modules/tsx"), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(PROJECT, "node_modules/tsx/package.json"), "utf8"));
  link(folder, ...Object.keys(dependencies));
}

const WIRING = {
  express: {
    imports: { express: "express" },
    app: "express()",
    handler: "request«: any», response«: any»",
    id: "request.params.id",
    reply: "response.json(order)",
    listen: 'app.listen(PORT, "127.0.0.1")',
  },
  fastify: {
    imports: { fastify: "fastify" },
    app: "fastify()",
    handler: "request«: any», reply«: any»",
    id: "request.params.id",
    reply: "reply.send(order)",
    listen: 'app.listen({ port: PORT, host: "127.0.0.1" })',
  },
  hono: {
    imports: { "{ Hono }": "hono", "{ serve }": "@hono/node-server" },
    app: "new Hono()",
    handler: "c«: any»",
    id: 'c.req.param("id")',
    reply: "c.json(order)",
    listen: 'serve({ fetch: app.fetch, port: PORT, hostname: "127.0.0.1" })',
  },
};

/** Writes the service into `folder`. Its marks are `top`, `handler` and `skipped`, and `first` and `lazy` in the lazy module. */
export function writeService(folder: string, { framework, form, format }: Kind, port: number) {
  const wiring = WIRING[framework];
  const extension = form === "plain" ? "js" : "ts";
  // tsx and tsc turn `import` into `require` where the package is CommonJS; Node does not.
  const requires = format === "commonjs" && (form === "plain" || form === "stripped");
  const imports = Object.entries(wiring.imports).map(([names, from]) =>
    requires ? `const ${names} = require("${from}");` : `import ${names} from "${from}";`,
  );
  const specifier = `"./price.${form === "tsc" ? "js" : extension}"`;
  const server = `${imports.join("\n")}
«
interface Order {
  id: number;
  total: number;
}
»
const currency«: string» = "EUR";
const app = ${wiring.app}; // @top

app.get("/orders/:id", async (${wiring.handler}) => {
  const id«: number» = Number(${wiring.id});
  if (id < 0) {
    throw new Error(currency); // @skipped
  }
  const { price } = ${format === "commonjs" ? `require(${specifier})` : `await import(${specifier})`};
  const order«: Order» = { id, total: price(id) };
  return ${wiring.reply}; // @handler
});

${wiring.listen.replace("PORT", String(port))};
`;
  const price = `const fee = Number("1"); // @first
${form === "tsx" || form === "tsc" ? "enum Rate {\n  Standard = 3,\n}" : "const Rate = { Standard: 3 };"}

${requires ? "" : "export "}function price(quantity«: number»)«: number» {
  const net = quantity * Rate.Standard;
  const gross = net + fee; // @lazy
  return gross;
}
${requires ? "module.exports = { price };" : ""}
`;
  const typed = (text: string): string => text.replace(form === "plain" ? /«[^»]*»/g : /[«»]/g, "");
  const sources = { server: `src/server.${extension}`, price: `src/price.${extension}` };
  writeFiles(folder, {
    "package.json": JSON.stringify({ type: format }),
    [sources.server]: typed(server),
    [sources.price]: typed(price),
  });
  link(folder, "express", "fastify", "hono", "@hono");
  if (form === "tsx") installTsx(folder);
  if (form === "tsc") compile(folder);
  return { ...sources, entry: form === "tsc" ? "dist/server.js" : sources.server };
}

function compile(folder: string): void {
  const output = { rootDir: "src", outDir: "dist", sourceMap: true };
  const quickly = { noCheck: true, noResolve: true, types: [], lib: ["es5"] };
  const compilerOptions = { module: "nodenext", target: "es2022", ...output, ...quickly };
  writeFiles(folder, { "tsconfig.json": JSON.stringify({ compilerOptions }) });
  execFileSync(NODE, [join(PROJECT, "node_modules/.bin/tsc")], { cwd: folder });
}
