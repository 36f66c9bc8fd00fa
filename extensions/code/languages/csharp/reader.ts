/** C#'s declarations, calls and imports. */
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { calls } from "./calls.ts";
import { expressions } from "./expressions.ts";
import { lambdas } from "./lambdas.ts";
import { defineField, members } from "./members.ts";
import { namespaces } from "./namespaces.ts";
import { passes, takes } from "./signatures.ts";
import { extract, simplify } from "./source.ts";
import { types } from "./types.ts";
import { names } from "./uses.ts";
import { isRangeVariable, readRangeVariable, readVariable, variables } from "./variables.ts";

export const syntax: Syntax = {
  constructs: {
    ...namespaces,
    ...types,
    ...members,
    ...lambdas,
    ...variables,
    ...calls,
    ...names,
    identifier: [{ when: isRangeVariable, read: readRangeVariable }, names.identifier],
    variable_declarator: [{ when: isField, read: readField }, { read: readVariable }],
  },
  expressions,
  signatures: { takes, passes },
  attributes: ["attribute_list"],
  extract,
  simplify,
};

function isField(declarator: Node): boolean {
  return declarator.holder.holder.is("field_declaration", "event_field_declaration");
}

function readField(reader: Reader, declarator: Node): void {
  const declaration = declarator.holder;
  defineField(reader, declaration.holder, declarator.get("name"), declaration.field("type"));
}
