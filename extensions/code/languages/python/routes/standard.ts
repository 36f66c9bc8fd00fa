/** What Python and its common packages do with the texts and settings that paths are made of. */
import { type Routing, ruleForEach } from "../../../routes/framework.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { MAX_ITEMS } from "../../../routes/run/evaluate.ts";
import { alternativesOf, concatenate, HOLE, listsOf, mapText, replaced } from "../../../routes/run/texts.ts";
import { forceAll, itemsOf, type RuntimeValue, type Thunk } from "../../../routes/run/values.ts";

export const functions: Routing["functions"] = {
  ...ruleForEach(["str", "list", "tuple", "sorted", "functools.partial"], () => (call) => call.arg(0)?.value),
  // A setting is taken to have its default.
  ...ruleForEach(["os.getenv", "os.environ.get", "decouple.config"], () => (call) => call.arg(1, "default")?.value),
  ...ruleForEach(["pydantic.Field", "dataclasses.field"], () => (call) => call.arg(0, "default")?.value),
  "urllib.parse.urljoin": (call) => concatenate(forceAll(call.args), "/"),
};

export const methods: Routing["methods"] = {
  replace: replaced,
  format: formatBraces,
  keys: listsOf.keys,
  values: listsOf.values,
  items: listsOf.entries,
  append: (list, call) => appendItems(list, call.args),
  insert: (list, call) => appendItems(list, call.args.slice(1)),
  extend: (list, call) => appendItems(list, itemsOf(call.arg(0), 1)),
  strip: (receiver) => mapText(receiver, (text) => text.replace(/^\/+|\/+$/g, "")),
  lstrip: (receiver) => mapText(receiver, (text) => text.replace(/^\/+/, "")),
  rstrip: (receiver) => mapText(receiver, (text) => text.replace(/\/+$/, "")),
  join(separator, call) {
    const list = call.arg(0)?.value;
    const items = list?.kind === "list" ? forceAll(list.items) : [undefined];
    return concatenate(items, alternativesOf(separator)[0]);
  },
};

export function isFalse(thunk: Thunk | undefined): boolean {
  return thunk?.value?.kind === "foreign" && thunk.value.name === "False";
}

function appendItems(list: RuntimeValue, items: Thunk[]): undefined {
  if (list?.kind === "list" && list.items.length < MAX_ITEMS) list.items.push(...items);
  return undefined;
}

function formatBraces(template: RuntimeValue, call: RuntimeCall): RuntimeValue {
  return mapText(template, (text) => {
    let next = 0;
    return text.replace(/\{\{|\}\}|\{(\w*)[^{}]*\}/g, (whole, key: string | undefined) => {
      if (key === undefined) return whole.slice(1);
      const given = key === "" ? call.arg(next++) : call.arg(Number(key), key);
      return alternativesOf(given?.value)[0] ?? HOLE;
    });
  });
}
