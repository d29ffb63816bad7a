/**
 * The shape of `rules/<language>/language.yml`: everything about a language that is not a syntax rule.
 *
 * The build checks descriptors against this schema, so at run time only its types are used.
 */
import * as v from "valibot";

const names = v.optional(v.array(v.string()), []);
const flag = v.optional(v.boolean(), false);
const text = v.optional(v.string());

/** A regular expression. A long one is written as a list of parts, which are joined. */
const pattern = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((parts) => [parts].flat().join("")),
);

/** Each match of `find` is overwritten with `put`, in which `$1` is the first group, and padded so that no offset moves. */
const repair = v.strictObject({
  find: pattern,
  put: v.optional(v.string(), ""),
  /** A character to pad with, which takes the place of line breaks too. Without it they stay, among spaces. */
  fill: text,
  /** Safe enough to make before the first parse. */
  eager: flag,
  /** So rough that it is made only beside an error that the others have left. */
  lastResort: flag,
});

const syntax = v.strictObject({
  /**
   * A line or two with fields, a comment and a syntax error. Trees are copied from memory only once that copy of this
   * text has agreed with the addon's API; without it the language is several times slower.
   */
  sample: text,
  /** The grammar has no fields, as Kotlin's has none. For any other, a copy of the sample without fields is wrong. */
  noFields: flag,
  /** Kinds of node that can be empty without being a token that the parser made up, as a Python `block` can. */
  mayBeEmpty: names,
  /** Kinds of node that belong to the one definition inside them, such as an export statement. */
  wrappers: names,
  /** Kinds of node that are the text of a string, without what is interpolated. A sentence in one is prose. */
  strings: names,
  /** A pattern for the names of calls that show their strings to a person: loggers and errors. Those strings are prose. */
  messageCalls: text,
  /** A pattern for the names of methods that describe a value to a person, as `toString` does. Their strings are prose. */
  messageMethods: text,
  /** Kinds of node that are the branches of a function, for telling which assignment a use sees. */
  branches: names,
  /** Kinds of loop, each with the field from which on it repeats. A use there sees the assignments after it too. */
  loops: v.optional(v.record(v.string(), v.string()), {}),
  /**
   * With this list, text such as `a.b.c` is read as names without asking the tree, which is much quicker. It holds
   * the words that need a rule after all.
   */
  keywords: v.optional(v.array(v.string())),
  self: text,
  /** Like `keywords`, for types such as `a.B<C, D[]>`. */
  plainTypes: flag,
  /** A function may return any value that has the members of its written type. */
  looseResults: flag,
  /** A function's default values and annotations belong to the code around it, as in Python's `def f(size=size)`. */
  outerHeaders: flag,
  /** Where indentation ends a body: a pattern for the line that may close it, which the grammar leaves out. */
  closer: text,
  /** The keyword that ends a body, and so the header of a definition whose body is empty. */
  bodyEnd: text,
  /**
   * White space that changes what code means, as in JavaScript's `return⏎x`. The pattern is tested on two neighbouring
   * tokens with one line break or one space between them.
   */
  significantSpace: text,
  /** A pattern for the decorators that change how a definition is used, and so belong to its signature: `@property`. */
  signatureDecorators: text,
  /** A pattern for the header of a type whose fields are its constructor's parameters: `@dataclass`. */
  fieldParameters: text,
  /** A pattern for a variable that takes the parameters of a function that it wraps, as its group: `debounce((row) => …)`. */
  wrappedParameters: text,
  /**
   * A pattern that matches the word `NAME`, and no more, wherever a line may declare a member that no outline has, such as
   * `self.size`. An edit that drops no such word is not searched for lost members. By default it is given a value or a type.
   */
  mayDeclare: v.optional(pattern, String.raw`NAME(?=["']?\s*(?::|=(?!=)))`),
  /** What stands before a name that an argument declares, and which is then its whole signature: `attr_reader :size`. */
  nameMarker: text,
  /** A pattern for the decorators and signature of a property's setter, where that has the name of its getter. */
  setter: text,
  /**
   * A pattern that matches a type's `NAME`, and no more, where the brackets after it fill its fields without naming them:
   * Go's `Point{1, 2}`. In a language with `unspokenMembers`, they fill those.
   */
  positionalUse: v.optional(pattern),
  /** Lines such as `#if` and `#endif` say which builds have the code between them. */
  preprocessor: flag,
  /** Any comment right above a definition is its documentation, and survives stripping. */
  plainDocComments: flag,
  /**
   * Patterns over a doc comment, with the groups `type` and `name`. `member` gives the fields of an `alias`, and `base`
   * the type arguments of the base of that name.
   */
  docTypes: v.optional(
    v.strictObject({
      parameter: text,
      result: text,
      variable: text,
      alias: text,
      member: text,
      typeParameter: text,
      base: text,
    }),
  ),
  /**
   * Code with `PATTERN` in it, tried in turn until a search pattern parses there. Alone, C's `log($A)` would be read as a
   * declaration. The contexts of an inner list all apply, as Java's `int $X = 0;` is a local or a field.
   */
  patternContexts: v.optional(v.array(v.union([v.string(), v.array(v.string())])), ["PATTERN"]),
  /** Only what the last group of this pattern matches is code; the rest of the file is blanked. */
  embedded: text,
  /** Names a writer in `src/languages/templates`, which makes code of the markup too. */
  template: v.optional(v.picklist(["blade", "erb", "razor", "svelte", "vue"])),
  /** Named parts of regular expressions, which a repair's `find` or another part takes in by writing `<<name>>`. */
  fragments: v.optional(v.record(v.string(), v.string()), {}),
  /** For valid code that the grammar rejects. */
  repairs: v.optional(v.array(repair), []),
  /** Names a function in `src/languages/repairs`, which runs before the repairs that are not eager. */
  repairer: v.optional(v.picklist(["dart"])),
});

