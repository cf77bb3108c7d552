#!/bin/sh
# Redzones change no symbol's size, and survive the ways in which programs
# are linked.
# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > main.c <<\END
const void *end_of (const char *);
int peek (const char *);
int main (int argc, char **argv) { return peek (end_of (argv[argc - 1])); }
END
library=$srcdir/library.aux.c

sizes ()
{
  "$@" -O2 -c "$library" -o sizes.o && nm -S sizes.o \
    | awk 'NF == 4 && $3 !~ /[Tt]/ { print $2, $3, $4 }'
}
sizes "$PLAIN_CC" > plain.txt
sizes rezzan-gcc > ours.txt
check "the plain object has variables" grep -q exported plain.txt
check "sizes and kinds of symbols stay" cmp plain.txt ours.txt

for options in '-no-pie -fno-pie' '-fdata-sections -Wl,--gc-sections' \
  -fuse-ld=gold -Wl,-z,noseparate-code -mcmodel=large -masm=intel -fcommon \
  '-flto -fno-inline'
do
  # shellcheck disable=SC2086
  check "it builds with $options" \
    rezzan-gcc -O1 $options main.c "$library" -o program
  for name in zeroed constant relocated; do
    check_fails "$name is guarded with $options" \
      'ERROR.*global-buffer-overflow' ./program "$name"
  done
done

rezzan-gcc -shared -fPIC "$library" -o libchecked.so
check "a plain program links a checked library" \
  plain_link main.c ./libchecked.so -o plain
check_fails "and that is guarded" 'ERROR.*global-buffer-overflow' ./plain zeroed

echo 'void use (char *); void f (void) { char b[9]; use (b); }' > frame.c
rezzan-gcc -fPIE -c frame.c
check "a guarded frame needs no copy relocation" \
  rezzan-gcc -shared frame.o -o libframe.so
