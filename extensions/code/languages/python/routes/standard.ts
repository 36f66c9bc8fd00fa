/** What Python and its common packages do with the texts and settings that paths are made of. */
import { each, type Routing } from "../../../routes/framework.ts";
import type { Call } from "../../../routes/run/call.ts";
import { MAX_ITEMS } from "../../../routes/run/evaluate.ts";
import { changed, HOLE, joined, listsOf, optionsOf, replaced } from "../../../routes/run/texts.ts";
import { itemsOf, type Thunk, type Value } from "../../../routes/run/values.ts";

const valuesOf = (call: Call): Value[] => call.args.map(({ value }) => value);

export const functions: Routing["functions"] = {
  ...each(["str", "list", "tuple", "sorted", "functools.partial"], () => (call) => call.arg(0)?.value),
  // A setting is taken to have its default.
  ...each(["os.getenv", "os.environ.get", "decouple.config"], () => (call) => call.arg(1, "default")?.value),
  ...each(["pydantic.Field", "dataclasses.field"], () => (call) => call.arg(0, "default")?.value),
  "urllib.parse.urljoin": (call) => joined(valuesOf(call), "/"),
};

export const methods: Routing["methods"] = {
  replace: replaced,
  format: formatted,
  keys: listsOf.keys,
  values: listsOf.values,
  items: listsOf.entries,
  append: (list, call) => extended(list, call.args),
  insert: (list, call) => extended(list, call.args.slice(1)),
  extend: (list, call) => extended(list, itemsOf(call.arg(0), 1)),
  strip: (receiver) => changed(receiver, (text) => text.replace(/^\/+|\/+$/g, "")),
  lstrip: (receiver) => changed(receiver, (text) => text.replace(/^\/+/, "")),
  rstrip: (receiver) => changed(receiver, (text) => text.replace(/\/+$/, "")),
  join(separator, call) {
    const list = call.arg(0)?.value;
    const items = list?.kind === "list" ? list.items.map(({ value }) => value) : [undefined];
    return joined(items, optionsOf(separator)[0]);
  },
};

export function isFalse(thunk: Thunk | undefined): boolean {
  return thunk?.value?.kind === "foreign" && thunk.value.name === "False";
}

function extended(list: Value, items: Thunk[]): undefined {
  if (list?.kind === "list" && list.items.length < MAX_ITEMS) list.items.push(...items);
  return undefined;
}

function formatted(template: Value, call: Call): Value {
  return changed(template, (text) => {
    let next = 0;
    return text.replace(/\{\{|\}\}|\{(\w*)[^{}]*\}/g, (whole, key: string | undefined) => {
      if (key === undefined) return whole.slice(1);
      const given = key === "" ? call.arg(next++) : call.arg(Number(key), key);
      return optionsOf(given?.value)[0] ?? HOLE;
    });
  });
}
