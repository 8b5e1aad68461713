id: condition-true
rule:
  any:
    - {kind: if_statement, has: {field: condition, has: {pattern: $IT, not: {kind: comment}}}}
    - {kind: ternary_expression, has: {field: condition, pattern: $IT}}
fix: 'true'
---
id: condition-false
rule:
  any:
    - {kind: if_statement, has: {field: condition, has: {pattern: $IT, not: {kind: comment}}}}
    - {kind: while_statement, has: {field: condition, has: {pattern: $IT, not: {kind: comment}}}}
    - {kind: ternary_expression, has: {field: condition, pattern: $IT}}
fix: 'false'
---
id: not
rule: {kind: unary_expression, regex: '^![^!]', has: {field: argument, pattern: $VALUE}}
fix: ' $VALUE'
---
id: negative
rule: {kind: unary_expression, regex: '^-', has: {field: argument, pattern: $VALUE}}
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
# A loop without its counter never ends, which takes long to find out and shows nothing.
id: remove-statement
rule:
  any: [{kind: expression_statement}, {kind: throw_statement}, {kind: break_statement},
        {kind: continue_statement}, {kind: return_statement, regex: '^return;?$'}]
  not:
    any:
      - regex: '^super\('
      - inside: {kind: for_statement, field: condition}
      - inside: {kind: for_statement, field: initializer}
      - regex: '^[\w.]+\s*(\+\+|--|[-+]= 1\b)'
        inside: {kind: statement_block, inside: {any: [{kind: while_statement}, {kind: do_statement}]}}
fix: ';'
---
id: left-of-and
rule: {kind: binary_expression, all: [{has: {field: operator, regex: '^&&$'}}, {has: {field: left, pattern: $IT}}]}
fix: 'true'
---
id: right-of-and
rule: {kind: binary_expression, all: [{has: {field: operator, regex: '^&&$'}}, {has: {field: right, pattern: $IT}}]}
fix: 'true'
---
id: left-of-or
rule: {kind: binary_expression, all: [{has: {field: operator, regex: '^\|\|$'}}, {has: {field: left, pattern: $IT}}]}
fix: 'false'
---
id: right-of-or
rule: {kind: binary_expression, all: [{has: {field: operator, regex: '^\|\|$'}}, {has: {field: right, pattern: $IT}}]}
fix: 'false'
---
id: default-value
rule: {kind: binary_expression, all: [{has: {field: operator, regex: '^\?\?$'}}, {has: {field: right, pattern: $IT}}]}
fix: undefined
---
# For comparisons outside a condition, which the rules above have not changed as a whole.
id: comparison-true
rule:
  kind: binary_expression
  has: {field: operator, regex: '^([<>]=?|[=!]==?)$'}
  inside: {any: [{kind: return_statement}, {kind: arrow_function}, {kind: variable_declarator},
                 {kind: pair}, {kind: assignment_expression}, {kind: arguments}]}
fix: 'true'
---
id: comparison-false
rule:
  kind: binary_expression
  has: {field: operator, regex: '^([<>]=?|[=!]==?)$'}
  inside: {any: [{kind: return_statement}, {kind: arrow_function}, {kind: variable_declarator},
                 {kind: pair}, {kind: assignment_expression}, {kind: arguments}]}
fix: 'false'
---
id: add-to
rule:
  kind: augmented_assignment_expression
  has: {field: operator, pattern: $$IT, regex: '^\+=$'}
  not: {regex: '\+= 1$'}
fix: -=
---
id: take-from
rule:
  kind: augmented_assignment_expression
  has: {field: operator, pattern: $$IT, regex: '^-=$'}
  not: {regex: '-= 1$'}
fix: +=
---
id: maximum
rule: {kind: member_expression, regex: '^Math\.max$'}
fix: Math.min
---
id: minimum
rule: {kind: member_expression, regex: '^Math\.min$'}
fix: Math.max
---
id: rounding
rule: {kind: member_expression, regex: '^Math\.(round|ceil)$'}
fix: Math.floor
---
id: starts-with
rule: {kind: property_identifier, regex: '^startsWith$', inside: {kind: member_expression}}
fix: endsWith
---
id: ends-with
rule: {kind: property_identifier, regex: '^endsWith$', inside: {kind: member_expression}}
fix: startsWith
---
id: some
rule: {kind: property_identifier, regex: '^some$', inside: {kind: member_expression}}
fix: every
---
id: every
rule: {kind: property_identifier, regex: '^every$', inside: {kind: member_expression}}
fix: some
---
id: remove-step
rule:
  kind: call_expression
  has:
    field: function
    kind: member_expression
    all:
      - has: {field: object, pattern: $VALUE}
      - has:
          field: property
          regex: '^(filter|slice|sort|toSorted|reverse|toReversed|substring|substr|charAt|trim(Start|End)?|to(Locale)?(Lower|Upper)Case|replace(All)?)$'
