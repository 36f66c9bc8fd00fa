[(function_declaration) (method_declaration) (method_elem)] @function.function
[(func_literal) (function_type)] @lambda.closure
[(type_spec) (type_alias)] @type.class

(call_expression) @call

(package_clause) @package
(import_spec) @import

(field_declaration) @field
[(var_spec) (const_spec)] @variable
(short_var_declaration) @assignment
(range_clause) @loop
(type_case) @case
