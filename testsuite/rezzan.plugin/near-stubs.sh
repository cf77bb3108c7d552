#!/bin/sh
# The cold block of a check lies within reach of a short jump, in a function that is far
# longer than that.

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

{
  echo 'void note (long); long pick (long **p, int which) { switch (which) {'
  for i in $(seq 40); do
    echo "case $i: note (*p[$i]); return $i;"
  done
  echo '} return 0; }'
} > pick.c

# Print the length of each jump that follows a probe.
jumps ()
{
  objdump -d --insn-width=16 pick.o \
    | awk -F '\t' 'probe { print split ($2, bytes, " ") }
		   { probe = /ds cmpb/ }' | sort | uniq -c
}

# Print what follows each of those jumps.
sequels ()
{
  objdump -d --no-show-raw-insn pick.o | grep -A 2 'ds cmpb'
}

for level in -O0 -O1 -O2 -Os; do
  check "it compiles at $level" rezzan-gcc $level -g -fchecking -fcompare-debug -c pick.c
  check_output "80 jumps are short at $level" '^ *80 2$' jumps
  check_no_output "a good access takes no jump at $level" jmp sequels
done
