#!/bin/sh
# Vectors that pass between code with annotations and code without get no false
# report and lose no data, whichever copies of the templates the linker keeps.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

sources=${srcdir:?}/mixed
annotate=-D_GLIBCXX_SANITIZE_VECTOR

build ()
{
  rezzan-g++ -c -O2 $annotate "$sources/main.cc" &&
    rezzan-g++ -c -O1 $annotate -DSIDE=annotated "$sources/steps.cc" -o all.o &&
    rezzan-g++ -c $annotate -DSIDE=annotated -DFEW "$sources/steps.cc" -o few.o &&
    rezzan-g++ -c -DSIDE=silent "$sources/steps.cc" -o unannotated.o &&
    "${PLAIN_CXX:?}" -c -DSIDE=silent "$sources/steps.cc" -o plain.o &&
    "$PLAIN_CXX" -c -O2 -DSIDE=silent "$sources/steps.cc" -o optimized.o
}

# Link the objects in the order given after WHOLLY, and run them.
try ()
{
  wholly=$1
  shift
  rezzan-g++ main.o "$@" -o mixed &&
    ./mixed "${TEST_SEED:-1}" "${TEST_COUNT:-50000}" "$wholly"
}

check "the parts build" build
check "annotated templates first" try 1 all.o optimized.o
check "plain templates first" try 0 optimized.o all.o
check "plain templates call checked ones" try 0 few.o plain.o
check "checked code without annotations" try 0 few.o unannotated.o
