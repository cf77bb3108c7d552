/* Wrap the rarer functions that look up users, hosts, protocols and the
   like.

   libc lays out the strings of an entry as it likes, so all of the buffer
   for them must be there.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <grp.h>
#include <mntent.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/ether.h>
#include <pwd.h>
#include <utmpx.h>

#include "entry/libc/rare.h"

/* Four parameters: an entry of TYPE, a buffer and its size, and where to
   say that the entry was found.  */
#define ENTRY(type) OUT (type), OUT_BUFFER (size_t), OUT (type *)

FORWARD (getpwent_r, ENTRY (struct passwd))
FORWARD (getgrent_r, ENTRY (struct group))
FORWARD (fgetpwent_r, ANY, ENTRY (struct passwd))
FORWARD (fgetgrent_r, ANY, ENTRY (struct group))
FORWARD (initgroups, STRING)
FORWARD (getpass, STRING)
FORWARD (pututxline, IN (struct utmpx))
FORWARD (getmntent_r, ANY, OUT (struct mntent), OUT_BUFFER (int))

INTERPOSE (int, getgrouplist,
	   (const char *user, gid_t group, gid_t *out, int *count))
{
  zzan_check_string (user);
  CHECK_OUT (count);
  size_t size = *count > 0 ? *count * sizeof *out : 0;
  struct zzan_write_limit limit = zzan_find_write_limit (out, size);
  int result = NEXT (getgrouplist) (user, group, out, count);
  zzan_check_write_limit (&limit, min_size (*count * sizeof *out, size));
  return result;
}

#define HOST ENTRY (struct hostent), OUT (int)

FORWARD (gethostbyname, STRING)
FORWARD (gethostbyname2, STRING)
FORWARD (gethostbyaddr, IN_BUFFER (socklen_t))
FORWARD (gethostbyname_r, STRING, HOST)
FORWARD (gethostbyname2_r, STRING, ANY, HOST)
FORWARD (gethostbyaddr_r, IN_BUFFER (socklen_t), ANY, HOST)
FORWARD (gethostent_r, HOST)
FORWARD (getnetbyname, STRING)
FORWARD (getprotobyname, STRING)
FORWARD (getprotobyname_r, STRING, ENTRY (struct protoent))
FORWARD (getprotobynumber_r, ANY, ENTRY (struct protoent))
FORWARD (getprotoent_r, ENTRY (struct protoent))

WRAP_CHECK_AND_FILL (int, dn_comp,
		     (const char *name, void *out, int size, void *earlier,
		      void *last),
		     (name, out, size, earlier, last), zzan_check_string (name),
		     out, size > 0 ? size : 0, result > 0 ? result : 0)
WRAP_CHECK_AND_FILL (int, dn_expand,
		     (const char *message, const char *end, const char *name,
		      char *out, int size),
		     (message, end, name, out, size),
		     check_if_given (message, end > message ? end - message : 0,
				     ZZAN_READ),
		     out, size > 0 ? size : 0,
		     string_written (result < 0 ? NULL : out))

FORWARD (getifaddrs, OUT (struct ifaddrs *))
FORWARD (if_nametoindex, STRING)
FORWARD (if_indextoname, ANY, OUT (char[IF_NAMESIZE]))

FORWARD (ether_aton, STRING)
FORWARD (ether_aton_r, STRING, OUT (struct ether_addr))
FORWARD (ether_hostton, STRING, OUT (struct ether_addr))
FORWARD (ether_ntoa, IN (struct ether_addr))
WRAP_CHECK_AND_FILL (char *, ether_ntoa_r,
		     (const struct ether_addr *address, char *out),
		     (address, out), CHECK_IN (address), out,
		     sizeof "00:00:00:00:00:00", string_written (result))
WRAP_CHECK_AND_FILL (int, ether_ntohost,
		     (char *out, const struct ether_addr *address),
		     (out, address), CHECK_IN (address), out, NI_MAXHOST,
		     string_written (result ? NULL : out))
WRAP_CHECK_AND_FILL (int, ether_line,
		     (const char *line, struct ether_addr *address, char *out),
		     (line, address, out),
		     size_t length = zzan_check_string (line);
		     CHECK_OUT (address),
		     out, length, string_written (result ? NULL : out))
