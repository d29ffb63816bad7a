extensions: [sh, bash]
filenames: [.bashrc, .bash_profile, .bash_aliases, .profile]
interpreters: [bash, sh, dash, ash]
grammar: { package: bash }
modules: paths
# Quotes go, and so does all up to the last expansion: "$(dirname "$0")/lib/log.sh" is looked for as lib/log.sh.
modulePaths: { strip: '^.*[$)}`][^/$)}`]*/|["'']' }
testFiles: ["**/*[_.-]test.sh", "**/test[_-]*.sh"]
declares:
  comments: ["#"]
  top: 'function\s+NAME|NAME\s*\(\s*\)'
naming:
  name: '[A-Za-z_][\w:.-]*'
  reserved: >
    case coproc do done elif else esac fi for function if in select then time until while
syntax:
  # A space ends a word, and a line break ends a command.
  significantSpace: '[^;|&({]\n[^)}]|[^;|&(){<>] [^;|&(){<>]'
  strings: [string_content, raw_string, heredoc_content]
  sample: "f() { x=$(g a); } # é\nif h; then"
  mayBeEmpty: [heredoc_body, heredoc_content, heredoc_end, regex]
  wrappers: [declaration_command]
  plainDocComments: true
  repairs:
    # exec 3<>file
    - { find: "<>", put: ">" }
    # { read row; } <<< "$rows"
    - { find: "<<<", put: "<" }
    # [[ $line =~ ^([^]]*)$ ]], even on the next line
    - { find: '(?<=\s=~ )(?:\\\r?\n[ \t]{0,40})?(?:\\.|[^\s\\]){1,400}(?= )', put: "_  " }
    # ${text//&/\&amp;}   ${name:$i:1}. This and the next fill a pattern with letters, so that its word stays whole.
    - find: '(?<=\$\{\w{1,40})[/:%#](?:[^$}`\n]|\$(?![{(])){1,95}(?=\})'
      fill: _
    # *.@(jar|zip)   !(+([0-9])|old)
    - { find: '[@!?*+]\((?:[^()"''\n]|"[^"$\n]{0,30}"|\([^()"''\n]{0,30}\)){1,400}\)', fill: _ }
    # The pattern of a case that joins a variable to other text: -${flags}u)
    - { find: '[^\s()](?<=(?:\bin|;;&?|;&)(?:\s|#[^\n]*\n){1,400}.)(?:[^\s()]| \| |"[^"()\n]*"){1,200}(?=\)\s)', fill: _, lastResort: true }
    # [[ $word == *["$marks"]* ]]   [[ $word = -* && $name != run ]]
    - { find: '\S(?<=\[\[ [^\n]{1,200} [=!]?= \S)(?:\\.|[^\s\\()`]){1,200}(?= (?:\]\]|&&|\|\|))', fill: _, lastResort: true }
    # SIZE=-1 2> /dev/null || true, which has no command
    - { find: ' (?<=^[ \t]*\w+=(?:[^\s"''(`]|"[^"\n]{0,200}"|''[^''\n]{0,200}''){0,200} )(?=\d?>)', put: ";", lastResort: true }
    # ${out:+$out;}
    - { find: ';(?<=\$\{\w+:?[-+=][^\n]{0,80};)(?=[^\n{};]{0,80}\}|\$\{)', put: _, lastResort: true }
    # ;;& or ;& before esac
    - { find: ';;?&(?=\s+esac\b)', put: ";;" }
    # $((10#$month))   ${| next; }
    - { find: '\b\d+#(?=\$)|\|(?<=\$\{\|)' }
    # for row do
    - { find: ' (?<=\bfor \w+ )(?=do\b)', put: ";" }
    # [ -f a -o \( -d b \) ]
    - { find: '\\[()](?<=\[ [^\n\]]{0,200})(?= )' }
    # if ! (( size > 4 )); then
    - { find: '!(?= \(\()' }
    # if cat <<END; then, or a heredoc that starts its line or goes to the background: first its text, then its operator
    - find: '\n(?<=(?:^[ \t]*<<-? ?["'']?(\w+)[^\n]*|[^<]<<-? ?["'']?(\w+)["'']?(?: ?;[^\n]*|[^\n]* &))\n)[^]{0,20000}?^\t*\1\2$'
    - find: '<<(?<!<<<)(?:(?<=^[ \t]*<<)-? ?["'']?\w+["'']?|-? ?["'']?\w+["'']?(?= ?;|[^\n]* &$))'
    # ${ next; }
    - { find: '\$\{( [^{}\n]{1,400};\s*)\}', put: "$($1)" }
    # [ "$a" \< "$b" ]
    - { find: '\\[<>](?<=\[ [^\n\]]{0,200})(?= )', put: "!=" }
traits:
  separateNames: methods
