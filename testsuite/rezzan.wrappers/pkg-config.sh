#!/bin/sh
# The flags in rezzan.pc are all that the plain compiler needs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

require pkg-config
export PKG_CONFIG_PATH="$top_builddir/tools/wrappers"
pkg-config --cflags rezzan > cflags
pkg-config --libs rezzan > libs

check compile "$PLAIN_CC" @cflags -c main.c poke.c
check link builds_checked "$PLAIN_CC" main.o poke.o @libs
check 'compile for -flto' "$PLAIN_CC" @cflags -O2 -flto -c main.c poke.c
check 'link with -flto' builds_checked "$PLAIN_CC" -flto main.o poke.o @libs
check 'the specs file alone' builds_checked "$PLAIN_CC" main.c poke.c \
  -specs="$(pkg-config --variable=specs rezzan)"
