/** A small application in each framework that is too large to install for every run of the tests. */
import { execFileSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { type Files, NODE, type Sandbox } from "../support/sandbox.ts";
import { stopAt } from "./servers.ts";

export interface Application {
  dependencies: Record<string, string>;
  files: Files;
  /** An installed binary and its arguments. */
  build?: string[];
  /** The ways to start it on a port, by name. */
  launches(port: string): Record<string, { entry: string; args?: string[]; env?: Record<string, string> }>;
  /** The files that have the marks `handler` and `price`. */
  marked: [handler: string, price: string];
}

export const PATH = "/orders/7";
const QUIET = { NEXT_TELEMETRY_DISABLED: "1" };

const PRICE = `export function price(quantity: number): number {
  const net = quantity * 3;
  return net + 1; // @price
}
`;

const fastifyCli: Application = {
  dependencies: { fastify: "5", "fastify-cli": "8" },
  files: {
    "price.js": `${PRICE.replace("export ", "").replaceAll(": number", "")}module.exports = { price };\n`,
    "app.js": `const { price } = require("./price.js");
module.exports = async function (app, options) {
  app.get("/orders/:id", async (request) => {
    const id = Number(request.params.id);
    return { id, total: price(id) }; // @handler
  });
};
`,
  },
  launches: (port) => ({
    "fastify start": { entry: "fastify", args: ["start", "-a", "127.0.0.1", "-p", port, "app.js"] },
  }),
  marked: ["app.js", "price.js"],
};

export const nest: Application = {
  dependencies: {
    ...{ "@nestjs/common": "12", "@nestjs/core": "12", "@nestjs/platform-express": "12" },
    ...{ "reflect-metadata": "0.2", rxjs: "7", typescript: "5", "@types/node": "22" },
  },
  files: {
    "tsconfig.json": JSON.stringify({
      compilerOptions: {
        ...{ module: "nodenext", target: "es2022", outDir: "dist", sourceMap: true, skipLibCheck: true },
        ...{ experimentalDecorators: true, emitDecoratorMetadata: true },
      },
    }),
    "src/price.ts": PRICE,
    "src/orders.ts": `import { Controller, Get, Injectable, Module, Param } from "@nestjs/common";
import { price } from "./price";

@Injectable()
class Orders {
  find(id: number) {
    return { id, total: price(id) };
  }
}

@Controller("orders")
class OrdersController {
  constructor(private readonly orders: Orders) {}

  @Get(":id")
  find(@Param("id") text: string) {
    const id = Number(text);
    return this.orders.find(id); // @handler
  }
}

@Module({ controllers: [OrdersController], providers: [Orders] })
export class OrdersModule {}
`,
    "src/main.ts": `import { NestFactory } from "@nestjs/core";
import { OrdersModule } from "./orders";

NestFactory.create(OrdersModule).then((app) => app.listen(Number(process.env.PORT), "127.0.0.1"));
`,
  },
  build: ["tsc"],
  launches: (PORT) => ({ "its build": { entry: "dist/main.js", env: { PORT } } }),
  marked: ["src/orders.ts", "src/price.ts"],
};

const next: Application = {
  dependencies: {
    ...{ next: "16", react: "19", "react-dom": "19" },
    ...{ typescript: "5", "@types/node": "22", "@types/react": "19" },
  },
  files: {
    "lib/price.ts": PRICE,
    "app/orders/[id]/route.ts": `import { price } from "../../../lib/price";

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }) {
  const id = Number((await params).id);
  return Response.json({ id, total: price(id) }); // @handler
}
`,
  },
  build: ["next", "build"],
  launches(port) {
    const launch = (...args: string[]) => ({
      entry: "next",
      args: [...args, "-H", "127.0.0.1", "-p", port],
      env: QUIET,
    });
    return {
      "next dev": launch("dev"),
      "next dev --webpack": launch("dev", "--webpack"),
      "next start": launch("start"),
    };
  },
  marked: ["app/orders/[id]/route.ts", "lib/price.ts"],
};

export const APPLICATIONS = { "fastify-cli": fastifyCli, NestJS: nest, "Next.js": next };

/** Writes the application, installs it from npm and builds it. */
export function install(box: Sandbox, name: string, { dependencies, files, build, marked }: Application) {
  const folder = box.repo(name, { "package.json": JSON.stringify({ dependencies }), ...files });
  const env = {
    ...process.env,
    ...QUIET,
    NODE_ENV: undefined,
    PATH: `${dirname(NODE)}${delimiter}${process.env.PATH}`,
  };
  execFileSync("npm", ["install", "--no-audit", "--no-fund"], { cwd: folder, env });
  if (build) execFileSync(NODE, [`node_modules/.bin/${build[0]}`, ...build.slice(1)], { cwd: folder, env });
  return { folder, stops: [stopAt(folder, marked[0], "handler"), stopAt(folder, marked[1], "price")] };
}