/** Ways in which several languages differ from the rest. What one language alone needs is a hook. */
const traits = v.strictObject({
  /** What another file can name: only exports, anything at the top of a file, or anything in a shared namespace. */
  visibility: v.optional(v.picklist(["exports", "file", "namespace"]), "file"),
  /**
   * What is in scope inside a shared namespace: its own names, as in Java; those of the namespaces around it too, as in
   * C#; or only what is written inside it in that place, as in Elixir.
   */
  namespaces: v.optional(v.picklist(["flat", "nested", "closed"]), "flat"),
  /** Importing a file takes in its text, private names and all, as C's `#include` does. */
  textualImports: flag,
  /** An import's path may start with a name that is in scope: Rust's `use Color::Red;`. */
  scopedImports: flag,
  /** A bare name inside a type may be one of its members: Java's `save()` for `this.save()`. */
  implicitSelf: flag,
  /**
   * Names that do not hide each other. With `methods`, a call looks only at methods and anything else only at the rest,
   * as in Java. With `fields`, that holds only between a field and a method, as in Rust's `a.len` and `a.len()`.
   */
  separateNames: v.optional(v.picklist(["methods", "fields"])),
  /** Despite `separateNames`, a variable can be called and a method read as a value: C#'s `Changed += Save; Changed();`. */
  functionValues: flag,
  /** Functions, methods and types can be named in any case: PHP's `new PDF()` makes a `Pdf`. */
  ignoresCase: flag,
  /** Written types do not bind, and a module is a value: in Python, `request.user` may hold anything. */
  dynamic: flag,
  /** A struct can stand for another that has the same fields, as in Go. */
  convertsStructs: flag,
  /** A method that says nothing of its result has that of the method it overrides, as with PHP's `@inheritDoc`. */
  inheritsResults: flag,
  /** A value has every type whose members it has, named or not: TypeScript's `{ size: 1 }` is a `Box<number>`. */
  structural: flag,
  /** A variable can hold a type: Python's `Model = User`. */
  typesAreValues: flag,
  /** A type's name may stand for its one instance: Kotlin's `object Registry`. */
  singletons: flag,
  /** A closure does not see a variable that is declared after it: in Go's `n := f(func() { use(n) })`, it uses another. */
  declaresFirst: flag,
  /** Declaring a variable again makes a new one: Rust's `let x = 1; let x = "a";`. */
  redeclares: flag,
  /**
   * What `a, b = value` takes from a value that is no tuple: its `elements`, as in Python; its `fields` in order, as in
   * Rust; the value itself and then a status, as with Go's `results`; or nothing, where only `tuples` come apart.
   */
  destructuring: v.optional(v.picklist(["elements", "fields", "results", "tuples"]), "elements"),
  /** A pointer stands for what it points to, and may be subscripted: C's `items[0].id`. */
  pointers: flag,
  /** To declare a value is to run a constructor, as in C++'s `Row row;`. */
  declarationsConstruct: flag,
  /** Where members may be added to a type from outside its body: anywhere for Rust's `impl`, in one directory for Go. */
  extensions: v.optional(v.picklist(["file", "directory", "project"]), "file"),
  /** A function that is declared away from a type can be called as its member: Kotlin's `fun String.slug()`. */
  extensionFunctions: flag,
  /** Several definitions with one qualified name are parts of one type, as when Ruby reopens a class. */
  openTypes: flag,
  /** Functions of one name are told apart by their arguments. */
  overloads: flag,
  /** Only a rest parameter takes a spread argument: Kotlin's `save(*rows)`. */
  spreadsIntoRest: flag,
  /** A function converts only to a function type, as in C#, and never to an interface with one method. */
  delegates: flag,
  /** Constructors are no members: they are not inherited, and Java's `User()` does not call one. */
  constructorsApart: flag,
  /** An argument may be converted to or from a project's type with nothing written at the call, as in C and C++. */
  conversions: flag,
});

