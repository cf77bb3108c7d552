/* Trials of the functions on streams, descriptors and sockets.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <poll.h>
#include <sys/epoll.h>
#include <sys/uio.h>

/* C11 took these from the headers.  */
extern char *gets (char *);
extern char *__gets_chk (char *, size_t);

static void
try_streams (void)
{
  char *line, *text = "abcd\nefgh";
  size_t size = 99;
  FILLS (char, 6, fread (p, 2, 3, stream_with (text)) == 3);
  FILLS (char, 6, fread_unlocked (p, 2, 3 + !keep (p), stream_with (text)));
  WRITES (char, 9, fread (keep (p), 4, 3, stream_with (text)) == 2);
  FILLS (char, 6, fgets (p, 6, stream_with (text)) == p);
  FILLS (char, 4, fgets_unlocked (p, 4, stream_with (text)) == p);
  WRITES (char, 4, fgets (keep (p), 99, stream_with ("abc")) == p);
  WRITES (char, 5, fgets (keep (p), 99, fmemopen ("a\0b\nc", 5, "r")) == p);
  FILLS (wchar_t, 6, fgetws (p, 6, stream_with (text)) == p);
  FILLS (wchar_t, 4, fgetws_unlocked (p, 4, stream_with (text)) == p);
  WRITES (char, 5, (input (text), gets (p) == p && p[3] == 'd'));
  FILLS (char, 5, (input (text), __gets_chk (p, believed) == p));
  WRITES (char, 6, (line = p, getline (&line, &size, stream_with (text)) == 5));
  WRITES (char, 4, (line = p,
		    getdelim (&line, &size, 'c', stream_with (text)) == 3));
  WRITES (size_t, 1, (line = NULL, getline (&line, p, stream_with (text))));

  READS_RAW ("abcdef", fwrite (p, 2, 3, stdout) == 3);
  READS_RAW ("abcdef", fwrite_unlocked (p, 2, 3 + !keep (p), stdout) == 3);
  READS ("abc", puts (p) >= 0);
  READS ("abc", fputs (p, stdout) >= 0);
  READS ("abc", fputs_unlocked (p, stdout) >= 0);
  READS (L"abc", fputws (p, stdout) >= 0);
  READS (L"abc", fputws_unlocked (p, stdout) >= 0);

  READS ("/dev/null", fopen (p, "r"));
  READS ("no/such", !fopen64 (p, "r"));
  READS ("r", fopen ("/dev/null", p));
  READS ("/dev/null", freopen (p, "r", stdin));
  READS ("/dev/null", freopen64 (p, "r", stdin));
  READS ("w", fdopen (1, p));
  READS (":", pclose (popen (p, "r")) == 0);
  WRITES (size_t, 1, open_memstream (&line, p));
  WRITES (wchar_t *, 1, open_wmemstream (p, &size));
  WRITES (fpos_t, 1, fgetpos (stream_with (text), p) == 0);
  WRITES (fpos64_t, 1, fgetpos64 (stream_with (text), p) == 0);
  READS_OBJECT (fpos_t, fsetpos (stream_with (text), p) == 0);
  READS_OBJECT (fpos64_t, fsetpos64 (stream_with (text), p) == 0);
}

/* Return a socket with a name that the kernel chose, in *ADDRESS and
   *LENGTH, and a connection waiting.  */

static int
listener (struct sockaddr_storage *address, socklen_t *length)
{
  int fd = socket (AF_UNIX, SOCK_STREAM, 0);
  address->ss_family = AF_UNIX;
  assert (bind (fd, (void *) address, sizeof address->ss_family) == 0);
  assert (getsockname (fd, (void *) address, length) == 0);
  assert (listen (fd, 1) == 0);
  assert (connect (socket (AF_UNIX, SOCK_STREAM, 0), (void *) address,
		   *length) == 0);
  return fd;
}

/* Return an epoll descriptor with one event waiting.  */

static int
ready_epoll (void)
{
  int fd = epoll_create (1);
  epoll_ctl (fd, EPOLL_CTL_ADD, socket_with ("a"),
	     &(struct epoll_event) { .events = EPOLLIN });
  return fd;
}

