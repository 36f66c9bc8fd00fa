[(function_item) (function_signature_item)] @function.function
(closure_expression) @lambda.closure
[(struct_item) (enum_item) (union_item) (trait_item)] @type.class
(type_item) @type.alias
(impl_item) @impl.extension
(mod_item body: (_)) @module.module
(mod_item !body) @file_module
(macro_definition) @macro

[(call_expression) (macro_invocation)] @call

(use_declaration) @use

(field_declaration) @field
(enum_variant) @variant
[(const_item) (static_item)] @constant
[(let_declaration) (let_condition)] @let
(for_expression) @loop
(match_arm) @arm
