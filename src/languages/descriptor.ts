/**
 * The shape of `rules/<language>/language.yml`: everything about a language that is not a syntax rule.
 *
 * The build checks descriptors against this schema, so at run time only its types are used.
 */
import * as v from "valibot";

const names = v.optional(v.array(v.string()), []);
const flag = v.optional(v.boolean(), false);
const text = v.optional(v.string());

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
  /** Kinds of node that are the branches of a function, for telling which assignment a use sees. */
  branches: names,
  /**
   * With this list, text such as `a.b.c` is read as names without asking the tree, which is much quicker. It holds
   * the words that need a rule after all.
   */
  keywords: v.optional(v.array(v.string())),
  self: text,
  /** Like `keywords`, for types such as `a.B<C, D[]>`. */
  plainTypes: flag,
  /** Where indentation ends a body: a pattern for the line that may close it, which the grammar leaves out. */
  closer: text,
  /**
   * White space that changes what code means, as in JavaScript's `return⏎x`. The pattern is tested on two neighbouring
   * tokens with one line break or one space between them.
   */
  significantSpace: text,
  /** Any comment right above a definition is its documentation, and survives stripping. */
  plainDocComments: flag,
  /** Patterns over a doc comment, with the groups `type` and `name`. `member` gives the fields of an `alias`. */
  docTypes: v.optional(v.strictObject({ parameter: text, result: text, variable: text, alias: text, member: text })),
  /** Only what the last group of this pattern matches is code; the rest of the file is blanked. */
  embedded: text,
  /**
   * For valid code that the grammar rejects. Each match of `find` is overwritten with `put`, padded with spaces so
   * that no offset moves. `eager` ones are safe enough to try before the first parse.
   */
  repairs: v.optional(v.array(v.strictObject({ find: v.string(), put: v.optional(v.string(), ""), eager: flag })), []),
});

const traits = v.strictObject({
  /** What another file can name: only exports, anything at the top of a file, or anything in a shared namespace. */
  visibility: v.optional(v.picklist(["exports", "file", "namespace"]), "file"),
  /** A bare name inside a type may be one of its members. */
  implicitSelf: flag,
  /** A method and a variable of one name do not hide each other. */
  methodsApart: flag,
  /**
   * A type and its instances have separate methods, and a bare call goes to `self`, which in a type's body and its static
   * methods is the type. Other names are those of the types around the code, and only then inherited ones.
   */
  sidesApart: flag,
  /** A field and a method of one name do not hide each other; other names do. */
  fieldsApart: flag,
  /** A method that a type has of its own hides a namesake that it has for an interface. */
  ownMethodsFirst: flag,
  /** A call must give the labels of the parameters, in their order. */
  argumentLabels: flag,
  /** A type's parameters are its fields, which are taken by their place. */
  positionalFields: flag,
  /** Declaring a variable again makes a new one, which has nothing of the old. */
  redeclares: flag,
  /** The names of the module around the code, and of that one's parent. */
  ownModule: text,
  parentModule: text,
  /** A variable can hold a type. */
  typesAreValues: flag,
  /** Same-named functions are told apart by their arguments. */
  overloads: flag,
  /** Where members may be added to a type from outside its body. */
  extensions: v.optional(v.picklist(["file", "directory", "project"]), "file"),
  /** Several definitions with one qualified name are parts of one type. */
  openTypes: flag,
  /** Types of one name are told apart by how many type parameters they have. */
  genericTwins: flag,
  /** The words that mark a wildcard import, flagged `exported`, as holding in the files around its own too. */
  sharedImports: text,
  /** With `sharedImports`: namespaces that the build imports into every file. */
  impliedImports: names,
  /** A function written in place may be given a receiver by the type that is wanted of it. */
  lambdaReceivers: flag,
  /** A type implements an interface by having its methods. */
  structural: flag,
  /** A namespace sees the names of the namespaces around it. */
  nestedNamespaces: flag,
  /** A namespace is written in one place: only what stands inside it there is in scope. */
  closedNamespaces: flag,
  /** Of two wildcard imports that bring one name, the later one gives it. */
  laterImportsWin: flag,
  /** The first name of an import's path may be one that is in scope. */
  scopedImports: flag,
  /** Several names assigned from one value that is no tuple: the first gets it, and the rest a status. */
  extraResults: flag,
  /** Importing a file takes in its text, private names and all. Other names are shared by the whole program. */
  textualImports: flag,
  /** An argument may be converted to or from a project's type without a word at the call. */
  conversions: flag,
  /** Set where a pointer stands for what it points to, and may be subscripted: the member by which a type acts as one. */
  pointerMember: text,
  /** The member that runs when an instance is called. */
  callMember: text,
  /** The member whose result supplies the members that a type lacks. */
  forwardMember: text,
  /** The member of a type that holds what its instances share. */
  instanceMember: text,
  /** The members whose results are what a subscript gives, and what a loop yields. */
  itemMember: text,
  eachMember: text,
});

export const descriptorSchema = v.strictObject({
  /** Takes that language's rules, built-ins and settings, and shares one graph with it. */
  extends: text,
  /** Shares one graph with that language, and nothing else. */
  joins: text,
  extensions: names,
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
  /** Options of the `paths` module system. */
  modulePaths: v.optional(v.strictObject({ separator: text, suffixes: names, strip: text })),
  /** Globs, beyond the test folders that every language shares. */
  testFiles: names,
  /** A definition is public when its signature matches this. Without it, exports decide. */
  public: text,
  /**
   * Patterns, with `NAME` in them, that the text of any file declaring that name matches: at the top of a file or
   * namespace, as a member, and as the type of an extension block. They spare parsing every file that merely uses the name.
   * `receiver` is for an extension function, and a language that has those must give it.
   */
  declares: v.optional(v.strictObject({ top: text, member: text, extension: text, receiver: text }), {}),
  syntax: v.optional(syntax, {}),
  traits: v.optional(traits, {}),
});

export type Descriptor = v.InferOutput<typeof descriptorSchema>;

/** The shape of `builtins.yml`. Types are written in the notation of `model/type-text.ts`. */
export const builtinsSchema = v.strictObject({
  /** Names that need no import, of which nothing more is known. */
  globals: v.optional(v.string(), ""),
  /** The types of list literals, and of the missing value. */
  list: text,
  nothing: v.optional(v.string(), ""),
  /** Types that say nothing about a value. */
  anything: v.optional(v.string(), ""),
  /** Types that no other type can stand in for, so that they tell overloads apart. */
  final: v.optional(v.string(), ""),
  /** For each type, those that it converts to, best first. `*Error` is any name that ends so. */
  widens: v.optional(v.record(v.string(), v.string()), {}),
  /** Bases that bring no members. */
  markers: v.optional(v.string(), ""),
  /** Members that every value has. */
  universal: v.optional(v.string(), ""),
  /** Keys are one or more names with their parameters, `List Set<T>`; a string is what the type stands for.
   * Parameters are single capitals; with the one parameter `All`, it is any of the arguments and `Each` their tuple. */
  types: v.optional(v.record(v.string(), v.union([v.string(), v.record(v.string(), v.string())])), {}),
  /** Functions and objects, by the dotted name that ends their path: `Object.values`. */
  values: v.optional(v.record(v.string(), v.string()), {}),
});
