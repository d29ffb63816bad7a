globals: >
  assert collectgarbage coroutine debug dofile error getmetatable io ipairs load loadfile loadstring math next os package
  pairs pcall print rawequal rawget rawlen rawset require select string table tonumber tostring type unpack utf8 xpcall
nothing: nil
final: string
