(alias_declaration name: (type_identifier) @name) @definition.type
(class_specifier name: (qualified_identifier name: (type_identifier) @name)) @definition.class
(struct_specifier name: (qualified_identifier name: (type_identifier) @name)) @definition.class
(function_declarator
  declarator: (qualified_identifier
    name: [
      (identifier) @name
      (qualified_identifier name: [(identifier) @name (qualified_identifier name: (identifier) @name)])
    ])) @definition.method

; The grammar takes `class EXPORT Name {` for a function.
(function_definition type: [(class_specifier) (struct_specifier)] declarator: (identifier) @name) @definition.class
