# fn main()
id: rust-main
language: rust
rule: { kind: function_item, has: { field: name, regex: "^main$" }, inside: { kind: source_file } }
metadata:
  fact: entry
---
# #[test]   #[tokio::test]   #[cfg(test)]
id: rust-test
language: rust
rule: { kind: attribute_item, regex: '^#\[((\w+::)*(test|rstest|test_case|bench|quickcheck)\b|cfg\((all\()?test[,)])' }
metadata:
  fact: test
---
# #[no_mangle]   #[proc_macro]: called from outside the crate
id: rust-exported-function
language: rust
rule: { kind: attribute_item, regex: '^#\[(\w+\()?(no_mangle|export_name|proc_macro\w*)\b' }
metadata:
  fact: entry
---
# #[get("/users")], in actix and Rocket
id: rust-route-attribute
language: rust
rule: { kind: attribute_item, regex: '^#\[(\w+::)?(get|post|put|patch|delete|head|options|route)\(\s*"' }
metadata:
  fact: entry
---
# .route("/users", get(|| async { … }))
id: rust-axum-closure
language: rust
rule:
  kind: call_expression
  regex: '^(\w+::)*(get|post|put|patch|delete|head|options|any)\(\s*(move )?\|'
  follows: { regex: "^,$", follows: { kind: string_literal } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.route\('
  fields: { METHOD: function.name | function, PATH: "<", VALUE: arguments.0, BODY: arguments.0.body }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# .route("/users", web::get().to(|| async { … }))
id: rust-actix-closure
language: rust
rule:
  kind: call_expression
  regex: '^web::\w+\(\)\s*\.to\(\s*(move )?\|'
  follows: { regex: "^,$", follows: { kind: string_literal } }
metadata:
  fact: def
  kind: function
  flags: [unbound, entry]
  needs: '\.route\('
  fields: { METHOD: function.value.function.name, PATH: "<", VALUE: arguments.0, BODY: arguments.0.body }
  set: { NAME: "{METHOD:upper} {PATH}" }
---
# get(list).post(create)   .fallback(missing)   from_fn(authorise)
id: rust-axum-handler
language: rust
rule:
  kind: call_expression
  has: { field: function, regex: '^(\w+::)*(get|post|put|patch|delete|head|options|any|from_fn\w*)$|\.(get|post|put|patch|delete|head|options|fallback)$' }
  any:
    - has: { field: function, regex: '^[\w:]+$|\.fallback$' }
    - regex: '^(\w+::)*(get|post|put|patch|delete|head|options)\('
metadata:
  fact: entry
  needs: '\baxum\b|\.route\('
  fields: { HANDLER: arguments.-1 }
---
# web::get().to(list)   web::resource("/users").to(list)
id: rust-actix-handler
language: rust
rule: { kind: call_expression, regex: '^(actix_web::)?web::', has: { field: function, regex: '(\.|::)to$' } }
metadata:
  fact: entry
  needs: '\bweb::'
  fields: { HANDLER: arguments.0 }
