/* Trials of the functions on users, hosts and the like, and of the rarer
   ones on files.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <ifaddrs.h>
#include <mntent.h>
#include <net/if.h>
#include <netinet/ether.h>
#include <resolv.h>
#include <utmpx.h>

extern int __xstat (int, const char *, struct stat *);
extern int __lxstat64 (int, const char *, struct stat *);
extern int __fxstat (int, int, struct stat *);

/* NAME must fill an entry of TYPE, a buffer and a pointer, which come after
   the arguments HEAD and before TAIL.  Both have their commas.  */
#define UNPACK(...) __VA_ARGS__
#define LOOKS_UP(type, name, head, tail)				\
  do									\
    {									\
      type entry, *found;						\
      WRITES (type, 1, (name (UNPACK head p, text, 1024, &found UNPACK tail), \
			true));						\
      WRITES (char, 1024, (name (UNPACK head &entry, p, 1024,		\
				 &found UNPACK tail), true));		\
      WRITES (type *, 1, (name (UNPACK head &entry, text, 1024,		\
				p UNPACK tail), true));			\
    }									\
  while (0)

static void
try_databases (void)
{
  /* Ask no daemon and no name server.  */
  static const char *const databases[] = {
    "ethers", "group", "hosts", "initgroups", "networks", "passwd", "protocols"
  };
  for (size_t i = 0; i < sizeof databases / sizeof *databases; i++)
    assert (__nss_configure_lookup (databases[i], "files") == 0);

  _Alignas (long) char text[1024];
  int error, count = 9;
  gid_t groups[9];
  LOOKS_UP (struct passwd, getpwent_r, (), ());
  LOOKS_UP (struct group, getgrent_r, (), ());
  LOOKS_UP (struct passwd, fgetpwent_r, (stream_with ("a:x:1:1::/:\n"),), ());
  LOOKS_UP (struct group, fgetgrent_r, (stream_with ("a:x:1:\n"),), ());
  READS ("no such", (initgroups (p, getgid ()), true));
  READS ("no such", getgrouplist (p, 1, groups, &count) == 1);
  WRITES (gid_t, 1, getgrouplist ("no such", 1, p, &count) == 1);
  /* With no terminal, this reads standard input.  */
  READS ("prompt", (setsid (), input ("a\n"), getpass (p)));
  READS_OBJECT (struct utmpx, (utmpxname ("no/such"), !pututxline (p)));

  struct mntent mount;
  WRITES (struct mntent, 1,
	  getmntent_r (stream_with ("a b c d 0 0\n"), p, text, 1024));
  WRITES (char, 13, getmntent_r (stream_with ("a b c d 0 0\n"), &mount, p, 13));

  struct in_addr loopback = { htonl (INADDR_LOOPBACK) };
  struct hostent host, *found_host;
  READS ("127.0.0.1", gethostbyname (p));
  READS ("127.0.0.1", gethostbyname2 (p, AF_INET));
  TRIAL (READ, char, 4, "\177\0\0\1", (gethostbyaddr (p, 4, AF_INET), true));
  READS ("127.0.0.1",
	 gethostbyname_r (p, &host, text, 1024, &found_host, &error) == 0);
  LOOKS_UP (struct hostent, gethostbyname_r, ("127.0.0.1",), (, &error));
  LOOKS_UP (struct hostent, gethostbyname2_r, ("127.0.0.1", AF_INET,),
	    (, &error));
  LOOKS_UP (struct hostent, gethostbyaddr_r, (&loopback, 4, AF_INET,),
	    (, &error));
  LOOKS_UP (struct hostent, gethostent_r, (), (, &error));
  WRITES (int, 1, (gethostbyaddr_r (&loopback, 4, AF_INET, &host, text, 1024,
				    &found_host, p), true));
  READS ("no such", !getnetbyname (p));
  READS ("no such", !getprotobyname (p));
  LOOKS_UP (struct protoent, getprotobyname_r, ("tcp",), ());
  LOOKS_UP (struct protoent, getprotobynumber_r, (6,), ());
  LOOKS_UP (struct protoent, getprotoent_r, (), ());

  static const unsigned char packed[] = "\2ab\1c";
  READS ("ab.c", dn_comp (p, (void *) text, 99, NULL, NULL) == 6);
  WRITES (unsigned char, 6, dn_comp ("ab.c", p, 99, NULL, NULL) == 6);
  WRITES (char, 5, dn_expand (packed, packed + 6, packed, p, 99) == 6);
  READS (packed, dn_expand (p, p + 6, p, text, 99) == 6);

  WRITES (struct ifaddrs *, 1, (getifaddrs (p), true));
  READS ("no such", if_nametoindex (p) == 0);
  WRITES (char, IF_NAMESIZE, (if_indextoname (1, p), true));

  struct ether_addr address = { { 1, 2, 3, 4, 5, 6 } };
  READS ("1:2:3:4:5:6", ether_aton (p));
  READS ("1:2:3:4:5:6", ether_aton_r (p, &address));
  WRITES (struct ether_addr, 1, ether_aton_r ("1:2:3:4:5:6", p));
  READS ("no such", ether_hostton (p, &address) != 0);
  READS_OBJECT (struct ether_addr, ether_ntoa (p));
  READS_OBJECT (struct ether_addr, (ether_ntohost (text, p), true));
  WRITES (char, 12, ether_ntoa_r (&address, p));
  READS ("1:2:3:4:5:6 name", ether_line (p, &address, text) == 0);
  WRITES (char, 5, ether_line ("1:2:3:4:5:6 name", &address, p) == 0);
}

static void
try_file_system (void)
{
  WRITES (char, 200, setvbuf (stream_with (""), p, _IOFBF, 200) == 0);
  if (strcmp (place, "heap") == 0)
    WRITES (char, BUFSIZ, (setbuf (stream_with (""), p), true));
  WRITES (char, 200, (setbuffer (stream_with (""), p, 200), true));
  READS ("no/such", tempnam (p, "a"));
  READS ("a", tempnam (NULL, p));
  WRITES (char, sizeof "/dev/tty", ctermid (p));

  struct dirent entry, *found;
  struct dirent64 *found64;
  assert (readdir_r (opendir ("."), &entry, &found) == 0 && found);
  WRITES (char, entry.d_reclen, !readdir_r (opendir ("."), keep (p), &found));
  WRITES (char, entry.d_reclen,
	  !readdir64_r (opendir ("."), keep (p), &found64));
  WRITES (struct dirent *, 1, !readdir_r (opendir ("."), &entry, p));

  struct stat status;
  MISSES (__xstat (1, p, &status));
  WRITES (struct stat, 1, __xstat (1, ".", p) == 0);
  WRITES (struct stat, 1, __lxstat64 (1, ".", p) == 0);
  WRITES (struct stat, 1, __fxstat (1, 1, p) == 0);

  int mount, fd = file_with ("");
  struct file_handle *handle = calloc (1, sizeof *handle + MAX_HANDLE_SZ);
  handle->handle_bytes = MAX_HANDLE_SZ;
  READS ("no/such", name_to_handle_at (AT_FDCWD, p, handle, &mount, 0) == -1);
  TRIAL (READ, void, 13, "\5", open_by_handle_at (-1, p, 0) == -1);
  if (name_to_handle_at (fd, "", handle, &mount, AT_EMPTY_PATH) == 0)
    {
      WRITES (int, 1, !name_to_handle_at (fd, "", handle, p, AT_EMPTY_PATH));
      TRIAL (WRITE, void, sizeof *handle + handle->handle_bytes, "\200",
	     !name_to_handle_at (fd, "", p, &mount, AT_EMPTY_PATH));
    }
}
