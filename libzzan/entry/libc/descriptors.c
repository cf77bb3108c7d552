/* Wrap the functions that read and write descriptors and sockets.

   The kernel may move fewer bytes than it is asked to, and refuses a bad
   address without a fault, so all are judged by their results.  A buffer
   that is sent is measured beforehand too: by the time that the call returns,
   the receiver may have freed it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/kernel.h"
#include "entry/libc/wrap.h"

/* Of the buffers of a transfer, the first that is shorter than it is said
   to be.  They are filled in order, so no other can be crossed first.  */

struct transfer
{
  struct zzan_write_limit write_limit;
  size_t offset;		/* Of that buffer in the transfer.  */
  size_t size;			/* That it is said to have, or 0.  */
};

/* Find the limit for a transfer of the SIZE bytes at START.  */

static inline struct transfer
limit_buffer (const void *start, size_t size)
{
  IF_USES (zzan_use_extent (start, size));
  return (struct transfer) { zzan_find_write_limit (start, size), 0, size };
}

/* Likewise for data that moves in DIRECTION.  Unlike an address or a control
   message, which have padding, all that is sent of it is used.  */

static inline struct transfer
limit_data (const void *start, size_t size, enum zzan_direction direction)
{
  if (direction == ZZAN_READ)
    IF_USES (zzan_use_sent (start, size));
  return limit_buffer (start, size);
}

/* Likewise for the COUNT buffers at VECTOR.  */

static struct transfer
limit_vector (const struct iovec *vector, size_t count,
	      enum zzan_direction direction)
{
  IF_USES (zzan_use_extent (vector, count));
  if (count > IOV_MAX || !zzan_check_readable (vector, count * sizeof *vector))
    count = 0;
  for (size_t i = 0, offset = 0; i < count; offset += vector[i++].iov_len)
    {
      struct transfer transfer = limit_data (vector[i].iov_base,
					     vector[i].iov_len, direction);
      transfer.offset = offset;
      if (transfer.write_limit.room < transfer.size)
	return transfer;
    }
  return (struct transfer) { .size = 0 };
}

/* Return TRANSFER, which FD is to receive with FLAGS, or an empty one if
   nothing will be stored.  To TCP, MSG_TRUNC means to drop the data.  */

static inline struct transfer
unless_dropped (struct transfer transfer, int fd, int flags)
{
  if (LIKELY (!(flags & MSG_TRUNC)) || flags & MSG_ERRQUEUE)
    return transfer;
  int protocol = 0;
  socklen_t size = sizeof protocol;
  zzan_syscall (SYS_getsockopt, fd, SOL_SOCKET, SO_PROTOCOL, &protocol, &size);
  if (protocol != IPPROTO_TCP)
    return transfer;
  return (struct transfer) { .write_limit.room = UNLIMITED };
}

/* Judge TRANSFER, in DIRECTION, by RESULT, and return that.  */

static COMMON ssize_t
judge (const struct transfer *transfer, enum zzan_direction direction,
       ssize_t result)
{
  size_t total = transferred (result);
  size_t size = min_size (total - min_size (total, transfer->offset),
			  transfer->size);
  if (LIKELY (size <= transfer->write_limit.room))
    return result;
  if (direction == ZZAN_WRITE)
    zzan_check_write_limit (&transfer->write_limit, size);
  else
    check_read (transfer->write_limit.start, size);
  return result;
}

/* Define NAME, which reads up to `size' bytes into `buffer', and its
   fortified form.  They have PARAMETERS, listed in NAMES, and CHK.  FLAGS are
   those of `recv'.  */
