id: condition-true
rule: {kind: if_expression, has: {field: condition, pattern: $IT, not: {regex: '\blet\b'}}}
fix: ' true || ($IT)'
message: 'true'
---
id: condition-false
rule: {kind: if_expression, has: {field: condition, pattern: $IT, not: {regex: '\blet\b'}}}
fix: ' false && ($IT)'
message: 'false'
---
id: not
rule: {kind: unary_expression, regex: '^[!-]', has: {pattern: $VALUE}}
fix: ' $VALUE'
---
id: true-literal
rule: {kind: boolean_literal, regex: '^true$'}
fix: 'false'
---
id: false-literal
rule: {kind: boolean_literal, regex: '^false$'}
fix: 'true'
---
# What is taken out stays in the source, so that no warning about unused names fails the build.
id: remove-statement
rule:
  kind: expression_statement
  pattern: $IT
  regex: ';$'
  not: {regex: '^[\w.]+\s*[-+]= 1;', inside: {kind: block, inside: {kind: while_expression}}}
fix: if false { $IT }
---
id: maximum
rule: {kind: field_identifier, regex: '^max$', inside: {kind: field_expression, inside: {kind: call_expression}}}
fix: min
---
id: minimum
rule: {kind: field_identifier, regex: '^min$', inside: {kind: field_expression, inside: {kind: call_expression}}}
fix: max
---
id: number
rule:
  kind: integer_literal
  pattern: $IT
  not:
    any:
      - inside: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$'}}
      - inside: {kind: field_expression}
      - inside: {kind: compound_assignment_expr, regex: '= 1$'}
      - inside: {any: [{kind: match_pattern}, {kind: token_tree}, {kind: array_type}], stopBy: end}
fix: (1 + $IT)
message: $IT + 1
---
id: string
rule: {kind: string_literal, not: {any: [{regex: '^(..$|[bc])'}, {inside: {kind: token_tree}}]}}
fix: '""'
---
id: statement
rule:
  any: [{kind: expression_statement}, {kind: let_declaration}, {kind: identifier},
        {kind: call_expression}, {kind: binary_expression}, {kind: unary_expression},
        {kind: field_expression}, {kind: struct_expression}, {kind: macro_invocation},
        {kind: integer_literal}, {kind: boolean_literal}, {kind: string_literal},
        {kind: return_expression}]
  inside: {kind: block}
  not:
    any:
      - follows: {kind: attribute_item}
      - inside: {any: [{kind: function_item, regex: '^[^(]*\bconst\b'}, {kind: const_item}, {kind: static_item}], stopBy: end}
---
id: ignore
rule:
  any:
    - kind: attribute_item
    - kind: inner_attribute_item
    - kind: extern_modifier
    - any: [{kind: mod_item}, {kind: function_item}]
      follows: {kind: attribute_item, regex: '\btest\b', stopBy: {not: {kind: attribute_item}}}
    - {kind: expression_statement, regex: '^(\w+::)?(trace|debug|info|warn|error|dbg|eprintln|debug_assert\w*)!'}
