/** The ways to declare a Vue component's props. */
import type { Expression } from "../../../../read/facts.ts";
import type { Node } from "../../../../read/syntax/node.ts";
import type { Reader } from "../../../../read/syntax/reader.ts";
import type { Construct } from "../../../../read/syntax/syntax.ts";
import { readCall } from "../../calls.ts";
import { unquoted } from "../../expressions.ts";
import { setPropsType } from "../component.ts";

/** From `Object as PropType<User>` or `Object as () => User`, alone or as the `type` of an object. */
export function valueOfProp(reader: Reader, given: Node): Expression {
  const typed = given.is("object")
    ? given.parts.find((entry) => entry.textOf("key") === "type")?.field("value")
    : given;
  const written = typed?.is("as_expression") ? typed.parts.at(-1) : undefined;
  const type = written?.field("return_type") ?? written?.field("type_arguments")?.part();
  return type ? ["is", reader.expression(type)] : null;
}

/** `["title", "user"]`. */
export function readNameList(reader: Reader, list: Node): void {
  for (const name of list.parts.filter((each) => each.is("string"))) {
    const definition = reader.defineField(name, name);
    reader.bind(`.${unquoted(name)}`, "value", null, name, { scope: reader.scopeOf(list), definition });
  }
}

function isDefineProps(node: Node): boolean {
  return node.textOf("function") === "defineProps";
}

function isGivenToDefineProps({ parent }: Node): boolean {
  return parent?.is("arguments") === true && isDefineProps(parent.holder);
}

/** The template has each prop under its plain name, unless the script has something of that name. */
function readDefineProps(reader: Reader, node: Node): void {
  readCall(reader, node);
  const props = reader.expression(node);
  reader.bind("*", "alias", props, node, { scope: 0 });
  setPropsType(reader, ["typeof", props]);
}

function readProp(reader: Reader, pair: Node): void {
  const key = pair.get("key");
  const definition = reader.defineField(pair, key);
  reader.bind(`.${unquoted(key)}`, "value", valueOfProp(reader, pair.get("value")), key, { definition });
}

export const props = {
  call: { when: isDefineProps, isCall: true, read: readDefineProps },
  array: { when: isGivenToDefineProps, opens: "object", read: readNameList },
  pair: { when: (pair) => isGivenToDefineProps(pair.holder), read: readProp },
} satisfies Record<string, Construct>;
