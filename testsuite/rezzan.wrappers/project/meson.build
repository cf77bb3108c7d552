# A user's project, as Meson builds it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

project('project', 'c', 'cpp')
executable('c', 'main.c', link_with: shared_library('poke', 'poke.c'))
executable('cxx', 'main.c',
           link_with: shared_library('mismatch', 'mismatch.cc'))