/** The names of the members that the language itself uses. */
const specialMembers = v.strictObject({
  /** Makes an instance, where that is not named after its type: `__init__`. */
  construct: text,
  /** Runs when an instance is called: `__call__`. */
  call: text,
  /** Gives the value of a subscript: `__getitem__`. */
  item: text,
  /** Gives what a loop goes through: `__iter__`. */
  each: text,
  /** Answer for a member that is not there: `__getattr__`. */
  missing: v.optional(v.array(v.string()), []),
  /** Runs in place of any assignment to a member: `__setattr__`. */
  assign: text,
  /** The methods that put their arguments, or the items of those, into a built-in list: `append`. */
  adding: names,
  /** The member of a type that stands for its instances: `prototype`. */
  instance: text,
});

/** What a rename must know. A `header` is a definition's decorators and signature, on one line. */
const naming = v.strictObject({
  /** What a name looks like, without its sigil. */
  name: v.optional(v.string(), "[\\p{L}_][\\p{L}\\p{N}\\p{M}_]*"),
  /** What may stand around a name, and stays when it changes: PHP's `$NAME`, a Ruby setter's `NAME=`. */
  sigils: names,
  /** An ending that a use may leave out, as C#'s `[Json]` does of `JsonAttribute`. */
  optionalSuffix: v.optional(v.string(), ""),
  /** Words that cannot be a name. */
  reserved: v.optional(v.string(), ""),
  /** A member may have such a name after all, as in JavaScript's `cache.delete`. */
  reservedMembers: flag,
  /** The case of its first letter says what a name is, as for Ruby's constants. */
  keepsCase: flag,
  /** A name that matches cannot be used outside its type, file or folder, as Go's `save` cannot. */
  hidden: v.optional(v.strictObject({ name: v.string(), outside: v.picklist(["type", "file", "folder"]) })),
  /** How `{ size }` is written out. */
  shorthand: v.optional(v.string(), "KEY: VALUE"),
  /** Patterns for what else belongs to a shorthand: the `ref mut` that Rust's keeps with its value, the colon after Ruby's. */
  shorthandModifiers: text,
  shorthandEnd: text,
  /** A file must be named after the type at its top, as in Java. */
  namesFile: flag,
  /** A module's file and folder are named by its declaration, as by Rust's `mod store;`. */
  namesModuleFile: flag,
  /** A type may have a field and a method of one name. */
  fieldBesideMethod: flag,
  /** A local may not hide another of the same function, as in Java. */
  distinctLocals: flag,
  /** Inside its class, a method hides a type of its name. */
  methodsHideTypes: flag,
  /** What is declared under a condition and used without one stands in for something that other builds have. */
  shims: flag,
  /** The members, and the other definitions, that the language uses unasked: `__len__`, `main`. */
  implicitMembers: text,
  implicitNames: text,
  /** Members whose names a use may leave out, in a type whose header matches: `value` in Java's `@Role("admin")`. */
  unspokenMembers: v.optional(v.strictObject({ name: v.string(), ofType: v.string() })),
  /** Members that outside code calls on any value that has them, such as `write` on what Python takes for a file. */
  customaryMembers: text,
  /** The functions of the platform that read no member of what they are handed, such as `Boolean`. */
  blindCalls: text,
  /** Fields that markup in this language fills without naming them. */
  filledByMarkup: text,
  /** Exports that a framework looks for in a file that nothing imports, such as `GET` in Next.js. */
  customaryExports: text,
  /** The methods that an outside interface may require without being named: in Go, the exported ones. */
  satisfyingMembers: text,
  /** What comes before a property's name in its accessors, by which the other languages of its family know it. */
  accessorPrefixes: names,
  /** The class that they know a file by: its name with `suffix`, unless the pattern `named` captures another. */
  fileClass: v.optional(v.strictObject({ suffix: v.string(), named: v.string() })),
  /** A function that hands its parameter `NAME` on under that name without writing it, as Ruby's bare `super` does. */
  forwarding: text,
  /** The header of a field or a type from whose fields a tool makes more members, as Lombok's `@Data` does. */
  derivesMembers: text,
  /** What comes before the field's name in those members. */
  derivedPrefixes: names,
  /** The signature of a definition that each platform declares again: Kotlin's `expect` and `actual`. */
  perPlatform: text,
  /** The signature of a function that the linker leaves out if it finds another of its name. */
  weak: text,
  /** How a program reads the name of a type, from which it may put another together: `__name__`. */
  typeName: text,
  /** The header of a member that overrides, and of one that cannot. */
  override: text,
  neverOverride: text,
  /** A member overrides only in a block that names the base: Rust's `impl Display for Store`. */
  overridesInBlocks: flag,
  /** The header of a definition that a framework finds by its name, and of a function whose parameters it fills by theirs. */
  foundByName: text,
  filledByName: text,
  /** The last names of the decorators that hand a function to nobody. Where this is given, any other may. */
  plainDecorators: text,
});

