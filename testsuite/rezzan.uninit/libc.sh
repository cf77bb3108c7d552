#!/bin/sh
# Data given to the C library is used as far as the call looks, and no further.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.uninit/pairs.aux.sh
. "${srcdir:?}/pairs.aux.sh"

msan=-fsanitize=memory
# Here only the wrappers can make the uses.
echo 'void anything (void) {}' > unit.c
rezzan-gcc $msan -c unit.c
check_pairs wrappers rezzan-gcc -fno-builtin "$srcdir/libc.aux.c" unit.o
check_pairs fortified rezzan-gcc $msan -O2 -D_FORTIFY_SOURCE=2 "$srcdir/libc.aux.c"

cat > edges.c <<\EOF
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <signal.h>
#include <unistd.h>

size_t vendor (const char *);

int
main (int argc, char **argv)
{
  char *block = malloc (13), *next = malloc (13);
  if (*argv[1] == 'v')
    {
      block[12] = 0;
      return vendor (block) > 12;
    }
  if (*argv[1] == 'p')
    {
      struct sockaddr_un address;
      address.sun_family = AF_UNIX;
      strcpy (address.sun_path, "absent");
      int fd = socket (AF_UNIX, SOCK_DGRAM, 0);
      sendto (fd, "a", 1, 0, (struct sockaddr *) &address, sizeof address);
      struct epoll_event event;
      event.events = EPOLLIN;
      event.data.fd = fd;
      struct sigaction action;
      action.sa_handler = SIG_IGN;
      action.sa_flags = 0;
      sigemptyset (&action.sa_mask);
      return (epoll_ctl (epoll_create1 (0), EPOLL_CTL_ADD, fd, &event)
	      || sigaction (SIGUSR1, &action, NULL));
    }

  memset (block, 'x', 13);
  if (*argv[1] == 's')
    return strlen (block);
  if (*argv[1] == 'c')
    return memcmp (block, "xxxxxxxxxxxxx\276\276\276", 12 + argc);
  return write (1, block, 100 * argc) + *next;
}
EOF
cat > vendor.c <<\EOF
#include <string.h>
size_t vendor (const char *text) { return strlen (text); }
EOF
"${PLAIN_CC:?}" -shared -fPIC vendor.c -o libvendor.so
rezzan-gcc $msan -w -g edges.c ./libvendor.so -o edges

for call in strlen compare write; do
  check_fails "$call: set data that runs off its block is an overflow" \
    'Sanitizer: heap-buffer-overflow' ./edges $call
done
check_no_output 'padding is no use' ReZZan ./edges padding

check_fails "a plain library's call is a use" use-of-uninitialized ./edges vendor
for line in interceptor_via_lib:libvendor interceptor_via_fun:vendor \
  interceptor_name:strlen; do
  echo $line > known.supp
  check_no_output "unless suppressed by $line" ReZZan \
    env MSAN_OPTIONS=suppressions=known.supp ./edges vendor
done
echo interceptor_name:strcmp > known.supp
check_fails 'another suppression hides nothing' use-of-uninitialized \
  env MSAN_OPTIONS=suppressions=known.supp ./edges vendor
