/** PHP's declarations, calls and imports. */
import type { DefinitionKind } from "../../read/facts.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import {
  readAttribute,
  readCallable,
  readCreation,
  readFunctionCall,
  readMethodCall,
  readStaticCall,
} from "./reading/calls.ts";
import { expressions } from "./reading/expressions.ts";
import { readClosure, readFunction, readReturn } from "./reading/functions.ts";
import { isOneOfSeveral, readFileNamespace, readImport, readInclude, readNamespace } from "./reading/namespaces.ts";
import { isInstanceTest, readInstanceTest } from "./reading/narrowing.ts";
import { passes, takes } from "./reading/signatures.ts";
import { readCase, readConstant, readProperty, readTraitUse, readType } from "./reading/types.ts";
import { uses } from "./reading/uses.ts";
import { readAssignment, readCapture, readCatch, readLoop, readTypeComment } from "./reading/variables.ts";

export const syntax: Syntax = {
  constructs: {
    namespace_definition: [{ when: isOneOfSeveral, opens: "module", read: readNamespace }, { read: readFileNamespace }],
    namespace_use_clause: { read: readImport },
    require_expression: { read: readInclude },
    require_once_expression: { read: readInclude },
    include_expression: { read: readInclude },
    include_once_expression: { read: readInclude },

    class_declaration: typeDeclaration("class"),
    anonymous_class: typeDeclaration("class"),
    interface_declaration: typeDeclaration("interface"),
    trait_declaration: typeDeclaration("trait"),
    enum_declaration: typeDeclaration("enum"),
    use_declaration: { read: readTraitUse },
    property_element: { read: readProperty },
    const_element: { read: readConstant },
    enum_case: { read: readCase },

    function_definition: { opens: "function", read: readFunction },
    method_declaration: { opens: "function", read: readFunction },
    anonymous_function: { opens: "closure", read: readClosure },
    arrow_function: { opens: "closure", read: readClosure },
    anonymous_function_use_clause: { read: readCapture },
    return_statement: { read: readReturn },

    function_call_expression: { isCall: true, read: readFunctionCall },
    member_call_expression: { isCall: true, read: readMethodCall },
    nullsafe_member_call_expression: { isCall: true, read: readMethodCall },
    scoped_call_expression: { isCall: true, read: readStaticCall },
    object_creation_expression: { isCall: true, read: readCreation },
    attribute: { isCall: true, read: readAttribute },
    array_creation_expression: { read: readCallable },

    assignment_expression: { read: readAssignment },
    reference_assignment_expression: { read: readAssignment },
    augmented_assignment_expression: { when: (node) => node.has("??="), read: readAssignment },
    foreach_statement: { read: readLoop },
    catch_clause: { read: readCatch },
    binary_expression: { when: isInstanceTest, read: readInstanceTest },
    comment: { read: readTypeComment },
  },
  expressions,
  uses,
  signatures: { takes, passes },
  attributes: ["attribute_list"],
};

function typeDeclaration(kind: DefinitionKind): Construct {
  return { opens: "class", read: (reader, node) => readType(reader, node, kind) };
}