export const descriptorSchema = v.strictObject({
  /** Takes that language's rules, built-ins and settings, and shares one graph with it. */
  extends: text,
  /** Shares one graph with that language, and nothing else. */
  joins: text,
  extensions: names,
  /** `Dockerfile.*` stands for any ending that is no language's extension. */
  filenames: names,
  /** Programs that a script's first line may name. */
  interpreters: names,
  /** `builtin` names a grammar inside the addon; `package` an `@ast-grep/lang-*` package. */
  grammar: v.optional(v.union([v.strictObject({ builtin: v.string() }), v.strictObject({ package: v.string() })])),
  /** Names a line scanner, for a format without a usable grammar. */
  scanner: text,
  /** `false` for a data format: it has outlines, and no calls. */
  graph: v.optional(v.boolean(), true),
  /** Names a module system, which says what file an import means. */
  modules: v.optional(v.string(), "namespaces"),
  /** Names a file in `src/languages/hooks`, for behaviour that only this language has. */
  hooks: text,
  /** Options of the `paths` module system. */
  modulePaths: v.optional(v.strictObject({ separator: text, suffixes: names, strip: text })),
  /** Globs, beyond the test folders that every language shares. */
  testFiles: names,
  /** A definition is public when its signature matches this. Without it, exports decide. */
  public: text,
  /**
   * Patterns, with `NAME` in them, that the text of any file declaring that name matches: at the top of a file or
   * namespace, as a member, and as the type of an extension block. They spare parsing every file that merely uses the name.
   * `receiver` is for an extension function, and `ambient` for a name that holds in all files without an import.
   * Only `ambientFiles` can declare such a name: those whose path matches, and those that hold the word and match the text.
   * In a file that matches `receiverBlock`, as C#'s `extension(Row row) {` does, any member may be an extension function.
   * A pattern sees no `comments`, each written as its opener, with its closer after a space unless it ends with its line.
   * Nothing is declared at the top where `notTop` matches, or on an indented line when the text up to the last line that
   * is not indented ends in `functionBody`.
   * `keywords` are names that declare themselves, as Swift's `init` does. Those in `never` are not looked for, as C's `int`.
   */
  declares: v.optional(
    v.strictObject({
      top: text,
      notTop: text,
      functionBody: text,
      member: text,
      extension: text,
      receiver: text,
      receiverBlock: text,
      ambient: text,
      ambientFiles: v.optional(v.strictObject({ path: v.string(), word: v.string(), text: v.string() })),
      comments: names,
      keywords: names,
      never: names,
    }),
    {},
  ),
  syntax: v.optional(syntax, {}),
  traits: v.optional(traits, {}),
  specialMembers: v.optional(specialMembers, {}),
  naming: v.optional(naming, {}),
});

