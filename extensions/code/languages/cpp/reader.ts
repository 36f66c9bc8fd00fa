/** The declarations, calls and includes of C and C++. */
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import { parse } from "./preprocess/index.ts";
import {
  call,
  creation,
  factoryCall,
  fieldInitialisation,
  initialisation,
  memberInitialiser,
} from "./reading/calls.ts";
import {
  readInclude,
  readMacro,
  readModule,
  readNamespace,
  readNamespaceAlias,
  readUsing,
} from "./reading/directives.ts";
import { expressions } from "./reading/expressions.ts";
import { declaresFunction, readCapture, readFunction, readLambda, readReturn } from "./reading/functions.ts";
import { passes, takes } from "./reading/signatures.ts";
import { hasMembers, isTypedefName, readAlias, readEnumerator, readType, readTypedef } from "./reading/types.ts";
import { memberUse, nameUse, unparsedUse } from "./reading/uses.ts";
import { isCaught, readDesignators, readVariables } from "./reading/variables.ts";

const type: Construct = { when: hasMembers, opens: "class", read: readType };
const typedef: Construct = { when: isTypedefName, opens: "alias", read: readTypedef };
const callable: Construct = { when: declaresFunction, opens: "function", read: readFunction };
const variables: Construct = { read: readVariables };

export const syntax: Syntax = {
  constructs: {
    translation_unit: { read: (reader) => Object.assign(reader.rowAt(0), { namespace: "" }) },
    preproc_include: { read: readInclude },
    preproc_def: { read: readMacro },
    preproc_function_def: { opens: "function", read: readMacro },
    module_declaration: { read: readModule },
    import_declaration: { read: readModule },
    namespace_definition: { opens: "module", read: readNamespace },
    namespace_alias_definition: { read: readNamespaceAlias },
    using_declaration: { read: readUsing },

    class_specifier: type,
    struct_specifier: type,
    union_specifier: type,
    enum_specifier: type,
    enumerator: { read: readEnumerator },
    alias_declaration: { opens: "alias", read: readAlias },
    concept_definition: { opens: "alias", read: readAlias },
    primitive_type: typedef,
    pointer_declarator: typedef,
    reference_declarator: typedef,
    array_declarator: typedef,
    function_declarator: typedef,

    function_definition: callable,
    lambda_expression: { opens: "closure", read: readLambda },
    lambda_capture_initializer: { read: readCapture },
    return_statement: { read: readReturn },
    declaration: [callable, variables],
    field_declaration: [callable, variables],
    for_range_loop: variables,
    parameter_declaration: { ...variables, when: isCaught },
    initializer_pair: { read: readDesignators },

    call_expression: call,
    preproc_call: call,
    new_expression: creation,
    compound_literal_expression: creation,
    init_declarator: initialisation,
    initializer_list: fieldInitialisation,
    template_argument_list: factoryCall,
    field_initializer: memberInitialiser,

    identifier: nameUse,
    type_identifier: [typedef, nameUse],
    qualified_identifier: nameUse,
    template_type: nameUse,
    template_function: nameUse,
    dependent_type: nameUse,
    field_expression: memberUse,
    preproc_arg: unparsedUse,
  },
  expressions,
  signatures: { takes, passes },
  wrappers: ["template_declaration", "friend_declaration", "export_declaration"],
  parse,
};
