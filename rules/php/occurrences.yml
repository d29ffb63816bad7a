# $box->size = 1   $count++
id: php-written
language: php
rule: { any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }, { kind: update_expression }] }
metadata:
  fact: occurrence
  kind: write
  fields: { OF: left | argument }
---
# $callback($row)
id: php-called-variable
language: php
rule: { kind: function_call_expression, has: { field: function, kind: variable_name } }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: function }
---
# Box::open()   Box::UNIT, where the name cannot be a constant's
id: php-holder
language: php
rule:
  any: [{ kind: scoped_call_expression }, { kind: class_constant_access_expression }, { kind: scoped_property_access_expression }]
  has: { nthChild: 1, kind: name }
metadata:
  fact: occurrence
  kind: name
  fields: { NAME: 0, MEMBER: 1 }
---
# Box $box
id: php-type-name
language: php
rule: { kind: named_type }
metadata:
  fact: occurrence
  kind: type
  fields: { OF: . }
---
# The namespace in Shop\Model\Box, and a label.
# retry: …   goto retry;
id: php-no-symbol
language: php
rule:
  any:
    - { kind: namespace_name, inside: { kind: qualified_name } }
    - { kind: goto_statement }
    - { kind: named_label_statement }
    - { kind: declare_directive }
metadata:
  fact: occurrence
  kind: other
  fields: { OF: . }
---
# use Saves { save as store; }   "$row[size]"   "${size}"
id: php-unbound-name
language: php
rule:
  kind: name
  any:
    - inside: { any: [{ kind: use_as_clause }, { kind: use_instead_of_clause }, { kind: dynamic_variable_name }] }
    - inside: { kind: subscript_expression, inside: { any: [{ kind: encapsed_string }, { kind: heredoc_body }] } }
metadata:
  fact: occurrence
  kind: possible
  fields: { OF: . }