#define RECEIVER(interpose, name, parameters, names, chk, flags)	\
  static ALWAYS_INLINE ssize_t						\
  do_##name parameters							\
  {									\
    struct transfer transfer						\
      = unless_dropped (limit_buffer (buffer, size), fd, flags);	\
    size = clamp (&transfer.write_limit, size, 1);			\
    return judge (&transfer, ZZAN_WRITE, REAL (name) names);		\
  }									\
  interpose (ssize_t, name, parameters)					\
  {									\
    return do_##name names;						\
  }									\
  interpose (ssize_t, __##name##_chk, chk)				\
  {									\
    fortify (buffer, size, capacity, 1);				\
    return do_##name names;						\
  }

RECEIVER (INTERPOSE_HOT, read, (int fd, void *buffer, size_t size),
	  (fd, buffer, size),
	  (int fd, void *buffer, size_t size, size_t capacity), 0)
RECEIVER (INTERPOSE, pread, (int fd, void *buffer, size_t size, off_t offset),
	  (fd, buffer, size, offset),
	  (int fd, void *buffer, size_t size, off_t offset, size_t capacity), 0)
RECEIVER (INTERPOSE, recv, (int fd, void *buffer, size_t size, int flags),
	  (fd, buffer, size, flags),
	  (int fd, void *buffer, size_t size, size_t capacity, int flags),
	  flags)
INTERPOSE_ALIAS (pread64, pread)
INTERPOSE_ALIAS (__pread64_chk, __pread_chk)

/* Define NAME, which makes the transfer LIMITED in DIRECTION, after any
   trailing checks.  */
#define MOVER(name, parameters, arguments, limited, direction, ...)	\
  INTERPOSE (ssize_t, name, parameters)					\
  {									\
    __VA_ARGS__;							\
    struct transfer transfer = limited;					\
    return judge (&transfer, direction, NEXT (name) arguments);		\
  }

COMMON
MOVER (write, (int fd, const void *buffer, size_t size), (fd, buffer, size),
       limit_data (buffer, size, ZZAN_READ), ZZAN_READ)
MOVER (pwrite, (int fd, const void *buffer, size_t size, off_t offset),
       (fd, buffer, size, offset),
       limit_data (buffer, size, ZZAN_READ), ZZAN_READ)
MOVER (send, (int fd, const void *buffer, size_t size, int flags),
       (fd, buffer, size, flags),
       limit_data (buffer, size, ZZAN_READ), ZZAN_READ)
MOVER (sendto, (int fd, const void *buffer, size_t size, int flags,
		const void *address, socklen_t length),
       (fd, buffer, size, flags, address, length),
       limit_data (buffer, size, ZZAN_READ), ZZAN_READ,
       zzan_check_gently (address, length, ZZAN_READ))
INTERPOSE_ALIAS (pwrite64, pwrite)

/* Define the vector forms of STEM, which moves data in DIRECTION.  */
#define VECTOR_MOVERS(stem, direction)					\
  MOVER (stem##v, (int fd, const struct iovec *vector, int count),	\
	 (fd, vector, count), limit_vector (vector, count, direction),	\
	 direction)							\
  MOVER (p##stem##v,							\
	 (int fd, const struct iovec *vector, int count, off_t offset),	\
	 (fd, vector, count, offset),					\
	 limit_vector (vector, count, direction), direction)		\
  INTERPOSE_ALIAS (p##stem##v64, p##stem##v)

#define FLAGGED_VECTOR_MOVERS(stem, direction)				\
  MOVER (p##stem##v2, (int fd, const struct iovec *vector, int count,	\
		       off_t offset, int flags),			\
	 (fd, vector, count, offset, flags),				\
	 limit_vector (vector, count, direction), direction)		\
  INTERPOSE_ALIAS (p##stem##v64v2, p##stem##v2)

VECTOR_MOVERS (read, ZZAN_WRITE)
VECTOR_MOVERS (write, ZZAN_READ)
FLAGGED_VECTOR_MOVERS (read, ZZAN_WRITE)
FLAGGED_VECTOR_MOVERS (write, ZZAN_READ)

/* Define NAME, which moves data in DIRECTION between the buffers at `vector'
   and those of another process.  */
#define PROCESS_MOVER(name, direction)					\
  MOVER (name, (pid_t pid, const struct iovec *vector, size_t count,	\
		const struct iovec *remote, size_t remote_count,	\
		unsigned long flags),					\
	 (pid, vector, count, remote, remote_count, flags),		\
	 limit_vector (vector, count, direction), direction,		\
	 check_if_given (remote, (remote_count > IOV_MAX ? 0		\
				  : remote_count * sizeof *remote),	\
			 ZZAN_READ))

PROCESS_MOVER (process_vm_readv, ZZAN_WRITE)
PROCESS_MOVER (process_vm_writev, ZZAN_READ)

/* Find the limit for the buffer at START whose size is at LENGTH.  The
   kernel will leave the size that it needed.  */

static struct transfer
limit_sized (void *start, socklen_t *length)
{
  if (!start || !zzan_check_readable (length, sizeof *length))
    return (struct transfer) { .size = 0 };
  return limit_buffer (start, *length);
}

/* Judge that TRANSFER by LENGTH and RESULT, and return RESULT.  */

static ssize_t
judge_sized (const struct transfer *transfer, const socklen_t *length,
	     ssize_t result)
{
  if (result >= 0 && transfer->size)
    judge (transfer, ZZAN_WRITE, *length);
  return result;
}

/* Define NAME, which fills `out' and sets `*length'.  */
#define SIZED_GETTER(name, parameters, arguments)			\
  INTERPOSE (int, name, parameters)					\
  {									\
    struct transfer transfer = limit_sized (out, length);		\
    return judge_sized (&transfer, length, NEXT (name) arguments);	\
  }

SIZED_GETTER (accept, (int fd, void *out, socklen_t *length),
	      (fd, out, length))
SIZED_GETTER (accept4, (int fd, void *out, socklen_t *length, int flags),
	      (fd, out, length, flags))
SIZED_GETTER (getsockname, (int fd, void *out, socklen_t *length),
	      (fd, out, length))
SIZED_GETTER (getpeername, (int fd, void *out, socklen_t *length),
	      (fd, out, length))
SIZED_GETTER (getsockopt,
	      (int fd, int level, int option, void *out, socklen_t *length),
	      (fd, level, option, out, length))

/* Do the work of recvfrom.  */

static ssize_t
receive_from (int fd, void *buffer, size_t size, int flags, void *address,
	      socklen_t *length)
{
  struct transfer data
    = unless_dropped (limit_buffer (buffer, size), fd, flags);
  struct transfer sender = limit_sized (address, length);
  size = clamp (&data.write_limit, size, 1);
  ssize_t result = REAL (recvfrom) (fd, buffer, size, flags, address, length);
  return judge_sized (&sender, length, judge (&data, ZZAN_WRITE, result));
}

INTERPOSE (ssize_t, recvfrom, (int fd, void *buffer, size_t size, int flags,
			       void *address, socklen_t *length))
{
  return receive_from (fd, buffer, size, flags, address, length);
}

INTERPOSE (ssize_t, __recvfrom_chk,
	   (int fd, void *buffer, size_t size, size_t capacity, int flags,
	    void *address, socklen_t *length))
{
  fortify (buffer, size, capacity, 1);
  return receive_from (fd, buffer, size, flags, address, length);
}

/* The three parts of a message.  */

struct message
{
  struct transfer data, name, control;
};

/* Find the limits for the message that HEADER describes, which moves in
   DIRECTION.  */

static struct message
limit_message (const struct msghdr *header, enum zzan_direction direction)
{
  if (!zzan_check_readable (header, sizeof *header))
    return (struct message) { .data.size = 0 };
  return (struct message) {
    limit_vector (header->msg_iov, header->msg_iovlen, direction),
    limit_buffer (header->msg_name, header->msg_name ? header->msg_namelen : 0),
    limit_buffer (header->msg_control, header->msg_controllen)
  };
}

/* Return true if a part of MESSAGE is shorter than it is said to be.  */

static bool
short_message_p (const struct message *message)
{
  return (message->data.write_limit.room < message->data.size
	  || message->name.write_limit.room < message->name.size
	  || message->control.write_limit.room < message->control.size);
}

/* Judge MESSAGE, of HEADER, which has moved in DIRECTION with RESULT, and
   return RESULT.  */

static ssize_t
judge_message (const struct message *message, const struct msghdr *header,
	       enum zzan_direction direction, ssize_t result)
{
  judge (&message->data, direction, result);
  if (result >= 0 && short_message_p (message))
    {
      judge (&message->name, direction, header->msg_namelen);
      judge (&message->control, direction, header->msg_controllen);
    }
  return result;
}

/* Find the limits, in *MESSAGE, for the first of the COUNT messages at HEADERS
   with a short part.  They move in DIRECTION.  Return its index, or
   INT_MAX.  */

static int
limit_messages (const struct mmsghdr *headers, unsigned count,
		enum zzan_direction direction, struct message *message)
{
  for (unsigned i = 0; i < count && i < IOV_MAX; i++)
    {
      zzan_check_gently (&headers[i].msg_len, sizeof headers->msg_len,
			 ZZAN_WRITE);
      *message = limit_message (&headers[i].msg_hdr, direction);
      if (short_message_p (message))
	return i;
    }
  return INT_MAX;
}

/* Define the functions that move one message and many in DIRECTION.  The
   latter ends with the parameters TAIL, listed in NAMES, and begins with any
   trailing checks.  */
#define MESSENGERS(stem, direction, tail, names, ...)			\
  INTERPOSE (ssize_t, stem##msg, (int fd, struct msghdr *header, int flags)) \
  {									\
    struct message message = limit_message (header, direction);		\
    if (direction == ZZAN_WRITE)					\
      message.data = unless_dropped (message.data, fd, flags);		\
    return judge_message (&message, header, direction,			\
			  NEXT (stem##msg) (fd, header, flags));	\
  }									\
  INTERPOSE (int, stem##mmsg, (int fd, struct mmsghdr *headers,		\
			       unsigned count, UNPACK tail))		\
  {									\
    __VA_ARGS__;							\
    struct message message;						\
    int first = limit_messages (headers, count, direction, &message);	\
    int result = NEXT (stem##mmsg) (fd, headers, count, UNPACK names);	\
    if (first < result)							\
      judge_message (&message, &headers[first].msg_hdr, direction,	\
		     headers[first].msg_len);				\
    return result;							\
  }

MESSENGERS (send, ZZAN_READ, (int flags), (flags))
MESSENGERS (recv, ZZAN_WRITE, (int flags, struct timespec *timeout),
	    (flags, timeout),
	    check_if_given (timeout, sizeof *timeout, ZZAN_READ))

/* Making descriptors, and waiting on them.  */

WRAP_FILL (int, pipe, (int ends[2]), (ends), ends, 2 * sizeof *ends,
	   on_success (result, UNLIMITED))
WRAP_FILL (int, pipe2, (int ends[2], int flags), (ends, flags), ends,
	   2 * sizeof *ends, on_success (result, UNLIMITED))
WRAP_FILL (int, socketpair, (int domain, int type, int protocol, int ends[2]),
	   (domain, type, protocol, ends), ends, 2 * sizeof *ends,
	   on_success (result, UNLIMITED))
WRAP_FILL (int, epoll_wait,
	   (int fd, struct epoll_event *events, int count, int timeout),
	   (fd, events, count, timeout), events,
	   count > 0 ? count * sizeof *events : 0,
	   transferred (result) * sizeof *events)

/* Check the COUNT entries at FDS, which are to be polled.  */

static void
check_polled (struct pollfd *fds, nfds_t count)
{
  zzan_check_gently (fds, bytes (count, sizeof *fds), ZZAN_WRITE);
}

/* Define the poller NAME and its fortified form.  They end with the
   parameters TAIL, listed in NAMES, and make any trailing checks.  */
#define POLLERS(name, tail, names, ...)					\
  WRAP_BEFORE (int, name, (struct pollfd *fds, nfds_t count, UNPACK tail), \
	       (fds, count, UNPACK names), check_polled (fds, count);	\
	       __VA_ARGS__)						\
  WRAP_BEFORE (int, __##name##_chk,					\
	       (struct pollfd *fds, nfds_t count, UNPACK tail, size_t room), \
	       (fds, count, UNPACK names, room), check_polled (fds, count); \
	       __VA_ARGS__)

POLLERS (poll, (int timeout), (timeout))
POLLERS (ppoll, (const struct timespec *timeout, const sigset_t *mask),
	 (timeout, mask), check_if_given (timeout, sizeof *timeout, ZZAN_READ),
	 check_if_given (mask, sizeof *mask, ZZAN_READ))
