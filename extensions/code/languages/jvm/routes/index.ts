import type { Routing } from "../../../routes/framework.ts";
import { formatted } from "../../../routes/run/texts.ts";
import { request } from "./clients.ts";
import { globalNamed } from "./names.ts";
import { spring } from "./spring.ts";

export const routing: Routing = {
  frameworks: [spring],
  functions: {
    "String.format": ({ args: [format, ...values] }) => formatted(format?.value, values),
    "java.net.URI.create": (call) => call.arg(0)?.value,
  },
  methods: { formatted: (format, call) => formatted(format, call.args) },
  globalNamed,
  request,
};
