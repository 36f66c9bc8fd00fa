/** Checks what the model declared. Pi validates types only, and a request's text must stay one request. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { TraceError } from "./errors.ts";
import { parameters, type TraceCall } from "./tool.ts";

const MAX_STOPS = 10;
const MAX_EXPRESSIONS = 10;
const MAX_EXPRESSION_CHARS = 500;
const MAX_BEFORE = 5;
const MAX_ARGS = 100;
const MAX_BODY_BYTES = 1024 * 1024;
export const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/;
const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
/** With these, a body could be read as a second request, one that the user never confirmed. */
const FRAMING_HEADER = /^(content-length|transfer-encoding|connection|upgrade|expect)$/i;

const headers = z
  .record(z.string(), z.string().regex(HEADER_VALUE, "expected one line of Latin-1 text"))
  .refine((all) => Object.keys(all).every((name) => HTTP_TOKEN.test(name)), "a name is not a header's name")
  .refine(
    (all) => !Object.keys(all).some((name) => FRAMING_HEADER.test(name)),
    "leave out Content-Length, Transfer-Encoding, Connection, Upgrade and Expect",
  )
  .transform((all) => Object.fromEntries(Object.entries(all).map(([name, value]) => [name.toLowerCase(), value])));

const request = z
  .strictObject({
    method: z
      .string()
      .toUpperCase()
      .regex(/^(?!CONNECT$)[A-Z-]{1,20}$/, "expected an HTTP method other than CONNECT"),
    path: z
      .string()
      .max(2000)
      .regex(/^\/[^\p{Cc}\p{Cs}]*$/u, "expected a path that starts with /, not a URL")
      .transform((path) => path.replace(/[^!-~]/gu, encodeURIComponent)),
    headers: headers.default({}),
    body: z
      .string()
      .refine((body) => Buffer.byteLength(body) <= MAX_BODY_BYTES, "expected at most 1 MiB")
      .optional(),
  })
  .transform((declared) => {
    if (declared.body)
      declared.headers["content-type"] ??= /^\s*[[{]/.test(declared.body) ? "application/json" : "text/plain";
    return declared;
  });

const expression = z.string().trim().min(1).max(MAX_EXPRESSION_CHARS);

const stop = z.preprocess(
  (declared) => (typeof declared === "string" ? { at: declared } : declared),
  z.strictObject({
    at: z.string().trim().min(1),
    condition: z.string().trim().max(MAX_EXPRESSION_CHARS).optional(),
    expressions: z.array(expression).max(MAX_EXPRESSIONS).default([]),
  }),
);

/** No argument or variable of a process can hold a NUL. */
const processText = z
  .string()
  .max(32_000)
  .regex(/^[^\0]*$/, "expected text without a NUL character");

const declaration = z.strictObject({
  action: z.literal("start").optional(),
  entry: z.string().min(1),
  args: z.array(processText).max(MAX_ARGS).default([]),
  env: z.record(z.string(), processText).default({}),
  envFile: z.string().optional(),
  packageRoot: z.string().optional(),
  port: z.int().min(1).max(65_535),
  before: z.array(request).max(MAX_BEFORE).default([]),
  request,
  stops: z.array(stop).max(MAX_STOPS).default([]),
  hold: z.boolean().default(false),
  // It changes nothing here, and some models fill in every parameter.
  token: z.string().optional(),
});

export type TraceDeclaration = z.output<typeof declaration>;
export type DeclaredRequest = TraceDeclaration["request"];
export type DeclaredStop = TraceDeclaration["stops"][number];

export function parseDeclaration(input: unknown): TraceDeclaration {
  const { data, error } = declaration.safeParse(input);
  if (data) return data;
  const problems = error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new TraceError("INVALID_ARGUMENTS", `${problems.join("; ")}.`);
}

/**
 * Refuses what would otherwise be dropped in silence. `started` is the call that began the run, which may be repeated.
 */
export function checkParameters(call: TraceCall, started: TraceCall | undefined): void {
  const known = Object.keys(parameters.properties);
  const unknown = Object.keys(call).filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    const problem = `There is no parameter ${unknown.join(" or ")}. There are: ${known.join(", ")}.`;
    throw new TraceError("INVALID_ARGUMENTS", problem);
  }
  const carriesRunOn = call.action === "send" || call.action === "continue";
  if (!started || !carriesRunOn) return;
  const { action, token: _, ...given } = call;
  const changed = Object.entries(given)
    .filter(([name, value]) => !isBlank(value) && !isDeepStrictEqual(value, started[name as keyof TraceCall]))
    .map(([name]) => name);
  if (changed.length > 0) {
    const problem = `${action} cannot change ${changed.join(" or ")}.`;
    throw new TraceError("INVALID_ARGUMENTS", problem, "Stop this run, and declare it in a new start.");
  }
}

/** Some models fill in every parameter, and give an empty value for those that they do not mean. */
function isBlank(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).every(isBlank);
  return !value;
}
