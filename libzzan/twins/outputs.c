/* What each system call writes in the process's memory.

   The sizes must be exact.  A byte too many could be past a mapping, and would
   pass for set; a byte too few would pass for unset.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/outputs.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/times.h>
#include <sys/uio.h>
#include <sys/utsname.h>

#include "twins/machine.h"

/* An output is at the argument AT.  Some have a COUNT, which is another.  */

struct output
{
  enum __attribute__ ((packed))
  {
    NONE,
    ONE_OBJECT,
    AS_RETURNED,	/* As many elements as the result says, up to COUNT.  */
    WHOLE_ARRAY,	/* COUNT elements.  */
    WORDS_OF_BITS,	/* Enough words for COUNT bits.  */
    AS_MEASURED,	/* COUNT points to its size, and is written too.  */
    IO_VECTOR,		/* The result's bytes, spread over COUNT buffers.  */
    SOCKET_MESSAGE
  } shape;
  uint8_t at, count;
  uint16_t size;
};

#define OBJECT(at, type) { ONE_OBJECT, at, 0, sizeof (type) }
#define RETURNED(at, type, count) { AS_RETURNED, at, count, sizeof (type) }
#define ARRAY(at, type, count) { WHOLE_ARRAY, at, count, sizeof (type) }
#define BITS(at, count) { WORDS_OF_BITS, at, count, sizeof (long) }
#define MEASURED(at, count) { AS_MEASURED, at, count, 1 }
#define VECTOR(at, count) { IO_VECTOR, at, count, 1 }
#define MESSAGE(at) { SOCKET_MESSAGE, at, 0, 1 }

#define MOST_OUTPUTS 4

/* An output that has a size to be replaced comes first.  */
static const struct output outputs[][MOST_OUTPUTS] = {
#define CALL(name, kind, ...) [SYS_##name] = { __VA_ARGS__ },
#include "twins/replays.def"
#include ZZAN_OLD_REPLAYS
#undef CALL
};

/* The calls that do many things, by their request.  */

static const struct request
{
  uint16_t number;
  unsigned request;
  struct output output;
} requests[] = {
  { SYS_fcntl, F_DUPFD, { } },
  { SYS_fcntl, F_DUPFD_CLOEXEC, { } },
  { SYS_fcntl, F_GETFD, { } },
  { SYS_fcntl, F_GETFL, { } },
  { SYS_fcntl, F_GETLK, OBJECT (2, struct flock) },
  { SYS_fcntl, F_GETPIPE_SZ, { } },
  { SYS_fcntl, F_OFD_GETLK, OBJECT (2, struct flock) },
  { SYS_fcntl, F_OFD_SETLK, { } },
  { SYS_fcntl, F_OFD_SETLKW, { } },
  { SYS_fcntl, F_SETFD, { } },
  { SYS_fcntl, F_SETFL, { } },
  { SYS_fcntl, F_SETLK, { } },
  { SYS_fcntl, F_SETLKW, { } },
  { SYS_fcntl, F_SETPIPE_SZ, { } },
  { SYS_ioctl, FIOCLEX, { } },
  { SYS_ioctl, FIONBIO, { } },
  { SYS_ioctl, FIONCLEX, { } },
  { SYS_ioctl, FIONREAD, OBJECT (2, int) },
  { SYS_ioctl, TCFLSH, { } },
  { SYS_ioctl, TCGETS, OBJECT (2, struct termios) },
  { SYS_ioctl, TCGETS2, OBJECT (2, struct termios2) },
  { SYS_ioctl, TCSBRK, { } },
  { SYS_ioctl, TCSETS, { } },
  { SYS_ioctl, TCSETSF, { } },
  { SYS_ioctl, TCSETSW, { } },
  { SYS_ioctl, TIOCGPGRP, OBJECT (2, pid_t) },
  { SYS_ioctl, TIOCGPTN, OBJECT (2, int) },
  { SYS_ioctl, TIOCGPTPEER, { } },
  { SYS_ioctl, TIOCGWINSZ, OBJECT (2, struct winsize) },
  { SYS_ioctl, TIOCSPGRP, { } },
  { SYS_ioctl, TIOCSPTLCK, { } },
  { SYS_ioctl, TIOCSWINSZ, { } },
  { SYS_prctl, PR_GET_NAME, OBJECT (1, char[16]) },
  { SYS_prctl, PR_SET_NAME, { } },
  { SYS_prctl, PR_SET_PDEATHSIG, { } }
};

