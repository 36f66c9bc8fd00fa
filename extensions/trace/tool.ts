/** What the model is told about `trace_request`. Every word here is paid for in each request. */
import { type Static, Type } from "typebox";

export const TOOL = "trace_request";

export const description =
  "Run this repo's Node HTTP server under a debugger, send one request, and report live values at each stop and the response. " +
  "start does it all, then stops the server. With hold, drive it by send, continue and stop. " +
  "Methods other than GET, HEAD and OPTIONS ask the user.";

const text = (description?: string) => Type.Optional(Type.String({ description }));

export const parameters = Type.Object({
  // A plain enum, since some providers reject a union of literals.
  action: Type.Unsafe<"start" | "send" | "continue" | "stop">({
    type: "string",
    enum: ["start", "send", "continue", "stop"],
  }),
  entry: text("Server's JS or TS file"),
  packageRoot: text("Folder to run in"),
  port: Type.Optional(Type.Integer({ description: "Port the code listens on" })),
  request: Type.Optional(
    Type.Object({
      method: Type.String(),
      path: Type.String(),
      headers: Type.Optional(Type.Object({}, { additionalProperties: Type.String() })),
      body: text(),
    }),
  ),
  stops: Type.Optional(Type.Array(Type.String(), { description: "path:line, function or route" })),
  hold: Type.Optional(Type.Boolean()),
  token: text("Of the current pause"),
});

export type Call = Static<typeof parameters>;
