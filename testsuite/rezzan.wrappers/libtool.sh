#!/bin/sh
# The wrappers as CC and CXX for Autoconf and Libtool.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

require autoreconf libtoolize
check autoreconf autoreconf --install
check configure ./configure CC=rezzan-gcc CXX=rezzan-g++
check make make
check_project libtool
