(const_spec name: (identifier) @name) @definition.constant
(var_spec name: (identifier) @name) @definition.constant
(type_alias name: (type_identifier) @name) @definition.type
(method_elem name: (field_identifier) @name) @definition.method
(field_declaration name: (field_identifier) @name) @definition.field
