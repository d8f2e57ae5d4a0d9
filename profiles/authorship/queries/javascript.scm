; Constants, among them components that a call such as forwardRef or styled makes.
(variable_declarator name: (identifier) @name value: (_)) @definition.constant
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)]) @definition.function
(variable_declarator
  name: (identifier) @name
  value: (call_expression function: (identifier) arguments: (arguments . (arrow_function)))) @definition.function

; The fields of a class are other nodes in JavaScript than in TypeScript.
(class_body (_ [(property_identifier) (private_property_identifier)] @name "=") @definition.field)
(class_body (_ [(property_identifier) (private_property_identifier)] @name value: (arrow_function)) @definition.method)
(method_definition name: [(property_identifier) (private_property_identifier)] @name) @definition.method