/* Return the outputs of CALL and set *COUNT, or return null if they are not
   known.  */

static const struct output *
outputs_of (const struct zzan_syscall *call, size_t *count)
{
  bool has_requests = false;
  unsigned request = call->arguments[call->number != SYS_prctl];
  for (const struct request *r = requests; r < requests + ARRAY_SIZE (requests); r++)
    if (r->number == call->number)
      {
	has_requests = true;
	*count = 1;
	if (r->request == request)
	  return &r->output;
      }
  *count = MOST_OUTPUTS;
  return has_requests ? NULL : outputs[call->number];
}

bool
zzan_outputs_known_p (const struct zzan_syscall *call)
{
  return outputs_of (call, &(size_t) { 0 });
}

size_t
zzan_output_room (const struct zzan_syscall *call)
{
  const struct output *first = outputs[call->number];
  uintptr_t at = call->arguments[first->at];
  uintptr_t other = call->arguments[first->count];
  uintptr_t size = (first->shape == AS_MEASURED ? other
		    : at + offsetof (struct msghdr, msg_namelen));
  return ((first->shape == AS_MEASURED || first->shape == SOCKET_MESSAGE) && at
	  && zzan_readable_p (align_down (size, sizeof (long)))
	  ? *(const socklen_t *) size : 0);
}

/* Add to *EVENT the first TOTAL bytes of the COUNT BUFFERS.  */

static void
log_buffers (struct zzan_event **event, const struct iovec *buffers, size_t count,
	     size_t total)
{
  for (size_t i = 0; i < count && total; i++)
    {
      size_t size = min_size (buffers[i].iov_len, total);
      zzan_add_output (event, (uintptr_t) buffers[i].iov_base, size);
      total -= size;
    }
}

#define LOG_FIELD(event, field) \
  zzan_add_output (event, (uintptr_t) &(field), sizeof (field))

/* Likewise for MESSAGE, which had ROOM for a name and got TOTAL bytes.  */

static void
log_message (struct zzan_event **event, const struct msghdr *message,
	     size_t total, size_t room)
{
  log_buffers (event, message->msg_iov, message->msg_iovlen, total);
  zzan_add_output (event, (uintptr_t) message->msg_name,
		   min_size (message->msg_namelen, room));
  zzan_add_output (event, (uintptr_t) message->msg_control,
		   message->msg_controllen);
  LOG_FIELD (event, message->msg_namelen);
  LOG_FIELD (event, message->msg_controllen);
  LOG_FIELD (event, message->msg_flags);
}

void
zzan_log_outputs (struct zzan_event **event, const struct zzan_syscall *call,
		  long result, size_t room)
{
  size_t total;
  const struct output *all = outputs_of (call, &total);
  for (const struct output *o = all; o < all + total && o->shape; o++)
    {
      uintptr_t at = call->arguments[o->at];
      uintptr_t other = call->arguments[o->count];
      size_t count = (unsigned) other;
      if (!at)
	continue;
      switch (o->shape)
	{
	case AS_RETURNED:
	  zzan_add_output (event, at, min_size (result, other) * o->size);
	  break;
	case WHOLE_ARRAY:
	  zzan_add_output (event, at, count * o->size);
	  break;
	case WORDS_OF_BITS:
	  zzan_add_output (event, at,
			   align_up (min_size (count, FD_SETSIZE), 8 * o->size) / 8);
	  break;
	case AS_MEASURED:
	  zzan_add_output (event, at, min_size (*(const socklen_t *) other, room));
	  zzan_add_output (event, other, sizeof (socklen_t));
	  break;
	case IO_VECTOR:
	  log_buffers (event, (const struct iovec *) at, count, result);
	  break;
	case SOCKET_MESSAGE:
	  log_message (event, (const struct msghdr *) at, result, room);
	  break;
	default:
	  zzan_add_output (event, at, o->size);
	  break;
	}
    }
}
