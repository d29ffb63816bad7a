extensions: [php, phtml]
interpreters: [php]
grammar: { package: php }
modules: php
testFiles: ["**/*Test.php"]
public: '^(?!(?:\w+ )*(?:private|protected) )'
declares:
  comments: ["/* */", "//", "#"]
  top: '([cC]lass|[iI]nterface|[tT]rait|enum|namespace|[fF]unction|const)[\s&]+NAME|,\s*NAME\s*='
  member: '[fF]unction[\s&]+NAME'
naming:
  sigils: [$NAME]
  reserved: >
    abstract and array as break callable case catch class clone const continue declare default do echo else elseif
    empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends false final finally fn for foreach
    function global goto if implements include include_once instanceof insteadof interface isset list match namespace
    new null or parent print private protected public readonly require require_once return self static switch this
    throw trait true try unset use var while xor yield
  reservedMembers: true
  namesFile: true
  fieldBesideMethod: true
  foundByName: '\bfunction (scope[A-Z]|[gs]et\w+Attribute\b)'
  implicitMembers: __\w+
  override: '#\[\\?Override\b'
  neverOverride: '^[^(=]*\bprivate\b'
syntax:
  patternContexts: ["<?php PATTERN;", "<?php PATTERN", "<?php class A { PATTERN }"]
  strings: [string_content, nowdoc_string]
  messageMethods: __toString
  sample: "<?php function f($a) { /* é */ return $a->b(1) }"
  mayBeEmpty: [heredoc_end, nowdoc_string, string_content]
  wrappers: [expression_statement, property_declaration]
  branches: [compound_statement, colon_block, if_statement, case_statement, default_statement, catch_clause]
  loops: { for_statement: condition, foreach_statement: body, while_statement: condition, do_statement: body }
  docTypes:
    parameter: '@(?:phpstan-|psalm-)?param\s+(?<type>(?:[^\s,:]|[,:] ?){1,300})\s+&?(?<name>\$\w+)'
    result: '@(?:phpstan-|psalm-)?return\s+(?<type>(?:[^\s,:*]|[,:] ?){1,300})'
    variable: '@(?:phpstan-|psalm-)?var\s+(?<type>(?:[^\s,:*]|[,:] ?){1,300})(?: +\$(?<name>\w+))?'
    typeParameter: '@(?:phpstan-|psalm-)?template(?:-(?:co|contra)variant)?\s+(?<name>\w+)'
    base: '@(?:phpstan-|psalm-)?(?:template-)?(?:extends|implements)\s+(?<type>(?:[\w\\]{0,200}\\)?(?<name>\w+)<(?:[^\s,:*]|[,:] ?){1,300})'
    alias: '@(?:phpstan-|psalm-)?(?:template(?:-\w+)?\s+|import-type\s+(?:\w+\s+from\s+\S+\s+as\s+)?|(?<=-)type\s+(?=\w+\s+(?:= )?(?<type>(?:[^\s,:*]|[,:] ?){1,300})))(?<name>\w+)'
  repairs:
    # __construct(public private(set) int $id)
    - { find: '(?<=\b(?:public|protected) )(?:private|protected)\(set\)' }
    # __construct(final public int $id)
    - { find: '\bfinal(?= (?:public|protected) (?:readonly )?[?\w|\\]{0,80} ?\$)' }
    # use App\{Store, Row,};
    - { find: ',(?=(?:\s|//[^\n]*\n)*\};)(?<=\buse [\w\\ ]{1,200}\{[^{}]{1,2000})' }
    # (void) save();
    - { find: '\(void\)' }
    # clone($row, ['id' => 1])
    - { find: '\bclone(?=\()', put: klone }
    # exit(status: 1)
    - { find: '\b(?:exit|die)(?=\(status:)', put: _, fill: _ }
    # The data after __halt_compiler();
    - { find: '(?<=\b__halt_compiler\(\);)[^]+' }
    # match ($kind) { default, => 1 }
    - { find: ',(?<=\bdefault,)(?=\s*=>)' }
    # use Saves { save as final; }
    - { find: '\bfinal(?<= as final)(?=;)', put: _inal }
    # readonly($field), where that is a function
    - { find: '\b(?=(?:readonly|enum)\()\w', put: _ }
hooks: php
traits:
  dynamic: true
  inheritsResults: true
  ignoresCase: true
  visibility: namespace
  separateNames: methods
specialMembers:
  construct: __construct
  item: offsetGet
  each: getIterator
  missing: [__get, __set, __call, __callStatic]
