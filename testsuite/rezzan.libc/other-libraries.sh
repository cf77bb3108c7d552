#!/bin/sh
# Calls of libm, libcrypt, libresolv and libtirpc are checked, and yet a
# program that makes one still needs the library in order to link.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

export REZZAN_OPTIONS=symbolize=0:malloc_context_size=0

# try MACRO HEADER LIBRARY [OPTION]: run the trials of LIBRARY.
try ()
{
  if ! printf '#include <%s>\nint main (void) {}\n' "$2" \
      | "${PLAIN_CC:?}" ${4:+"$4"} -x c - "-l$3" -o t > /dev/null 2>&1; then
    echo "UNSUPPORTED: lib$3"
    return
  fi
  for level in -O0 -O2 -flto; do
    check "lib$3 $level builds" rezzan-gcc -O2 "$level" -fchecking -Wall \
      -Werror "-D$1" ${4:+"$4"} "${srcdir:?}/other-libraries.aux.c" "-l$3" -o t
    for place in heap stack global; do
      check_output "lib$3 $level $place" 'trials, 0 failures' ./t $place
    done
  done
  check_fails "lib$3 is needed" 'undefined' rezzan-gcc "-D$1" ${4:+"$4"} \
    "$srcdir/other-libraries.aux.c" -o t
}

try LIBM math.h m
try LIBCRYPT crypt.h crypt
try LIBRESOLV resolv.h resolv
try LIBTIRPC rpc/rpc.h tirpc -I/usr/include/tirpc
