# Class names and the like.
id: ignore-attribute
rule: {kind: string, inside: {kind: jsx_attribute}}
