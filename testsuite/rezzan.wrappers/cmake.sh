#!/bin/sh
# The wrappers as CC and CXX for CMake.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

require cmake
check configure env CC=rezzan-gcc CXX=rezzan-g++ cmake .
check make make
check_project cmake
