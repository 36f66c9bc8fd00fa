; Definitions, calls and imports.
(function_definition) @function.function
(lambda) @lambda.closure
(class_definition) @class.class

(call) @call
; A bare decorator is called with what it decorates.
(decorator [(identifier) (attribute)] @call)

(import_statement) @import
(import_from_statement) @import_from
