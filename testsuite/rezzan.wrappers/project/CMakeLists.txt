# A user's project, as CMake builds it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

cmake_minimum_required(VERSION 3.14)
project(project C CXX)
if(SANITIZE)
  include(CheckCCompilerFlag)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=address)
  check_c_compiler_flag(-fsanitize=address HAVE_ASAN)
  if(HAVE_ASAN)
    add_compile_options(-fsanitize=address -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address)
  endif()
endif()
add_library(poke SHARED poke.c)
add_library(mismatch STATIC mismatch.cc)
add_executable(c main.c)
target_link_libraries(c poke)
add_executable(cxx main.c)
target_link_libraries(cxx mismatch)
