#!/bin/sh
# New heap blocks are unset, in each layout and however the runtime is linked.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.uninit/pairs.aux.sh
. "${srcdir:?}/pairs.aux.sh"

source=$srcdir/heap.aux.cc
check_pairs compact rezzan-g++ -fsanitize=memory -O2 "$source"
check_pairs deep env REZZAN_DEEP=1 rezzan-g++ --rezzan-shared "$source"
