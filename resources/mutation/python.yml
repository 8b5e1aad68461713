id: boundary-closed
rule: {kind: comparison_operator, has: {pattern: $$IT, regex: '^[<>]=$'}}
transform: {TO: {substring: {source: $IT, endChar: 1}}}
fix: $TO
---
id: boundary-open
rule: {kind: comparison_operator, has: {pattern: $$IT, regex: '^[<>]$'}}
fix: $IT=
---
# The second comparison of `0 <= x <= 9`.
id: second-boundary-closed
rule: {kind: comparison_operator, has: {pattern: $$IT, regex: '^[<>]=$', follows: {regex: '^[<>]=$', stopBy: end}}}
transform: {TO: {substring: {source: $IT, endChar: 1}}}
fix: $TO
---
id: second-boundary-open
rule: {kind: comparison_operator, has: {pattern: $$IT, regex: '^[<>]$', follows: {regex: '^[<>]$', stopBy: end}}}
fix: $IT=
---
id: equal
rule: {kind: comparison_operator, has: {pattern: $$IT, regex: '^==$'}}
fix: '!='
---
id: unequal
rule: {kind: comparison_operator, has: {pattern: $$IT, regex: '^!=$'}}
fix: '=='
---
id: and
rule: {kind: boolean_operator, has: {field: operator, pattern: $$IT, regex: '^and$'}}
fix: or
---
id: or
rule: {kind: boolean_operator, has: {field: operator, pattern: $$IT, regex: '^or$'}}
fix: and
---
id: plus
rule:
  kind: binary_operator
  has: {field: operator, pattern: $$IT, regex: '^\+$'}
  not: {has: {kind: string}}
fix: '-'
---
id: minus
rule: {kind: binary_operator, has: {field: operator, pattern: $$IT, regex: '^-$'}}
fix: '+'
---
id: times
rule: {kind: binary_operator, has: {field: operator, pattern: $$IT, regex: '^\*$'}}
fix: /
---
id: divide
rule: {kind: binary_operator, has: {field: operator, pattern: $$IT, regex: '^(//?|%)$'}}
fix: '*'
---
id: condition-true
rule:
  any:
    - {kind: if_statement, has: {field: condition, pattern: $IT}}
    - {kind: elif_clause, has: {field: condition, pattern: $IT}}
    - {kind: if_clause, has: {pattern: $IT}}
    - {kind: conditional_expression, has: {pattern: $IT, nthChild: 2}}
fix: ' True '
---
id: condition-false
rule:
  any:
    - {kind: if_statement, has: {field: condition, pattern: $IT}}
    - {kind: elif_clause, has: {field: condition, pattern: $IT}}
    - {kind: while_statement, has: {field: condition, pattern: $IT}}
    - {kind: conditional_expression, has: {pattern: $IT, nthChild: 2}}
fix: ' False '
---
id: not
rule: {kind: not_operator, has: {field: argument, pattern: $VALUE}}
fix: $VALUE
---
id: negative
rule: {kind: unary_operator, regex: '^-', has: {field: argument, pattern: $VALUE}}
fix: ' $VALUE'
---
id: true-literal
rule: {kind: 'true'}
fix: 'False'
---
id: false-literal
rule: {kind: 'false'}
fix: 'True'
---
# A loop without its counter never ends, which takes long to find out and shows nothing.
id: remove-statement
rule:
  any:
    - kind: raise_statement
    - kind: break_statement
    - kind: continue_statement
    - kind: delete_statement
    - {kind: return_statement, regex: '^return$'}
    - kind: expression_statement
      not: {has: {kind: assignment, has: {field: left, kind: identifier}}}
  not: {regex: '^[\w.]+\s*[-+]= 1$', inside: {kind: block, inside: {kind: while_statement}}}
fix: pass
---
id: left-of-and
rule: {kind: boolean_operator, all: [{has: {field: operator, regex: '^and$'}}, {has: {field: left, pattern: $IT}}]}
fix: ' True '
---
id: right-of-and
rule: {kind: boolean_operator, all: [{has: {field: operator, regex: '^and$'}}, {has: {field: right, pattern: $IT}}]}
fix: ' True '
---
id: left-of-or
rule: {kind: boolean_operator, all: [{has: {field: operator, regex: '^or$'}}, {has: {field: left, pattern: $IT}}]}
fix: ' False '
---
id: right-of-or
rule: {kind: boolean_operator, all: [{has: {field: operator, regex: '^or$'}}, {has: {field: right, pattern: $IT}}]}
fix: ' False '
---
id: add-to
rule: {kind: augmented_assignment, has: {field: operator, pattern: $$IT, regex: '^\+=$'}, not: {regex: '= 1$'}}
fix: -=
---
id: take-from
rule: {kind: augmented_assignment, has: {field: operator, pattern: $$IT, regex: '^-=$'}, not: {regex: '= 1$'}}
fix: +=
---
id: maximum
rule: {kind: identifier, regex: '^max$', inside: {kind: call, field: function}}
fix: min
---
id: minimum
rule: {kind: identifier, regex: '^min$', inside: {kind: call, field: function}}
fix: max
---
id: any
rule: {kind: identifier, regex: '^any$', inside: {kind: call, field: function}}
fix: all
---
id: all
rule: {kind: identifier, regex: '^all$', inside: {kind: call, field: function}}
fix: any
---
id: remove-step
rule:
  kind: call
  has:
    field: function
    kind: attribute
    all:
      - has: {field: object, pattern: $VALUE}
      - has: {field: attribute, regex: '^([lr]?strip|lower|upper|casefold|replace)$'}
fix: $VALUE
---
id: number
rule:
  any: [{kind: integer}, {kind: float}]
  pattern: $IT
  not: {any: [{inside: {kind: comparison_operator, has: {regex: '^[<>]=?$'}}},
              {inside: {kind: augmented_assignment, regex: '= 1$'}},
              {inside: {kind: case_pattern, stopBy: end}}]}
fix: (1 + $IT)
message: $IT + 1
---
id: string
rule: {kind: string, not: {any: [{regex: '^(..$|[rR]?[bB])'}, {inside: {kind: interpolation, stopBy: end}}]}}
fix: '""'
---
id: list
rule: {kind: list, has: {pattern: $FIRST, not: {kind: comment}}}
fix: '[]'
---
id: result
rule: {kind: return_statement, has: {pattern: $IT, not: {any: [{kind: comment}, {kind: 'true'}, {kind: 'false'}]}}}
fix: ' None'
---
id: statement
rule:
  any: [{kind: expression_statement}, {kind: return_statement}, {kind: raise_statement},
        {kind: if_statement}, {kind: for_statement}, {kind: while_statement}, {kind: with_statement},
        {kind: try_statement}, {kind: match_statement}, {kind: delete_statement},
        {kind: break_statement}, {kind: continue_statement}]
---
id: ignore
rule:
  any:
    - kind: type
    - kind: assert_statement
    - {kind: expression_statement, has: {any: [{kind: string}, {kind: ellipsis}]}}
    - {kind: expression_statement, regex: '^((self\.)?_?(?i:log|logger|logging|warnings)\.\w+\(|__\w+__\s*=)'}
    - {kind: if_statement, has: {field: condition, regex: '^__name__ ==|TYPE_CHECKING$', pattern: $IT}}
    - {kind: if_statement, has: {field: condition, regex: 'TYPE_CHECKING$'}}
