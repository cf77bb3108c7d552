# A user's project, as CMake builds it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

cmake_minimum_required(VERSION 3.13)
project(project C CXX)
add_library(poke SHARED poke.c)
add_library(mismatch STATIC mismatch.cc)
add_executable(c main.c)
target_link_libraries(c poke)
add_executable(cxx main.c)
target_link_libraries(cxx mismatch)
