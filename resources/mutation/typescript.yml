id: ignore-types
rule:
  any: [{kind: literal_type}, {kind: ambient_declaration}, {kind: enum_declaration},
        {kind: interface_declaration}, {kind: type_alias_declaration}, {kind: type_annotation}]
