/** What the model is told about `trace_request`. Every word here is paid for in each request. */
import { type Static, Type } from "typebox";

export const TOOL = "trace_request";

export const description =
  "Run this repo's Node HTTP server under a debugger, send one request, and report what ran, threw and printed, and values at any stops. " +
  "start does it all; with hold, use send, continue, stop. Unsafe methods ask the user.";

const text = (description?: string) => Type.Optional(Type.String({ description }));
const texts = Type.Optional(Type.Array(Type.String()));
const textsByName = Type.Optional(Type.Object({}, { additionalProperties: Type.String() }));

export const parameters = Type.Object({
  // A plain enum, since some providers reject a union of literals.
  action: Type.Unsafe<"start" | "send" | "continue" | "stop">({
    type: "string",
    enum: ["start", "send", "continue", "stop"],
  }),
  entry: text("JS/TS file or installed binary"),
  args: texts,
  env: textsByName,
  envFile: text(),
  packageRoot: text("Folder to run in"),
  port: Type.Optional(Type.Integer({ description: "Where it listens" })),
  request: Type.Optional(
    Type.Object({ method: Type.String(), path: Type.String(), headers: textsByName, body: text() }),
  ),
  before: Type.Optional(
    Type.Array(Type.Object({}), {
      description: "Requests sent first. Cookies carry over; a header may use {{before[0].jsonField}}",
    }),
  ),
  stops: Type.Optional(
    Type.Array(
      Type.Union([
        Type.String({ description: "path:line, name or route" }),
        Type.Object({ at: Type.String(), condition: text(), expressions: texts }),
      ]),
    ),
  ),
  hold: Type.Optional(Type.Boolean()),
  token: text("Of the pause"),
});

export type TraceCall = Static<typeof parameters>;