fix: $VALUE
---
id: optional-member
rule: {kind: optional_chain, inside: {kind: member_expression}}
fix: .
---
id: number
rule:
  kind: number
  pattern: $IT
  not: {any: [{regex: 'n$'}, {inside: {kind: pair, field: key}},
              {inside: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$'}}},
              {inside: {kind: augmented_assignment_expression, regex: '= 1$'}}]}
fix: (1 + $IT)
message: $IT + 1
---
id: string
rule:
  any: [{kind: string}, {kind: template_string}]
  not:
    any:
      - regex: '^..$'
      - inside: {kind: pair, field: key}
      - inside: {kind: call_expression, field: arguments}
      - inside: {kind: method_definition}
fix: '""'
---
id: empty-string
rule: {kind: string, regex: '^..$', not: {inside: {kind: pair, field: key}}}
fix: '"x"'
---
id: list
rule: {kind: array, has: {pattern: $FIRST, not: {kind: comment}}}
fix: '[]'
---
id: empty-list
rule: {kind: array, regex: '^\[\s*\]$'}
fix: '[0]'
---
id: object
rule: {kind: object, has: {pattern: $FIRST, not: {kind: comment}}}
fix: '{}'
---
id: pattern-start
rule: {kind: regex_pattern, pattern: $IT, regex: '^\^[^*+?]'}
transform: {TO: {substring: {source: $IT, startChar: 1}}}
fix: $TO
---
id: pattern-end
rule: {kind: regex_pattern, pattern: $IT, regex: '[^\\]\$$'}
transform: {TO: {substring: {source: $IT, endChar: -1}}}
fix: $TO
---
id: pattern-repeat
rule: {kind: regex_pattern, pattern: $IT, regex: '^((?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\\[+*])+)[+*]'}
transform:
  TO: {replace: {source: $IT, replace: '^((?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\\[+*])+)[+*]\??', by: '$1'}}
fix: $TO
---
id: result
rule:
  any:
    - {kind: return_statement, has: {pattern: $IT, not: {any: [{kind: comment}, {kind: 'null'}, {kind: 'true'}, {kind: 'false'}]}}}
    - {kind: arrow_function, has: {field: body, pattern: $IT, not: {kind: statement_block}}}
fix: ' undefined'
---
id: statement
rule:
  any: [{kind: expression_statement}, {kind: lexical_declaration}, {kind: variable_declaration},
        {kind: return_statement}, {kind: throw_statement}, {kind: if_statement},
        {kind: for_statement}, {kind: for_in_statement}, {kind: while_statement},
        {kind: do_statement}, {kind: switch_statement}, {kind: try_statement},
        {kind: break_statement}, {kind: continue_statement},
        {kind: export_statement, has: {kind: lexical_declaration}}]
  inside: {any: [{kind: program}, {kind: statement_block}, {kind: switch_case}, {kind: switch_default}]}
---
id: statement-without-braces
rule:
  any: [{kind: expression_statement}, {kind: return_statement}, {kind: throw_statement},
        {kind: break_statement}, {kind: continue_statement}]
  all:
    - any:
        - inside: {any: [{kind: if_statement}, {kind: else_clause}, {kind: while_statement}, {kind: for_in_statement}]}
        - inside: {kind: for_statement, field: body}
---
id: ignore
rule:
  any:
    - kind: import_statement
    - {kind: string, inside: {kind: export_statement, field: source}}
    - {kind: expression_statement, has: {kind: string}}
    - {kind: call_expression, has: {field: function, regex: '^(require|import)$'}}
    - {kind: expression_statement, regex: '^(console|(this\.)?(log|logger))\.\w+\('}
    - {kind: call_expression, regex: '^console\.\w+\('}
    - {kind: for_statement, has: {field: increment, pattern: $IT}}
---
id: loop
rule:
  any:
    - {kind: while_statement, has: {field: condition, has: {pattern: $IT, not: {kind: comment}}}}
    - {kind: do_statement, has: {field: condition, has: {pattern: $IT, not: {kind: comment}}}}
    - {kind: for_statement, has: {field: condition, pattern: $IT, not: {kind: empty_statement}}}
