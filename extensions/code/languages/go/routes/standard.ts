/** What Go and its standard library do with the texts and slices that paths are made of. */
import { type Routing, ruleForEach } from "../../../routes/framework.ts";
import { MAX_ITEMS } from "../../../routes/run/evaluate.ts";
import { alternativesOf, concatenate, formatted, listsOf, mapText } from "../../../routes/run/texts.ts";
import { forceAll } from "../../../routes/run/values.ts";
import { LITERAL, RANGE, SET_FIELD } from "./intrinsics.ts";
import { literal, setField } from "./structs.ts";

const CONVERSIONS = ["string", "net/http.HandlerFunc", "github.com/gin-gonic/gin.HandlerFunc"];

export const functions: Routing["functions"] = {
  [LITERAL]: literal,
  [SET_FIELD]: setField,
  [RANGE]: (call) => listsOf.entries(call.arg(0)?.value),
  ...ruleForEach(CONVERSIONS, () => (call) => call.arg(0)?.value),
  append({ args: [slice, ...added] }) {
    const items = slice?.value?.kind === "list" ? slice.value.items : [];
    return { kind: "list", items: [...items, ...added].slice(0, MAX_ITEMS) };
  },
  "fmt.Sprintf": ({ args: [format, ...values] }) => formatted(format?.value, values),
  "path.Join": (call) => mapText(concatenate(forceAll(call.args), "/"), (path) => path.replace(/\/+/g, "/")),
  "net/url.JoinPath": (call) => concatenate(forceAll(call.args), "/"),
  ...ruleForEach(["strings.TrimSuffix", "strings.TrimRight"], () => (call) => {
    const [whole, end] = forceAll(call.args);
    return alternativesOf(end)[0] === "/" ? mapText(whole, (path) => path.replace(/\/$/, "")) : undefined;
  }),
};
