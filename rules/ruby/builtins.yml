globals: >
  puts print p pp warn raise fail require require_relative load autoload loop lambda proc format sprintf sleep rand
  catch throw exit abort system binding caller block_given? Integer Float
list: Array
nothing: "nil"
final: String Symbol
anything: Object
markers: Object BasicObject Comparable Singleton Forwardable Concern
universal: >
  to_s inspect hash nil? is_a? kind_of? instance_of? respond_to? eql? equal? frozen? object_id send public_send method
  instance_variable_get instance_variable_set attr_reader attr_writer attr_accessor include extend prepend private
  protected public module_function private_constant private_class_method alias_method define_method const_get
types:
  Array Set<T>:
    "[] *": T
    first last pop shift sample fetch min max: () => T
    find detect min_by max_by: ((T) => Object) => T
    each each_with_index reverse_each select filter reject sort_by sort uniq reverse compact to_a: ((T) => Object) => Array<T>
    any? all? none? count sum flat_map group_by: ((T) => Object) => Object
    map collect filter_map: "<U>((T) => U) => Array<U>"
  # What every object has.
  _:
    dup clone freeze itself: () => this
    tap: ((this) => Object) => this
  # ActiveRecord::Base. A relation answers to its model's class methods, so it is taken for the class.
  Base:
    find find_by find_by! find_or_create_by find_or_create_by! find_or_initialize_by create create!: () => this
    first first! last last! take: () => this
    all where order limit offset includes joins preload distinct unscoped: () => typeof this
    each find_each: ((this) => Object) => Object
