/** What is in scope at a stop but is not the program's own data, and would crowd that out. */
import type { Protocol } from "devtools-protocol";

export type Property = Pick<Protocol.Runtime.PropertyDescriptor, "name" | "value" | "get">;

/** Shown by class name alone. */
const OPAQUE = /^(Socket|TLSSocket|Server|Module|process|global|Timeout|_?Hono)$/;
const COMPILER_HELPER = /^(__\w+|import_\w+|\w+_exports)$/;
/** CommonJS's parameters and tsc's names for imports. Inside a function, such a name is the program's own. */
const MODULE_BOILERPLATE = /^(exports|require|module|arguments|\w+_\d)$/;

/** A framework's request object runs to hundreds of kilobytes. `marker` tells it from a class of the same name. */
const SUMMARIES = [
  { className: /^IncomingMessage$/, marker: "rawHeaders", fields: "method url params query body user rawHeaders" },
  { className: /^ServerResponse$/, marker: "_header", fields: "statusCode locals" },
  { className: /^_?Request$/, marker: "raw", fields: "params query body user raw" },
  { className: /^_?Reply$/, marker: "raw", fields: "raw" },
  { className: /^_?Context$/, marker: "#rawRequest", fields: "#req #var #status env" },
  { className: /^_?HonoRequest$/, marker: "routeIndex", fields: "path bodyCache" },
];

export function isOpaque(className: string): boolean {
  return OPAQUE.test(className);
}

export function isBoilerplate(name: string, inModuleScope: boolean): boolean {
  return COMPILER_HELPER.test(name) || (inModuleScope && MODULE_BOILERPLATE.test(name));
}

/** Whether `this` is an instance of the program's own, and not whatever a framework called the handler on. */
export function isInstance({ type, className = "Object" }: Protocol.Runtime.RemoteObject): boolean {
  return type === "object" && className !== "Object" && className !== "Array" && !isOpaque(className);
}

/** The only fields to show, if the object is one of a framework's. */
export function summaryOf(className: string, all: Property[]): Property[] | undefined {
  const named = (wanted: string): Property[] => all.filter(({ name }) => name === wanted);
  const summary = SUMMARIES.find((each) => each.className.test(className) && named(each.marker).length > 0);
  return summary?.fields
    .split(" ")
    .flatMap(named)
    .filter(({ value }) => value?.type !== "undefined");
}
