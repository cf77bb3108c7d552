#!/bin/sh
# GCC's consistency checks accept what the plugin makes of ReZZan's own source.
# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

# flags FOLDER VARIABLE: print a variable of that folder's makefile.
flags ()
{
  make -s -C "$top_builddir/$1" --eval "show: ; @echo '\$($2)'" show
}

compile_runtime ()
{
  options="$(flags libzzan DEFAULT_INCLUDES) $(flags libzzan AM_CPPFLAGS)"
  cd "$top_builddir/libzzan" || return
  for source in "$top_srcdir"/libzzan/heap/*.c "$top_srcdir"/libzzan/stack/*.c; do
    # shellcheck disable=SC2086 # The options are words.
    rezzan-gcc -fchecking -g $options "$@" -S "$source" -o /dev/null || return
  done
}

compile_plugin ()
{
  options="$(flags gcc-plugin AM_CPPFLAGS) $(flags gcc-plugin CPPFLAGS)"
  # shellcheck disable=SC2086 # The options are words.
  rezzan-g++ -fchecking -g $options -I"$top_srcdir/gcc-plugin" "$@" \
    -S "$top_srcdir/gcc-plugin/checks/prune.cc" -o /dev/null
}

check "the runtime" compile_runtime -O3 -fPIC -ftls-model=initial-exec
check "the plugin" compile_plugin -O2 -fnon-call-exceptions \
  -fplugin-arg-rezzan-layout=wide
