; Declarations that only TypeScript has, and types that have members or parameters.
(function_signature) @function.function
[(method_signature) (abstract_method_signature)] @method.function
[(function_type) (constructor_type)] @lambda.closure
[(call_signature) (construct_signature)] @signature.closure
(abstract_class_declaration) @class.class
(interface_declaration) @interface.class
(object_type) @object.object
(type_alias_declaration) @alias.alias
(enum_declaration) @enum.class
[(internal_module) (module)] @namespace.module

[(public_field_definition) (property_signature)] @field
(index_signature) @index
