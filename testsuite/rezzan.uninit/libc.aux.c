/* Calls of the C library with data that is set just as far as they look, or one
   character less.  */

#define _GNU_SOURCE
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <regex.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>
#include "pairs.aux.h"

static char out[3 * 4096];
static wchar_t wide_out[64];

/* Return a string of several pages.  */

static char *
long_string (void)
{
  static char text[2 * 4096 + 100];
  memset (text, 'x', sizeof text - 1);
  return partial (text, sizeof text, 1);
}

/* Return a descriptor that takes whatever is sent to it.  */

static int
drain (void)
{
  int ends[2];
  assert (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) == 0);
  return ends[0];
}

/* Send DATA with a descriptor.  Both headers have padding.  */

static void
send_message (char *data, size_t size)
{
  struct msghdr *header = malloc (sizeof *header);
  struct iovec part = { data, size };
  header->msg_name = NULL;
  header->msg_namelen = 0;
  header->msg_iov = &part;
  header->msg_iovlen = 1;
  header->msg_controllen = CMSG_SPACE (sizeof (int));
  struct cmsghdr *control = header->msg_control = malloc (CMSG_SPACE (4));
  control->cmsg_len = CMSG_LEN (sizeof (int));
  control->cmsg_level = SOL_SOCKET;
  control->cmsg_type = SCM_RIGHTS;
  *(int *) CMSG_DATA (control) = 1;
  assert (sendmsg (drain (), header, 0) == (ssize_t) size);
}

/* Convert a date whose day of the week and zone are unset.  */

static void
convert_date (int summer)
{
  struct tm *date = malloc (sizeof *date);
  date->tm_sec = date->tm_min = date->tm_hour = date->tm_mon = 0;
  date->tm_mday = 1;
  date->tm_year = 100;
  date->tm_isdst = summer;
  sink = mktime (date);
}

static int
compare_first_bytes (const void *a, const void *b)
{
  return *(const char *) a - *(const char *) b;
}

/* Return records of 8 bytes, of which only the first is set.  */

static char *
records (void)
{
  char *block = malloc (3 * 8);
  block[0] = 3, block[8] = 1, block[16] = 2;
  return block;
}

#define ZEROS fopen ("/dev/zero", "r")

