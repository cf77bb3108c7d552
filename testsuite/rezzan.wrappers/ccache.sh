#!/bin/sh
# What ccache returns is what the compiler would have made.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"
require ccache

source=$srcdir/storage.aux.c
export CCACHE_CONFIGPATH="$PWD/ccache.conf" CCACHE_DIR="$PWD/cache"
# ccache would leave its direct mode for a file that is new.
trust=include_file_mtime,include_file_ctime
# DejaGnu sets this.
unset CCACHE_DISABLE
mkdir links
for command in rezzan-gcc afl-rezzan-gcc; do
  ln -s "$(command -v ccache)" "links/$command"
done

# cached COMMAND...: run it through ccache, as $mode says.
cached ()
{
  export CCACHE_SLOPPINESS=$trust
  case $mode in
    links) PATH=$PWD/links:$PATH; "$@"; return ;;
    preprocessor) export CCACHE_NODIRECT=1 ;;
    depend) export CCACHE_DEPEND=1 ;;
    sloppy) CCACHE_SLOPPINESS=$trust,time_macros,system_headers ;;
  esac
  ccache "$@"
}

# agree SETTING COMMAND...: with the variable SETTING, ccache makes the same
# object as COMMAND alone, and not the one that it made last.
agree ()
{
  export "${1?}"
  shift
  set -- "$@" -O1 -g0 -MMD -c "$source"
  "$@" -o true.o && (cached "$@" -o cached.o) && cmp true.o cached.o \
    && ! cmp -s cached.o last.o && mv cached.o last.o
}

for mode in direct links preprocessor depend sloppy; do
  rm -rf cache last.o
  for value in 1 0 1; do
    check "$mode: REZZAN_DISABLED=$value" agree REZZAN_DISABLED=$value rezzan-gcc
  done
  check "$mode: REZZAN_DEEP" agree REZZAN_DEEP=1 rezzan-gcc
  for name in touch main; do
    echo "fun:$name" > list
    check "$mode: an ignore list with $name" \
      agree A=1 rezzan-gcc -fplugin-arg-rezzan-ignorelist=list
  done
  check "$mode: coverage" agree A=1 afl-rezzan-gcc
  check "$mode: AFL_CMPLOG" agree AFL_CMPLOG=1 afl-rezzan-gcc
  for name in touch main; do
    echo "fun:$name" > list
    check "$mode: a deny list with $name" \
      agree AFL_GCC_DENYLIST=list afl-rezzan-gcc
  done
done

mode=direct
for variable in AFL_GCC_ALLOWLIST AFL_LLVM_ALLOWLIST AFL_GCC_INSTRUMENT_FILE \
  AFL_LLVM_DENYLIST AFL_GCC_BLOCKLIST AFL_LLVM_BLOCKLIST; do
  rm -f last.o
  for name in touch main; do
    echo "fun:$name" > list
    check "$variable with $name" agree $variable=list afl-rezzan-gcc
  done
done

echo 'int twice (int);' > header.h
echo '#include "header.h"' > user.c
(trust=$trust,pch_defines,time_macros
 cached rezzan-gcc -x c-header header.h -o header.h.gch)
check_output 'a header that ccache precompiled serves without it' '^! header' \
  rezzan-gcc -H -c user.c

# hits COMMAND...: print how often the cache answers for it.
hits ()
{
  ccache --zero-stats > /dev/null && cached "$@" -c "$source" \
    && ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 }
				   END { print n " hits" }'
}

# The checks above would also pass if nothing came from the cache.  In the
# other two modes nothing need.
for mode in direct links preprocessor; do
  rm -rf cache
  for command in rezzan-gcc afl-rezzan-gcc; do
    check_output "$mode: $command misses at first" '^0 hits' hits $command -MMD
    check_output "$mode: $command then hits" '^1 hits' hits $command -MMD
  done
done

# A wrapper whose plugin can be replaced.
mode=direct
cp "$top_builddir/gcc-plugin/.libs/rezzan.so" .
sed "s|$top_builddir/gcc-plugin/.libs|$PWD|" "$(command -v rezzan-gcc)" > gcc
chmod +x gcc
check_output 'a first compilation misses' '^0 hits' hits ./gcc
check_output 'the next hits' '^1 hits' hits ./gcc
echo >> rezzan.so
check_output 'a new plugin misses' '^0 hits' hits ./gcc

echo 'int f (const char *s) { return __builtin_strcmp (s, "sesame"); }' > word.c
export AFL_LLVM_DICT2FILE="$PWD/dictionary"
for round in first second; do
  rm -f dictionary
  (cached afl-rezzan-gcc -O3 -c word.c)
  check "the $round compilation writes the dictionary" grep -q sesame dictionary
done
