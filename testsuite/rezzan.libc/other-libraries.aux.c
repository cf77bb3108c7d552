/* Trials of the functions of libm, libcrypt, libresolv and libtirpc, for
   other-libraries.sh, which defines the macro for one of them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "table.h"

#if defined LIBM
# include <math.h>

static void
try_all (void)
{
  volatile float x = 0.5;
  float single;
  double twice;
  long double extended;
  WRITES (float, 1, (sincosf (x, p, &single), single > 0));
  WRITES (double, 1, (sincos (x, p, &twice), twice > 0));
  WRITES (double, 1, (sincos (x, &twice, p), twice > 0));
  WRITES (long double, 1, (sincosl (x, &extended, p), extended > 0));
  WRITES (int, 1, remquof (x, 2, p) == x);
  WRITES (int, 1, remquo (x, 2, p) == x);
  WRITES (int, 1, remquol (x, 2, p) == x);
  WRITES (int, 1, lgammaf_r (x, p) > 0);
  WRITES (int, 1, lgamma_r (x, p) > 0);
  WRITES (int, 1, lgammal_r (x, p) > 0);
}

#elif defined LIBCRYPT
# include <crypt.h>

static void
try_all (void)
{
  static struct crypt_data data;
  READS ("phrase", crypt (p, "$5$salt"));
  READS ("$5$salt", crypt ("phrase", p));
  READS ("phrase", crypt_r (p, "$5$salt", &data));
  if (strcmp (place, "heap") == 0)
    WRITES (struct crypt_data, 1, crypt_r ("phrase", "$5$salt", p));
}

#elif defined LIBRESOLV
# include <resolv.h>

static void
try_all (void)
{
  char text[99];
  TRIAL (READ, u_char, 4, "abcd", b64_ntop (p, 4, text, 99) == 8);
  WRITES (char, 9, b64_ntop ((const u_char *) "abcd", 4, p, 99) == 8);
  WRITES (char, 4, b64_ntop ((const u_char *) "abcd", 4, p, 7) == -1);
  READS ("YWJjZA==", b64_pton (p, (u_char *) text, 99) == 4);
  WRITES (u_char, 6, b64_pton ("YWJj ZGVm", p, 99) == 6);
  WRITES (u_char, 3, b64_pton ("YWJj!ZGVm", p, 99) == -1);
}

#else
# include <rpc/rpc.h>

/* Return a new stream for OPERATION, which starts with the string "abcde".  */

static XDR *
stream (enum xdr_op operation)
{
  static XDR xdr;
  static _Alignas (int) char bytes[99] = "\0\0\0\5abcde";
  xdrmem_create (&xdr, bytes, sizeof bytes, operation);
  return &xdr;
}

# define FILTERS(name, type)						\
  READS_OBJECT (type, xdr_##name (stream (XDR_ENCODE), p));		\
  WRITES (type, 1, xdr_##name (stream (XDR_DECODE), p))

static void
try_all (void)
{
  FILTERS (bool, bool_t);
  FILTERS (double, double);
  FILTERS (enum, enum_t);
  FILTERS (float, float);
  FILTERS (hyper, quad_t);
  FILTERS (int, int);
  FILTERS (int16_t, int16_t);
  FILTERS (int32_t, int32_t);
  FILTERS (int64_t, int64_t);
  FILTERS (long, long);
  FILTERS (longlong_t, quad_t);
  FILTERS (quad_t, int64_t);
  FILTERS (short, short);
  FILTERS (u_hyper, u_quad_t);
  FILTERS (u_int, u_int);
  FILTERS (u_long, u_long);
  FILTERS (u_longlong_t, u_quad_t);
  FILTERS (u_quad_t, uint64_t);
  FILTERS (u_short, u_short);
  FILTERS (uint16_t, uint16_t);
  FILTERS (uint32_t, uint32_t);
  FILTERS (uint64_t, uint64_t);
  WRITES (char, 2, xdr_char (stream (XDR_DECODE), p + 1));
  WRITES (u_char, 2, xdr_u_char (stream (XDR_DECODE), p + 1));
  WRITES (int8_t, 2, xdr_int8_t (stream (XDR_DECODE), p + 1));
  WRITES (uint8_t, 2, xdr_uint8_t (stream (XDR_DECODE), p + 1));

  XDR xdr;
  WRITES (XDR, 1, (xdrmem_create (p, NULL, 0, XDR_DECODE), true));
  WRITES (XDR, 1, (xdrstdio_create (p, stdin, XDR_DECODE), true));
  WRITES (XDR, 1, (xdrrec_create (p, 0, 0, NULL, NULL, NULL), true));
  WRITES (char, 12, (xdrmem_create (&xdr, p, 12, XDR_ENCODE), true));

  u_int count = 3;
  char *data = NULL;
  xdrproc_t filter = (xdrproc_t) (void (*) (void)) xdr_int;
  READS ("abc", xdr_string (stream (XDR_ENCODE), (char **) &p, 99));
  WRITES (char, 6, xdr_string (stream (XDR_DECODE), &p, 99));
  WRITES (char, 6, xdr_wrapstring (stream (XDR_DECODE), &p));
  READS_OBJECT (char *, xdr_string (stream (XDR_DECODE), p, 99));
  READS_RAW ("abc", xdr_bytes (stream (XDR_ENCODE), (char **) &p, &count, 99));
  WRITES (char, 5, xdr_bytes (stream (XDR_DECODE), &p, &count, 99));
  WRITES (u_int, 1, xdr_bytes (stream (XDR_DECODE), &data, p, 99));
  WRITES (char, 12, xdr_vector (stream (XDR_DECODE), p, 3, 4,
				(xdrproc_t) xdr_int));
  TRIAL (READ, char, 12, "", xdr_array (stream (XDR_ENCODE), &p, &count, 9, 4,
					(xdrproc_t) xdr_int));
  /* One member of each structure: the last stride is not all there.  */
  WRITES (char, 20, xdr_vector (stream (XDR_DECODE), p, 3, 8,
				(xdrproc_t) xdr_int));

  /* Freeing touches no number.  */
  assert (xdr_int (stream (XDR_FREE), malloc (1)));
  assert (xdr_vector (stream (XDR_FREE), malloc (1), 3, 4, filter));
}
#endif
