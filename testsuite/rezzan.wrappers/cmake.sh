#!/bin/sh
# The wrappers as CC and CXX for CMake.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

require cmake
mkdir plain && cd plain || exit
check configure env CC=rezzan-gcc CXX=rezzan-g++ cmake ..
check make make
check_project cmake

mkdir ../asan && cd ../asan || exit
check 'configure for ASan' env CC=rezzan-gcc CXX=rezzan-g++ cmake -DSANITIZE=ON ..
check 'make for ASan' make
check_project 'cmake for ASan'
check 'leaks are sought' seeks_leaks c