#define FOR_EACH_CASE(X)						\
  X (strlen, sink = strlen (STRING ("abc")))				\
  X (strlen_pages, sink = strlen (long_string ()))			\
  X (strlen_pointer, sink = strlen (VALUE (const char *, "abc")))	\
  X (strlen_to_redzone,							\
     sink = strlen ((char *) memcpy (hide (malloc (4)), "abc", 4 - bad))) \
  X (strnlen, sink = strnlen (BYTES ("abc"), 3))			\
  X (strnlen_limit, sink = strnlen (hide ("abc"), VALUE (size_t, 2)))	\
  X (wcslen, sink = wcslen (STRING (L"abc")))				\
  X (strchr, sink = (long) strchr (BYTES ("abc"), 'c'))			\
  X (strchr_byte, sink = (long) strchr (hide ("abc"), VALUE (char, 'c'))) \
  X (strrchr, sink = (long) strrchr (STRING ("abc"), 'a'))		\
  X (memchr, sink = (long) memchr (BYTES ("a\0c"), 'c', 40))		\
  X (memrchr, sink = (long) memrchr (BYTES ("abc"), 'a', 3))		\
  X (memmem, sink = (long) memmem (BYTES ("abc"), 40, "bc", 2))		\
  X (strstr, sink = (long) strstr (STRING ("abc"), "cd"))		\
  X (strstr_needle, sink = (long) strstr (hide ("abc"), STRING ("cd")))	\
  X (strspn, sink = strspn (BYTES ("abc"), "ab"))			\
  X (strcspn, sink = strcspn (BYTES ("ab,"), ",;"))			\
  X (strtok, sink = (long) strtok ((char *) STRING ("abc"), " "))	\
  X (memcmp, sink = memcmp (BYTES ("abc"), "abd-----", 8))		\
  X (memcmp_equal, sink = memcmp ("a\0c", BYTES ("a\0c"), 3) == 0)	\
  X (memcmp_pages, memset (out, 'x', sizeof out);			\
     sink = memcmp (long_string (), out, 2 * 4096 + 120))		\
  X (memcmp_size, sink = memcmp (hide ("ab"), "ac", VALUE (size_t, 2)))	\
  X (wmemcmp, sink = wmemcmp (STRING (L"a"), L"abc", 3))		\
  X (strcmp, sink = strcmp (BYTES ("abc"), "abdef"))			\
  X (strcmp_equal, sink = strcmp ("abc", STRING ("abc")) == 0)		\
  X (strncmp, sink = strncmp (BYTES ("abc"), "abcd", 3))		\
  X (strcasecmp, sink = strcasecmp (BYTES ("aBc"), "Abdef"))		\
  X (wcscmp, sink = wcscmp (STRING (L"ab"), L"abc"))			\
  X (strcoll, sink = strcoll (STRING ("abc"), "b"))			\
  X (strcpy, strcpy (out, STRING ("abc")))				\
  X (strncpy, strncpy (out, BYTES ("abc"), 3))				\
  X (strcat, strcat ((char *) STRING ("abc"), "d"))			\
  X (strdup, sink = (long) strdup (STRING ("abc")))			\
  X (memcpy_size, memcpy (out, hide (malloc (9)), VALUE (size_t, 9)))	\
  X (memcpy_pointer, memcpy (VALUE (char *, out), hide (malloc (99)), 99)) \
  X (memmove_size, memmove (out, hide (malloc (9)), VALUE (size_t, 9)))	\
  X (memset_size, memset (out, 0, VALUE (size_t, 9)))			\
  X (qsort_count,							\
     qsort (records (), VALUE (size_t, 3), 8, compare_first_bytes))	\
  X (strtol, sink = strtol (BYTES ("12,"), NULL, 10))			\
  X (atoi, sink = atoi (STRING ("12")))					\
  X (strtod, sink = strtod (BYTES ("1.5 "), NULL))			\
  X (sscanf, sink = sscanf (STRING ("12"), "%9s", out))			\
  X (mbstowcs, sink = mbstowcs (wide_out, STRING ("abc"), 64))		\
  X (inet_pton, sink = inet_pton (AF_INET, STRING ("1.2.3.4"), out))	\
  X (regcomp, regex_t regex; sink = regcomp (&regex, STRING ("a"), 0))	\
  X (gmtime, sink = (long) gmtime ((time_t *) BYTES ("\1\0\0\0\0\0\0\0"))) \
  X (mktime, convert_date (VALUE (int, 0)))				\
  X (getenv, sink = (long) getenv (STRING ("HOME")))			\
  X (printf_format, printf (STRING ("%d\n"), 1))			\
  X (printf_int, printf ("%d %d\n", 1, VALUE (int, 2)))			\
  X (printf_long, printf ("%lx\n", *(long *) BYTES ("12345678")))	\
  X (printf_narrow, printf ("%hhd\n", *(int *) BYTES ("1")))		\
  X (printf_short, printf ("%hx\n", *(int *) BYTES ("12")))		\
  X (printf_char, printf ("%c.\n", *(int *) BYTES ("1")))		\
  X (printf_pointer, printf ("%p\n", VALUE (void *, out)))		\
  X (printf_double, printf ("%g\n", VALUE (double, 1.5)))		\
  X (printf_long_double,						\
     printf ("%Lg\n", *(long double *) BYTES ("\0\0\0\0\0\0\0\x80\xff\x3f"))) \
  X (printf_string, printf ("%s.\n", STRING ("abc")))			\
  X (printf_precision, printf ("%.3s\n", BYTES ("abc")))		\
  X (printf_star, printf ("%.*s\n", VALUE (int, 2), "abc"))		\
  X (printf_width, snprintf (out, 9, "%*d", VALUE (int, 2), 1))		\
  X (printf_position, printf ("%2$d %1$g\n", 1.5, VALUE (int, 2)))	\
  X (printf_wide, printf ("%ls\n", STRING (L"abc")))			\
  X (sprintf, sprintf (out, "%u", VALUE (int, 2)))			\
  X (snprintf_size, snprintf (out, VALUE (size_t, 9), "%d", 1))		\
  X (swprintf, swprintf (wide_out, 64, L"%d", VALUE (int, 2)))		\
  X (dprintf, dprintf (1, "%d\n", VALUE (int, 2)))			\
  X (warnx, warnx ("%s", STRING ("abc")))				\
  X (puts, puts (STRING ("abc")))					\
  X (fputs, fputs (STRING ("abc\n"), stdout))				\
  X (fwrite, fwrite (BYTES ("abc\n"), 2, 2, stdout))			\
  X (fwrite_count, fwrite ("abc\n", 4, VALUE (size_t, 1), stdout))	\
  X (fread_count, sink = fread (out, 1, VALUE (size_t, 4), ZEROS))	\
  X (fgets_count, sink = (long) fgets (out, VALUE (int, 4), ZEROS))	\
  X (getline, char *line = VALUE (char *, NULL);			\
     sink = getline (&line, (size_t *) malloc (8), fopen ("/dev/null", "r"))) \
  X (read_size, sink = read (open ("/dev/zero", 0), out, VALUE (size_t, 4))) \
  X (write, sink = write (1, BYTES ("abc\n"), 4))			\
  X (write_size, sink = write (1, "abc\n", VALUE (size_t, 4)))		\
  X (write_wild,							\
     assert (write (drain (), hide ((void *) 4096), VALUE (size_t, 4)) < 0)) \
  X (writev, struct iovec parts[] = { { "a", 1 }, { *(void **) malloc (8), 0 }, \
				      { BYTES ("bc\n"), 3 } };		\
     sink = writev (1, parts, 3))					\
  X (send, sink = send (drain (), BYTES ("abc"), 3, 0))			\
  X (sendmsg, send_message (BYTES ("abc"), 3))				\
  X (getsockname, socklen_t size = VALUE (socklen_t, 16);		\
     sink = getsockname (drain (), (struct sockaddr *) out, &size))	\
  X (open, sink = open (STRING ("absent"), O_RDONLY))			\
  X (open_wild, assert (open (VALUE (char *, (char *) 4096), O_RDONLY) < 0)) \
  X (fopen, sink = (long) fopen (STRING ("absent"), "r"))		\
  X (fopen_mode, sink = (long) fopen ("absent", STRING ("r")))		\
  X (stat, sink = stat (STRING ("."), (struct stat *) out))		\
  X (rename, sink = rename ("absent", STRING ("other")))

RUN_CASES
