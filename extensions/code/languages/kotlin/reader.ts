/** Kotlin's declarations, calls and imports. */
import type { Syntax } from "../../read/syntax/syntax.ts";
import { parse } from "./preprocess/index.ts";
import {
  isBaseCall,
  isWholeCall,
  passes,
  readBaseCall,
  readCall,
  readConstructorCall,
  readInfixCall,
} from "./reading/calls.ts";
import { readCast, readTypeCheck, readTypeTest } from "./reading/casts.ts";
import {
  readAlias,
  readBases,
  readClass,
  readConstructor,
  readEnumEntry,
  readEnumEntryBody,
  readObject,
  readPrimaryConstructor,
} from "./reading/classes.ts";
import { expressions } from "./reading/expressions.ts";
import { readAccessor, readAnonymousFunction, readFunction, readLambda } from "./reading/functions.ts";
import { readFileAnnotation, readImport, readPackage } from "./reading/imports.ts";
import { receiverOf } from "./reading/nodes.ts";
import { takes } from "./reading/parameters.ts";
import { readReference, readTemplate, readTypeName, uses } from "./reading/uses.ts";
import { readCatch, readExtensionProperty, readLoop, readProperty, readSubject } from "./reading/variables.ts";
import { sketch } from "./routes/sketch.ts";

export const syntax: Syntax = {
  constructs: {
    package_header: { read: readPackage },
    import: { read: readImport },
    file_annotation: { read: readFileAnnotation },

    class_declaration: { opens: "class", read: readClass },
    object_declaration: { opens: "class", read: readObject },
    companion_object: { opens: "class", read: readObject },
    object_literal: { opens: "class", read: readBases },
    class_body: { when: (node) => node.holder.is("enum_entry"), opens: "class", read: readEnumEntryBody },
    type_alias: { opens: "alias", read: readAlias },
    enum_entry: { read: readEnumEntry },

    primary_constructor: { opens: "function", read: readPrimaryConstructor },
    secondary_constructor: { opens: "function", read: readConstructor },
    anonymous_initializer: { opens: "closure", read: () => {} },
    function_declaration: { opens: "function", read: readFunction },
    anonymous_function: { opens: "function", read: readAnonymousFunction },
    getter: { opens: "function", read: readAccessor },
    setter: { opens: "function", read: readAccessor },
    lambda_literal: { opens: "closure", read: readLambda },

    property_declaration: [
      { when: (node) => receiverOf(node) !== undefined, opens: "function", read: readExtensionProperty },
      { read: readProperty },
    ],
    for_statement: { read: readLoop },
    catch_block: { read: readCatch },
    when_subject: { read: readSubject },
    is_expression: { read: readTypeCheck },
    type_test: { read: readTypeTest },
    as_expression: { read: readCast },

    call_expression: { when: isWholeCall, isCall: true, read: readCall },
    infix_expression: { isCall: true, read: readInfixCall },
    constructor_invocation: { when: isBaseCall, isCall: true, read: readBaseCall },
    constructor_delegation_call: { isCall: true, read: readConstructorCall },

    user_type: { read: readTypeName },
    callable_reference: { read: readReference },
    navigation_expression: { when: (node) => node.has("::"), read: readReference },
    string_content: { read: readTemplate },
  },
  expressions,
  uses,
  signatures: { takes, passes },
  // A misread annotation is masked as `vararg`, which is a `parameter_modifier`.
  attributes: ["annotation", "parameter_modifier"],
  parse,
  sketch,
};
