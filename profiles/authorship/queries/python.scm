(assignment left: (identifier) @name) @definition.constant
(class_definition body: (block (expression_statement (assignment left: (identifier) @name) @definition.field)))
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @definition.type