export type DeclaresPosition = "top" | "member" | "extension" | "receiver" | "ambient";

export type Descriptor = v.InferOutput<typeof descriptorSchema>;

/** The shape of `builtins.yml`. Types are written in the notation of `model/type-text.ts`. */
export const builtinsSchema = v.strictObject({
  /** Names that need no import, of which nothing more is known. */
  globals: v.optional(v.string(), ""),
  /** The types of list literals, and of the missing value. */
  list: text,
  nothing: v.optional(v.string(), ""),
  /** Of those, the type that has no values at all, for which a conditional type can test. */
  never: text,
  /** Types that say nothing about a value. */
  anything: v.optional(v.string(), ""),
  /** Types that no other type can stand in for, so that they tell overloads apart. */
  final: v.optional(v.string(), ""),
  /** For each type, those that it converts to, best first. `*Error` is any name that ends so. */
  widens: v.optional(v.record(v.string(), v.string()), {}),
  /** The generic type of a value that may be missing, to which a plain value converts: C#'s `int?`. */
  nullable: text,
  /** Outside types with methods of their own, which a call means before any extension function of the project's. */
  methods: v.optional(v.record(v.string(), v.string()), {}),
  /** Bases that bring no members. */
  markers: v.optional(v.string(), ""),
  /** Outside types with the members that a subtype can override: all, unless `...` ends them. `Read/1` has one parameter. */
  overridable: v.optional(v.record(v.string(), v.string()), {}),
  /** Fields, each with the outside types that hand it down to a subtype. */
  protectedFields: v.optional(v.record(v.string(), v.string()), {}),
  /** What arithmetic gives, highest first, each with the operands that make it so. */
  promotions: v.optional(v.record(v.string(), v.string()), {}),
  /** Members that every value has. */
  universal: v.optional(v.string(), ""),
  /** Keys are one or more names with their parameters, `List Set<T>`; a string is what the type stands for.
   * Parameters are single capitals; with the one parameter `All`, it is any of the arguments and `Each` their tuple.
   * The special members are `[]` for a subscript, `*` for a loop, `()` for a call, `new` for construction, `_` for any
   * name, `0` and `1` for the parts that destructuring gives, and `->` for a value whose members the type hands on.
   * The members of the type `_` are those of every value. */
  types: v.optional(v.record(v.string(), v.union([v.string(), v.record(v.string(), v.string())])), {}),
  /** Functions and objects, by the dotted name that ends their path: `Object.values`. */
  values: v.optional(v.record(v.string(), v.string()), {}),
});
