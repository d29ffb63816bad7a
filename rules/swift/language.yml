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
    # throws(ParseError)   nonisolated(unsafe)
    - { find: '(?<=\bthrows)\((any )?[\w.]+\)|\bnonisolated\((unsafe|nonsending)\)' }
    # (row: sending Row)   (queue: isolated Actor)
    - { find: '(?<=[:>(,] ?)\b(sending|isolated|__owned|__shared)(?= [\w(\[@])' }
    # .success(())   value: ()
    - { find: '\(\)(?<=([(,:=] ?|return )\(\))(?! *(->|throws|async|in\b))', put: V }
    # @Option() var name: String
    - { find: '\(\)(?<=@\w+\(\))' }
    # #_sourceLocation
    - { find: '#(?=_\w)' }
    # consume row   for try await line in try handle.lines
    - { find: '\b(consume|copy|unsafe)(?<=([=(]|return) ?\w+)(?= [a-z_])|\btry(?<=\bin try)(?= )' }
    # A comparison that starts a line.
    - { find: '<(?<=^[ \t]+<)(?= )', put: "+" }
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
