globals: >
  DateTime Duration Map RegExp Stream Uri identical print expect expectLater group setUp setUpAll tearDown tearDownAll
  test testWidgets
list: List
nothing: "null"
anything: dynamic Object
final: bool double int num String
universal: toString hashCode runtimeType noSuchMethod
types:
  Future FutureOr<T>: T
  List Set Iterable<T>:
    "[] * first last single": T
