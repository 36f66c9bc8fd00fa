/** C#'s declarations, calls and imports. */
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { extract, simplify } from "./preprocess/index.ts";
import { calls } from "./reading/calls.ts";
import { expressions } from "./reading/expressions.ts";
import { lambdas } from "./reading/lambdas.ts";
import { defineField, members } from "./reading/members.ts";
import { namespaces } from "./reading/namespaces.ts";
import { passes, takes } from "./reading/signatures.ts";
import { types } from "./reading/types.ts";
import { names } from "./reading/uses.ts";
import { isRangeVariable, readRangeVariable, readVariable, variables } from "./reading/variables.ts";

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
