[(method_declaration) (constructor_declaration) (annotation_type_element_declaration)] @method.function
(lambda_expression) @lambda.closure
[
  (class_declaration)
  (interface_declaration)
  (enum_declaration)
  (record_declaration)
  (annotation_type_declaration)
] @class.class
(object_creation_expression (class_body) @anonymous.class)
(enum_constant (class_body) @anonymous.class)

[(method_invocation) (object_creation_expression) (explicit_constructor_invocation)] @call

(package_declaration) @package
(import_declaration) @import

[(variable_declarator) (resource) (catch_formal_parameter)] @variable
(enum_constant) @constant
(enhanced_for_statement) @loop
(instanceof_expression name: (identifier)) @pattern
