import type { Routing } from "../../../routes/framework.ts";
import { printed } from "../../../routes/run/texts.ts";
import { request } from "./clients.ts";
import { globalNamed } from "./names.ts";
import { spring } from "./spring.ts";

export const routing: Routing = {
  frameworks: [spring],
  functions: {
    "String.format": ({ args: [format, ...values] }) => printed(format?.value, values),
    "java.net.URI.create": (call) => call.arg(0)?.value,
  },
  methods: { formatted: (format, call) => printed(format, call.args) },
  globalNamed,
  request,
};
