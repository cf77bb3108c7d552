#!/bin/sh
# A harness fuzzes and merges when it is given libFuzzer's options.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

# A script for libFuzzer sets none of AFL++'s variables.
unset AFL_NO_AFFINITY AFL_SKIP_CPUFREQ AFL_NO_UI
unset AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES
export ASAN_OPTIONS=strict_string_checks=1 TMPDIR="$PWD/t m'p@2"
harness="./my \$harness"
corpus="the 'corpus'"
mkdir "$TMPDIR" found

check 'build a harness' \
  cc -O1 -fsanitize=fuzzer "$srcdir/launch.aux.c" -o "$harness"

# fill FOLDER TEXT...: make each TEXT an input in FOLDER, and nothing else.
fill ()
{
  fill_folder=$1
  shift
  rm -rf "$fill_folder"
  mkdir "$fill_folder"
  for text; do
    printf %s "$text" > "$fill_folder/seed $text"
  done
}

# outcome FAULT ARGUMENT...: run the harness with that FAULT.  Print its
# status, and the name and start of the input that it leaves.
outcome ()
{
  rm -f found/*
  fault=$1
  shift
  FAULT=$fault timeout 120 "$harness" -seed=1 -artifact_prefix=found/ "$@"
  printf 'status %s' $?
  for file in found/*; do
    [ ! -f "$file" ] || printf ' %s %s' "$file" "$(head -c 2 "$file")"
  done
}

hash=$(printf B! | sha1sum | cut -d' ' -f1)

fill "$corpus" B?
check_output 'a bug fails the run, and leaves its input' \
  '^status 1 found/crash-[0-9a-f]{40} B!$' \
  outcome overflow -max_total_time=100 "$corpus"
cp last-output first-output
check 'its report has symbols' grep 'in fail .*launch.aux.c' first-output
check_fails 'the input shows the bug' heap-buffer-overflow \
  env FAULT=overflow "$harness" -runs=100 found/crash-*
check_output 'a call of exit is a bug' '^status 77 found/crash-.* B!$' \
  outcome exit -runs=-1 "$corpus"
check_output 'so is a hang' '^status 70 found/timeout-.* B!$' \
  outcome hang -runs=-1 -timeout=1 "$corpus"
check_output 'so is a leak, on request' '^status 77 found/leak-.* B!$' \
  outcome leak -runs=-1 -detect_leaks=1 "$corpus"
export REZZAN_OPTIONS=abort_on_error=0:exitcode=5
check_output 'a bug shows whatever way the user has it end' \
  '^status 5 found/crash-.* B!$' outcome overflow -runs=50000 "$corpus"
unset REZZAN_OPTIONS
check_output 'too much memory in small blocks is a bug' \
  '^status 77 found/oom-.* B!$' \
  outcome grow -runs=50000 -rss_limit_mb=48 "$corpus"
printf '\357\273\277# Words\r\n\n a-1@9 = "open,\\x20sesame" \r\n' > words@2
printf '"good"\n"bad\\n"\n' > words
check_output 'a dictionary is used, with no corpus' '^status 77 found/x op$' \
  outcome none -runs=50000 -dict=words@2 -exact_artifact_path=found/x

fill "$corpus" a B! c
check_output 'a seed that fails is left too' "^status 9 found/crash-$hash B!" \
  outcome assert -runs=100 -error_exitcode=9 "$corpus"
check_output 'also with no runs' "^status 77 found/oom-$hash B!" \
  outcome allocate -runs=0 -rss_limit_mb=32 "$corpus"
check_output 'the empty input is tried' '^status 77 found/crash-da39a3ee' \
  outcome empty -runs=100 "$corpus"

fill "$corpus" 'too long'
fill other zz
check_output 'the time ends, and no input is too long' '^status 0$' \
  outcome long -max_total_time=1 -max_len=3 "$corpus" other
check 'the first folder gains inputs' grep -rq a "$corpus"
check_output 'the second stays as it was' '^other/seed zz$' echo other/*
check_output 'the runs end' '^stat::number_of_executed_units: [0-9]{4}' \
  "$harness" -runs=2000 -print_final_stats=1 -jobs=2 --own=1 other
cp last-output first-output
check 'an option without effect is named' \
  grep 'no effect.*: -jobs=2$' first-output

# merged FOLDER...: merge into the corpus, and print all its inputs.
merged ()
{
  FAULT=overflow "$harness" -merge=1 "$corpus" "$@" || return
  awk 1 "$corpus"/* | sort | xargs echo inputs
}
fill "$corpus" aaaaaa
fill other aaaa bbbb bbbbb B! ''
fill more ccccc cccc
check_output 'a merge adds the smallest inputs with new edges' \
  '^inputs aaaaaa bbbb cccc$' merged other more
check_output 'and nothing the second time' '^inputs aaaaaa bbbb cccc$' \
  merged other more
check 'build a large harness that looks for leaks' cc -O1 -DLARGE_MAP \
  -fsanitize=fuzzer,address "$srcdir/launch.aux.c" -o large
fill more B!
check_output 'it merges too, even what leaks' ' 1 new files' \
  env FAULT=leak ./large -merge=1 "$corpus" more

check_output 'a harness may change its folder as it starts' '^Done' \
  env FAULT=chdir "$harness" -runs=1 ../more

check_output 'a replay says that it does not fuzz' 'only replays' \
  "$harness" -max_len=9 more
check_fails 'a replay has a timeout' 'timeout after 1 seconds' \
  env FAULT=hang "$harness" -timeout=1 'other/seed B!'
for pair in '-runs=many:-runs is .many' '-runs=1 -max_len=-2:-max_len is .-2' \
    '-runs=1 absent:absent.: No such' '-runs=1 -dict=absent:absent.: No such' \
    '-runs=1 -artifact_prefix=absent/:absent., the folder' \
    '-runs=1 -dict=words:words:2: ' \
    '-merge=1 more:needs a folder' '-minimize_crash=1 words:rezzan-triage'; do
  # shellcheck disable=SC2086 # These are words.
  check_fails "${pair%%:*} is refused" "${pair#*:}" "$harness" ${pair%%:*}
done
check_output 'a limit that AFL++ cannot meet is named' 'max_len.*1048576' \
  "$harness" -runs=1 -max_len=2000000
check_fails 'a missing afl-fuzz is named' 'cannot find afl-fuzz' \
  env PATH=/absent "$harness" -runs=1
check_fails 'a failure of afl-fuzz is shown' 'Bad value of AFL_TARGET_ENV' \
  env AFL_TARGET_ENV=bad "$harness" -runs=1

fill "$corpus" z
check_output 'an interrupted run keeps its inputs' '^status 72$' \
  sh -c 'timeout --foreground --preserve-status 3 "$@"; echo status $?' sh \
  "$harness" -runs=-1 "$corpus"
check 'they are in the corpus' grep -rq a "$corpus"
check_no_output 'nothing is left behind' . ls -A "$TMPDIR"
