; What JavaScript and TypeScript share.
[(function_declaration) (generator_function_declaration)] @function.function
[(function_expression) (generator_function)] @lambda.function
(arrow_function) @lambda.closure
(method_definition) @method.function
[(class_declaration) (class)] @class.class
(object) @object.object

[(call_expression) (new_expression)] @call
; A bare decorator is called with what it decorates.
(decorator [(identifier) (member_expression)] @call)

(import_statement) @import
(export_statement) @export

(variable_declarator) @variable
(assignment_expression) @assignment
(pair) @pair
(for_in_statement) @loop
(catch_clause) @catch
(return_statement) @return
(binary_expression left: (identifier) operator: "instanceof") @instanceof
