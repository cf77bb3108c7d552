/* Wrap the functions that convert network addresses and names.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <arpa/inet.h>
#include <netdb.h>

#include "entry/libc/measure.h"

/* Return the size of an address of FAMILY, or 0 if it is unknown.  */

static size_t
address_size (int family)
{
  return (family == AF_INET ? sizeof (struct in_addr)
	  : family == AF_INET6 ? sizeof (struct in6_addr) : 0);
}

WRAP_CHECK_AND_FILL (const char *, inet_ntop,
		     (int family, const void *address, char *out,
		      socklen_t size),
		     (family, address, out, size),
		     check_used (address, address_size (family)), out, size,
		     string_written (result))
WRAP_CHECK_AND_FILL (int, inet_pton,
		     (int family, const char *string, void *out),
		     (family, string, out), zzan_check_string (string), out,
		     address_size (family), result == 1 ? UNLIMITED : 0)

#if __GLIBC_PREREQ (2, 42)
INTERPOSE (const char *, __inet_ntop_chk,
	   (int family, const void *address, char *out, socklen_t size,
	    size_t capacity))
{
  fortify (out, size, capacity, 1);
  check_used (address, address_size (family));
  struct zzan_write_limit limit = zzan_find_write_limit (out, size);
  const char *result = NEXT (inet_ntop) (family, address, out, size);
  zzan_check_write_limit (&limit, string_written (result));
  return result;
}

INTERPOSE (int, __inet_pton_chk,
	   (int family, const char *string, void *out, size_t capacity))
{
  size_t size = address_size (family);
  fortify (out, size, capacity, 1);
  zzan_check_string (string);
  struct zzan_write_limit limit = zzan_find_write_limit (out, size);
  int result = NEXT (inet_pton) (family, string, out);
  zzan_check_write_limit (&limit, result == 1 ? size : 0);
  return result;
}
#endif

WRAP_CHECK_AND_FILL (int, inet_aton, (const char *string, struct in_addr *out),
		     (string, out), zzan_check_string (string), out,
		     out ? sizeof *out : 0, result ? UNLIMITED : 0)
WRAP_BEFORE (in_addr_t, inet_addr, (const char *string), (string),
	     zzan_check_string (string))
WRAP_BEFORE (int, getaddrinfo,
	     (const char *host, const char *service,
	      const struct addrinfo *hints, struct addrinfo **list),
	     (host, service, hints, list), zzan_check_string (host),
	     zzan_check_string (service), CHECK_IN (hints), CHECK_OUT (list))

INTERPOSE (int, getnameinfo,
	   (const struct sockaddr *address, socklen_t size, char *host,
	    socklen_t host_size, char *service, socklen_t service_size,
	    int flags))
{
  struct zzan_write_limit host_limit = zzan_find_write_limit (host, host_size);
  struct zzan_write_limit service_limit
    = zzan_find_write_limit (service, service_size);
  int result = NEXT (getnameinfo) (address, size, host, host_size, service,
				   service_size, flags);
  if (result == 0 && host_limit.room < host_size)
    zzan_check_write_limit (&host_limit, string_written (host));
  if (result == 0 && service_limit.room < service_size)
    zzan_check_write_limit (&service_limit, string_written (service));
  return result;
}
