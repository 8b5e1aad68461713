# The operators that JavaScript, Go and Rust share. docs/mutation.md describes these files.
id: boundary-closed
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^[<>]=$'}}
transform: {TO: {substring: {source: $IT, endChar: 1}}}
fix: $TO
---
id: boundary-open
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^[<>]$'}}
fix: $IT=
---
id: equal
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^=='}}
transform: {REST: {substring: {source: $IT, startChar: 1}}}
fix: '!$REST'
---
id: unequal
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^!='}}
transform: {REST: {substring: {source: $IT, startChar: 1}}}
fix: =$REST
---
id: and
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^&&$'}}
fix: '||'
---
id: or
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^\|\|$'}}
fix: '&&'
---
# Joining text is left to the rules for strings.
id: plus
rule:
  kind: binary_expression
  has: {field: operator, pattern: $$IT, regex: '^\+$'}
  not: {regex: '^["''`]|["''`]$|["''`]\s*\+|\+\s*["''`]'}
fix: '- '
---
id: minus
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^-$'}}
fix: '+ '
---
id: times
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^\*$'}}
fix: '/ '
---
id: divide
rule: {kind: binary_expression, has: {field: operator, pattern: $$IT, regex: '^[/%]$'}}
fix: '*'
