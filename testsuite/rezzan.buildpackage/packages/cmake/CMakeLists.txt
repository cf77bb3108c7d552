# A library with CMake.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

cmake_minimum_required(VERSION 3.16)
project(record C)
include(GNUInstallDirs)

add_library(record SHARED record.c)
set_target_properties(record PROPERTIES SOVERSION 1 PUBLIC_HEADER record.h)
install(TARGETS record)