/* Two buffers, of which P is the second and is said to have SIZE bytes.  */
#define PAIR(size) ((struct iovec[]) { { first, sizeof first }, { p, size } })
#define MESSAGE(size) { .msg_iov = PAIR (size), .msg_iovlen = 2 }
#define ONE(size) (&(struct msghdr) MESSAGE (size))
#define MANY(size) (&(struct mmsghdr) { .msg_hdr = MESSAGE (size) })

static void
try_descriptors (void)
{
  const char *text = "abcdefg";
  char first[2] = { 'a', 'b' };
  struct sockaddr_storage address;
  socklen_t length = sizeof address;

  FILLS (char, 5, read (file_with (text), p, 5) == 5);
  WRITES (char, 7, read (file_with (text), keep (p), 500) == 7);
  FILLS (char, 5, pread (file_with (text), p, 5, 1) == 5 && *p == 'b');
  FILLS (char, 5, pread64 (file_with (text), p, 5, 1) == 5);
  FILLS (char, 5, recv (socket_with (text), p, 5, MSG_TRUNC) == 7);
  FILLS (char, 5, recvfrom (socket_with (text), p, 5, 0, NULL, NULL) == 5);
  WRITES (char, 5, readv (file_with (text), PAIR (99), 2) == 7);
  WRITES (char, 4, preadv (file_with (text), PAIR (99), 2, 1) == 6);
  WRITES (char, 4, preadv64 (file_with (text), PAIR (99), 2, 1) == 6);
  WRITES (char, 4, preadv2 (file_with (text), PAIR (99), 2, 1, 0) == 6);
  WRITES (char, 5, recvmsg (socket_with (text), ONE (99), 0) == 7);
  WRITES (char, 5, recvmmsg (socket_with (text), MANY (99), 1, 0, NULL) == 1);

  READS_RAW ("abcde", write (1, p, 5) == 5);
  READS_RAW ("abcde", pwrite (file_with (""), p, 5, 1) == 5);
  READS_RAW ("abcde", pwrite64 (file_with (""), p, 5, 1) == 5);
  READS_RAW ("abcde", send (socket_with (""), p, 5, 0) == 5);
  READS_RAW ("abcde", sendto (socket_with (""), p, 5, 0, NULL, 0) == 5);
  READS_RAW ("abcde", writev (1, PAIR (5), 2) == 7);
  READS_RAW ("abcde", pwritev (file_with (""), PAIR (5), 2, 1) == 7);
  READS_RAW ("abcde", pwritev2 (file_with (""), PAIR (5), 2, 1, 0) == 7);
  READS_RAW ("abcde", sendmsg (socket_with (""), ONE (5), 0) == 7);
  READS_RAW ("abcde", sendmmsg (socket_with (""), MANY (5), 1, 0) == 1);
  READS_OBJECT (struct iovec, writev (1, p, 1) == 0);
  READS_OBJECT (struct msghdr, sendmsg (socket_with (""), p, 0) == 0);

  WRITES (sa_family_t, 1, !getsockname (socket_with (""), (void *) p, &length));
  WRITES (sa_family_t, 1, !getpeername (socket_with (""), (void *) p, &length));
  WRITES (sa_family_t, 1,
	  accept (listener (&address, &length), (void *) p, &length) >= 0);
  WRITES (sa_family_t, 1,
	  accept4 (listener (&address, &length), (void *) p, &length, 0) >= 0);
  WRITES (int, 1,
	  !getsockopt (socket_with (""), SOL_SOCKET, SO_TYPE, p, &length));

  WRITES (int, 2, pipe (p) == 0);
  WRITES (int, 2, pipe2 (p, 0) == 0);
  WRITES (int, 2, socketpair (AF_UNIX, SOCK_STREAM, 0, p) == 0);
  FILLS (struct pollfd, 2, poll (p, 2, 0) >= 0);
  FILLS (struct pollfd, 2, ppoll (p, 2, &(struct timespec) { 0 }, NULL) >= 0);
  WRITES (struct epoll_event, 1, epoll_wait (ready_epoll (), p, 9, 0) == 1);
}
