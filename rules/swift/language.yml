extensions: [swift]
interpreters: [swift]
grammar: { package: swift }
testFiles: ["**/*{Test,Tests}.swift"]
public: '^[^(]*\b(public|open)\s'
declares:
  comments: ["/* */", "//"]
  top: '\b(func|class|struct|enum|actor|protocol|typealias|macro)\s+`?NAME|\b(let|var)\s[^\n]{0,300}\bNAME|,\s*NAME\s*=[^=]'
  member: '\b(func|class|struct|enum|actor|typealias|let|var)\s+`?NAME'
  keywords: [init, subscript]
  extension: '\bextension\s+[\w.]*\bNAME'
naming:
  reserved: >
    associatedtype class deinit enum extension fileprivate func import init inout internal let operator private
    precedencegroup protocol public rethrows static struct subscript typealias var break case catch continue default
    defer do else fallthrough for guard if in repeat return throw switch where while Any as await false is nil self
    Self super throws true try _
  implicitMembers: init|deinit|subscript|main|callAsFunction|wrappedValue|projectedValue|CodingKeys
  override: '\boverride\b'
  neverOverride: '^[^(=]*\bprivate\b(?!\()'
syntax:
  # A line break ends the statement after return, and before what could start another.
  significantSpace: '^(return|break|continue)\n[^;}]|[\w)\]}"'']\n[-+(\[]'
  strings: [line_str_text, multi_line_str_text, raw_str_part, raw_str_end_part]
  sample: "func f(a: T) { /* é */ a.b(1 }"
  mayBeEmpty: [simple_identifier, type_identifier]
  repairs:
    # #if DEBUG, around members, cases or a part of a chain
    - { find: '^[ \t]*#(if|elseif|else|endif|error|warning)\b.*' }
    # do throws(ParseError)   nonisolated(unsafe)
    - { find: '\bthrows(?<=\bdo throws)(?:\([^()\n]+\))?|(?<=\bthrows)\([^()\n]+\)|\bnonisolated\((unsafe|nonsending)\)' }
    # (row: sending Row)   (queue: isolated Actor)
    - { find: '\b(sending|isolated|nonisolated|_const|__owned|__shared)(?<=(?:[:>(,] ?|\b(?:consuming|borrowing|inout) )\w+)(?= [\w(\[@])' }
    # .success(())   value: ()
    - { find: '\(\)(?<=([(,:=] ?|return )\(\))(?! *(->|throws|async|in\b))', put: V }
    # @Option() var name: String
    - { find: '\(\)(?<=@\w+\(\))' }
    # #_sourceLocation   #isolation
    - { find: '#(?=_\w|isolation\b)' }
    # consume row   for try await line in try handle.lines
    - { find: '\b(consume|copy)(?<=([=(]|return|switch) ?\w+)(?= [a-z_])|\bunsafe(?= (?!in |as |is |else )[\w(&])|\btry(?<=\bin try)(?= )' }
    # A comparison that starts a line.
    - { find: '<(?<=^[ \t]+<)(?= )', put: "+" }
    # if let row = try await load() { … }, where the block would be taken for a closure
    - { find: '\b(?:try[?!]? )?await\b(?<=\b(?:if|while|switch|for|guard) [^{}]{0,400})(?=[^{}]{0,400}\{)' }
    # isolated deinit   discard self
    - { find: '\bisolated (deinit)\b|\bdiscard (self)\b', put: "$1$2" }
    # struct Grid<let size: Int>   [3 of Int]   InlineArray<3, Int>
    - { find: '\blet(?<=\w<(?:[\w:, ]{0,80}, )?let)(?= \w+:)|(?<=\[)(?:\d+|\w+) of(?= )' }
    - { find: '\d(?<=[A-Z]\w*<\d)(?=\d*[,>])', put: _ }
    # func `saves a row`()
    - { find: '`(?<=\b(?:func|case|struct|var|let) `)[^`\n]{1,200}`', fill: _ }
    # Store::Row
    - { find: '\b\w+::(?=\w)' }
    # case .last: save(); fallthrough
    - { find: ';(?= *fallthrough\b)', put: "\n" }
    # catch Failure.full, Failure.locked {
    - { find: ',(?<=\bcatch [\w.\s,()]{1,400},)[\w.\s,()]{1,400}(?=\{)' }
    # nil as String??
    - { find: '\?(?<=\bas [\w.]+\?\?)' }
    # @lifetime(borrow row)   @isolated(any)
    - { find: '\((?<=@_?(?:lifetime|isolated)\()[^()\n]*\)' }
    # case .full, _ where size > 0:
    - { find: '\bwhere (?<=\bcase [^:{}]{1,400},\s+[\w.]+ where )[^:{}\n]{1,200}(?=:)', lastResort: true }
    # final class Box { … }, at the start of a getter, where the modifier is taken for an accessor's
    - { find: '\bfinal(?<=\{\s+final)(?= class )', lastResort: true }
    # (() throws -> Row).self
    - { find: '\(\([^()\n]{0,80}\) (?:async |throws )*-> [^()\n]{1,80}\)(?=\.self\b)', put: F }
    # var first: Row { _read { yield row } }
    - { find: '\b_read(?=\s*\{)', put: get }
    # associatedtype Rows: Collection = [Row] where Rows.Element == Row
    - { find: '=(?<=\bassociatedtype [^\n={}]{1,200}=)[^\n={}]{1,200}?(?= where )' }
hooks: swift
traits:
  visibility: namespace
  extensions: project
  implicitSelf: true
  overloads: true
  constructorsApart: true
  conversions: true
  destructuring: fields
  redeclares: true
specialMembers:
  call: callAsFunction
  item: subscript
