/** What Go and its standard library do with the texts and slices that paths are made of. */
import { each, type Routing } from "../../../routes/framework.ts";
import type { Call } from "../../../routes/run/call.ts";
import { MAX_ITEMS } from "../../../routes/run/evaluate.ts";
import { changed, joined, listsOf, optionsOf, printed } from "../../../routes/run/texts.ts";
import type { Value } from "../../../routes/run/values.ts";
import { LITERAL, RANGE, SET_FIELD } from "./intrinsics.ts";
import { literal, setField } from "./structs.ts";

const CONVERSIONS = ["string", "net/http.HandlerFunc", "github.com/gin-gonic/gin.HandlerFunc"];

const valuesOf = (call: Call): Value[] => call.args.map(({ value }) => value);

export const functions: Routing["functions"] = {
  [LITERAL]: literal,
  [SET_FIELD]: setField,
  [RANGE]: (call) => listsOf.entries(call.arg(0)?.value),
  ...each(CONVERSIONS, () => (call) => call.arg(0)?.value),
  append({ args: [slice, ...added] }) {
    const items = slice?.value?.kind === "list" ? slice.value.items : [];
    return { kind: "list", items: [...items, ...added].slice(0, MAX_ITEMS) };
  },
  "fmt.Sprintf": ({ args: [format, ...values] }) => printed(format?.value, values),
  "path.Join": (call) => changed(joined(valuesOf(call), "/"), (path) => path.replace(/\/+/g, "/")),
  "net/url.JoinPath": (call) => joined(valuesOf(call), "/"),
  ...each(["strings.TrimSuffix", "strings.TrimRight"], () => (call) => {
    const [whole, end] = valuesOf(call);
    return optionsOf(end)[0] === "/" ? changed(whole, (path) => path.replace(/\/$/, "")) : undefined;
  }),
};
