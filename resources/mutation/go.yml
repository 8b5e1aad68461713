# Go refuses a variable or an import that is not used, so what is taken out stays in the source.
id: condition-true
rule: {kind: if_statement, has: {field: condition, pattern: $IT}}
fix: ' true || ($IT)'
message: 'true'
---
id: condition-false
rule: {kind: if_statement, has: {field: condition, pattern: $IT}}
fix: ' false && ($IT)'
message: 'false'
---
id: not
rule: {kind: unary_expression, regex: '^[!-]', has: {field: operand, pattern: $VALUE}}
fix: ' $VALUE'
---
id: true-literal
rule: {kind: 'true'}
fix: 'false'
---
id: false-literal
rule: {kind: 'false'}
fix: 'true'
---
id: remove-statement
rule:
  any: [{kind: expression_statement}, {kind: assignment_statement}, {kind: inc_statement},
        {kind: dec_statement}, {kind: break_statement}, {kind: continue_statement}]
  pattern: $IT
  inside: {kind: statement_list}
fix: if false { $IT }
---
id: number
rule:
  any: [{kind: int_literal}, {kind: float_literal}]
  pattern: $IT
  not: {inside: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$'}}}
fix: (1 + $IT)
message: $IT + 1
---
id: string
rule: {kind: interpreted_string_literal, not: {regex: '^..$'}}
fix: '""'
---
id: statement
rule:
  any: [{kind: expression_statement}, {kind: assignment_statement}, {kind: short_var_declaration},
        {kind: inc_statement}, {kind: dec_statement}, {kind: return_statement}, {kind: if_statement},
        {kind: for_statement}, {kind: expression_switch_statement}, {kind: type_switch_statement},
        {kind: select_statement}, {kind: send_statement}, {kind: go_statement},
        {kind: defer_statement}, {kind: break_statement}, {kind: continue_statement}]
  inside: {kind: statement_list}
---
id: imports
rule: {kind: package_clause}
---
id: ignore
rule:
  any:
    - kind: import_declaration
    - kind: field_declaration
    - {kind: expression_statement, regex: '^(s?log|logger)\.(Print|Debug|Info|Warn|Error)'}
    - {kind: for_clause, has: {field: update, pattern: $IT}}
