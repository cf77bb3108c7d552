#!/bin/sh
# The wrappers as CC and CXX for Meson, with link-time optimization.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

require meson ninja
check configure env CC=rezzan-gcc CXX=rezzan-g++ meson setup -Db_lto=true build
cd build || exit
check ninja ninja -j1
check_project meson

check 'configure for ASan' meson configure -Db_lto=false -Db_sanitize=address,undefined
check 'ninja for ASan' ninja -j1
check_project 'meson for ASan'
check 'leaks are sought' seeks_leaks c
