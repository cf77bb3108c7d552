#!/bin/sh
# Attributes and ignore lists exempt a function or a type from bounds=1, and a
# build without that has none of it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > t.c <<'EOF'
#include <stdlib.h>
struct packet { char id[4]; int size; };
struct frame { struct packet first; int count; } frame;
typedef struct { char id[4]; int size; } chunk;
struct packet packet;
chunk piece;

static void in_frame (int i) { frame.first.id[i] = 1; }
static void in_packet (int i) { packet.id[i] = 1; }
static void in_chunk (int i) { piece.id[i] = 1; }
__attribute__ ((no_sanitize ("bounds")))
static void no_bounds (char *p, int i) { packet.id[4] = p[i]; }
__attribute__ ((no_sanitize_address))
static void no_address (int i) { packet.id[i] = 1; }

int
main (int argc, char **argv)
{
  char *block = calloc (4, 1);
  switch (*argv[1])
    {
    case 'f': in_frame (argc + 2); break;
    case 'p': in_packet (argc + 2); break;
    case 'c': in_chunk (argc + 2); break;
    case 'b': no_bounds (block, atoi (argv[2])); break;
    case 'm': return block[argc + 2];
    case 'a': no_address (argc + 2); break;
    }
  free (block);
  return 0;
}
EOF

key=-fplugin-arg-rezzan
error=intra-object-overflow
check "it builds" rezzan-gcc -O2 -w $key-bounds=1 t.c -o t
for name in frame packet chunk; do
  check_fails "$name is checked" $error ./t $name
done
check "no_sanitize_address" ./t address
check "no_sanitize (bounds)" ./t bounds 3
check_fails "that leaves the redzones" heap-buffer-overflow ./t bounds 4

printf 'type:struct frame\ntype:chunk\n' > types
check "with types" rezzan-gcc -O2 -w $key-bounds=1 $key-ignorelist=types t.c -o t
check "a type exempts what it holds" ./t frame
check "a typedef" ./t chunk
check_fails "other types stay" $error ./t packet

echo 'fun:in_packet' > functions
check "with functions" rezzan-gcc -O2 -w $key-bounds=1 $key-ignorelist=functions t.c -o t
check "a function" ./t packet
check_fails "other functions stay" $error ./t frame

printf '[bounds]\nfun:in_packet\nfun:main\ntype:chunk\n' > section
check "with a section" rezzan-gcc -O2 -w $key-bounds=1 $key-ignorelist=section t.c -o t
check "its function" ./t packet
check "its type" ./t chunk
check_fails "it leaves the redzones" heap-buffer-overflow ./t main

cat > unset.c <<'EOF'
#include <stdlib.h>
#include <string.h>
struct user { char name[8]; int id; };

EXEMPT static int
named (struct user *user)
{
  return strlen (user->name) == 3;
}

int
main (void)
{
  struct user *volatile user = malloc (sizeof *user);
  user->name[7] = 0;
  volatile int result = named (user);
  free (user);
  return 0;
}
EOF
check "with uninit=1" rezzan-gcc -w $key-bounds=1 $key-uninit=1 -DEXEMPT= unset.c -o t
check_fails "an unset member is used" use-of-uninitialized-value ./t
check "with no_sanitize (memory)" rezzan-gcc -w $key-bounds=1 $key-uninit=1 \
  '-DEXEMPT=__attribute__ ((no_sanitize ("memory")))' unset.c -o t
check "to measure the member is no use" ./t

check_fails "transactions are refused" 'cannot be combined.*gnu-tm' \
  rezzan-gcc -fgnu-tm $key-bounds=1 -c t.c

check "without the key" rezzan-gcc -O2 -w -S t.c
check "there is no check" sh -c '! grep -E "check_(member|jump|pair)|extent" t.s'
