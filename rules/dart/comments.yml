# /// doc   // ignore: avoid_print
id: dart-kept-comment
language: dart
rule:
  {
    any:
      [
        { kind: documentation_comment },
        { kind: comment, regex: '^//\s*(ignore(_for_file)?:|@dart|dart format|coverage:|SPDX)' },
      ],
  }
metadata:
  fact: comment
  flags: [keep]
---
# // plain
id: dart-comment
language: dart
rule: { kind: comment }
metadata:
  fact: comment
---
# @override
id: dart-annotation
language: dart
rule: { any: [{ kind: marker_annotation }, { kind: annotation }] }
metadata:
  fact: decorator
---
# debugPrint('…');
id: dart-debug-statement
language: dart
rule: { kind: expression_statement, regex: '^debugPrint\(', inside: { kind: block } }
metadata:
  fact: noise
