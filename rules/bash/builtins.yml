globals: >
  alias bg break builtin cd command compgen complete continue echo eval exec exit false fg getopts hash kill let mapfile
  popd printf pushd pwd read readarray return set shift shopt test trap true type ulimit umask unalias wait
