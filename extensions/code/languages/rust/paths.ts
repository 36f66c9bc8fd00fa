/** The segments of a Rust path, such as `crate::config::load`. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";

/** What the first segment of a path stands for. */
export function rootName(reader: Reader, { text }: Node): Expression {
  switch (text) {
    case "Self":
      return ["static"];
    case "crate":
      return ["import", text];
    case "self":
      return ["scope", required(modulesAround(reader).at(-1))];
    case "super": {
      const outer = modulesAround(reader).at(-2);
      return outer === undefined ? ["import", text] : ["scope", outer];
    }
    default:
      return text;
  }
}

function modulesAround(reader: Reader): number[] {
  return reader.open.filter((scope) => reader.rowAt(scope).kind === "module");
}

/** `owner::name`. The left of `::` is looked up among types and modules, never among values. */
export function pathMember(owner: Expression, name: string): Expression {
  return [".", ["is", owner], name];
}
