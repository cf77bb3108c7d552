#!/bin/sh
# configure says what is wrong with a machine that cannot build us.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

configure=$top_srcdir/configure
if [ -f "$top_srcdir/config.status" ]; then
  echo 'the source tree is configured, so no other directory can be'
  exit 77
fi

check_fails 'another target' 'only on x86-64 GNU/Linux' \
  "$configure" --host=aarch64-linux-gnu

cat > gcc <<EOF
#!/bin/sh
[ "\$1" = "-print-file-name=\$MISSING" ] && exec echo "\$MISSING"
exec "$PLAIN_CC" "\$@"
EOF
chmod +x gcc
check_fails 'no plugin headers' 'Debian package gcc-[0-9]+-plugin-dev' \
  env MISSING=plugin "$configure" CC="$PWD/gcc" CXX="$PLAIN_CXX"
check_fails 'no static C library' 'libc\.a.*libc6-dev' \
  env MISSING=libc.a "$configure" CC="$PWD/gcc" CXX="$PLAIN_CXX"
check_fails 'no C++ compiler to match' 'Debian package g\+\+-[0-9]+' \
  "$configure" CC="$PLAIN_CC" CXX=false

mkdir old
cat > old/features.h <<\EOF
#include_next <features.h>
#undef __GLIBC_MINOR__
#define __GLIBC_MINOR__ 33
EOF
check_fails 'an old glibc' 'needs glibc 2.34' \
  "$configure" CC="$PLAIN_CC" CXX="$PLAIN_CXX" CPPFLAGS=-Iold

for option in --disable-sampler --without-zydis; do
  check_no_output "$option looks for no Zydis" Zydis \
    "$configure" --cache-file=cache CC="$PLAIN_CC" CXX="$PLAIN_CXX" "$option"
  check_no_output 'and builds no sampler' '^pkglib_LTLIBRARIES' \
    cat tools/sampler/Makefile
done
