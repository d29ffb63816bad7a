extensions: [php, phtml]
interpreters: [php]
grammar: { package: php }
modules: php
testFiles: ["**/*Test.php"]
public: '^(?!(?:\w+ )*(?:private|protected) )'
declares:
  top: '([cC]lass|[iI]nterface|[tT]rait|enum|[fF]unction|const)[\s&]+NAME|,\s*NAME\s*='
  member: '[fF]unction[\s&]+NAME'
syntax:
  patternContexts: ["<?php PATTERN;", "<?php PATTERN", "<?php class A { PATTERN }"]
  sample: "<?php function f($a) { /* é */ return $a->b(1) }"
  mayBeEmpty: [heredoc_end, nowdoc_string, string_content]
  wrappers: [expression_statement, property_declaration]
  branches: [compound_statement, colon_block, if_statement, case_statement, default_statement]
  docTypes:
    parameter: '@(?:phpstan-|psalm-)?param\s+(?<type>(?:[^\s,]|, ?){1,200})\s+&?(?<name>\$\w+)'
    result: '@(?:phpstan-|psalm-)?return\s+(?<type>(?:[^\s,*]|, ?){1,200})'
    variable: '@(?:phpstan-|psalm-)?var\s+(?<type>(?:[^\s,*]|, ?){1,200})(?: +\$(?<name>\w+))?'
  repairs:
    # __construct(public private(set) int $id)
    - { find: '(?<=\b(?:public|protected) )(?:private|protected)\(set\)' }
    # __construct(final public int $id)
    - { find: '\bfinal(?= (?:public|protected) (?:readonly )?[?\w|\\]{0,80} ?\$)' }
    # use App\{Store, Row,};
    - { find: ',(?=\s*\};)(?<=\buse [\w\\ ]{1,200}\{[^{}]{1,2000})' }
    # (void) save();
    - { find: '\(void\)' }
    # clone($row, ['id' => 1])
    - { find: '\bclone(?=\()', put: klone }
traits:
  dynamic: true
  visibility: namespace
  separateNames: methods
specialMembers:
  item: offsetGet
  each: getIterator
