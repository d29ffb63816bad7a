globals: >
  abs apply binary_part bit_size byte_size div elem exit get_in hd inspect is_atom is_binary is_boolean is_float
  is_function is_integer is_list is_map is_map_key is_nil is_number is_pid is_reference is_struct is_tuple length
  make_ref map_size match? max min node put_elem put_in raise rem reraise round self send spawn spawn_link struct struct!
  throw tl to_charlist to_string trunc tuple_size update_in
