/* Trials of the functions on memory, strings and numbers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <inttypes.h>
#include <iconv.h>
#include <math.h>
#include <search.h>
#include <uchar.h>

static char other[64];
static wchar_t wide_other[64];

static void
try_memory (void)
{
  FILLS (char, 13, memcpy (p, "abcdefghijklm", 13) == p && p[11] == 'l');
  FILLS (char, 16, memcpy (p, other, 16) == p);
  FILLS (char, 3001, memset (p, 7, 3001) == p && p[2999] == 7);
  FILLS (char, 8, memset (p, 0, 8) == p);
  FILLS (char, 13, memmove (p, other, 13) == p);
  FILLS (char, 13, mempcpy (p, other, 13) == p + 13);
  FILLS (char, 13, (bcopy (other, p, 13), true));
  FILLS (char, 13, (bzero (p, 13), true));
  FILLS (char, 13, (explicit_bzero (p, 13), true));
#if __GLIBC_PREREQ (2, 43)
  FILLS (char, 13, memset_explicit (p, 1, 13) == p);
#endif
  WRITES (char, 3, memccpy (p, "abcde", 'c', 5) == p + 3);
  WRITES (char, 5, !memccpy (p, "abcde", 'x', 5));
  WRITES (char, 5, memfrob (p, 5) == p);
  WRITES (char, 4, (swab ("abcde", p, 5), p[0] == 'b'));
  READS_RAW ("abcd", (swab (p, other, 4), other[0] == 'b'));
  READS_RAW ("abcde", keep (memcpy (other, p, 5)));
  READS_RAW ("abcde", keep (memmove (other, p, 5)));
  READS_RAW ("abcde", keep (mempcpy (other, p, 5)));
  READS_RAW ("abcde", !memccpy (other, p, 'x', 5));
  READS_RAW ("abcde", memcmp (p, "abcdf", 5) < 0);
  READS_RAW ("abcdefgh", memcmp ("abcdefgh", p, 8) == 0);
  READS_RAW ("abcde", bcmp (p, "abcde", 5) == 0);
  READS_RAW ("abcde", !memchr (p, 'x', 5));
  READS_RAW ("abcde", memchr (p, 'e', 500) == p + 4);
  READS_RAW ("abcde", rawmemchr (p, 'e') == p + 4);
  READS_RAW ("abcde", memrchr (p, 'b', 5) == p + 1);
  READS_RAW ("abcde", memmem (p, 5, "ab", 2) == p);
  READS_RAW ("abcde", !memmem (p, 5, "ax", 2));
  READS_RAW ("abcde", !memmem ("abcabcabc", 9, p, 5));

  FILLS (wchar_t, 3, wmemcpy (p, L"abc", 3) == p && p[1] == 'b');
  FILLS (wchar_t, 3, wmemmove (p, L"abc", 3) == p);
  FILLS (wchar_t, 3, wmempcpy (p, L"abc", 3) == p + 3);
  FILLS (wchar_t, 3, wmemset (p, 'x', 3) == p && p[1] == 'x');
  READS_RAW (L"abc", wmemcpy (wide_other, p, 3));
  READS_RAW (L"abc", wmemcmp (p, L"abc", 3) == 0);
  READS_RAW (L"abc", !wmemchr (p, 'x', 3));
}

/* The trials that narrow and wide strings of TYPE share.  The functions
   begin with STR or STP, T marks a literal, and SPARE is a buffer.  */
#define STRING_TRIALS(type, str, stp, T, spare)				\
  FILLS (type, 6, str##cpy (p, T ("abcde")) == p && p[4] == 'e');	\
  FILLS (type, 6, str##cpy (p, keep (T ("abcde"))) == p);		\
  FILLS (type, 6, stp##cpy (p, keep (T ("abcde"))) == p + 5);		\
  FILLS (type, 9, str##ncpy (p, keep (T ("abc")), 9) == p && !p[7]);	\
  FILLS (type, 9, stp##ncpy (p, keep (T ("abc")), 9) == p + 3);		\
  FILLS (type, 6, (*p = 'x', str##cat (p, keep (T ("abcd"))) == p));	\
  FILLS (type, 4, (*p = 'x', str##ncat (p, keep (T ("abcd")), 2) == p)); \
  WRITES (type, 4, str##xfrm (p, T ("abc"), 9) == 3);			\
  WRITES (type, 4, str##xfrm_l (p, T ("abc"), 9, c_locale) == 3);	\
  READS (T ("abcde"), keep (str##cpy (spare, p)));			\
  READS (T ("abcde"), stp##cpy (spare, p) == spare + 5);		\
  READS (T ("abcde"), keep (str##ncpy (spare, p, 20)));			\
  READS_RAW (T ("abcde"), keep (str##ncpy (spare, p, 5)));		\
  READS (T ("abcde"), keep (str##cat (spare, p)));			\
  READS_RAW (T ("abcde"), keep (str##ncat (spare, p, 5)));		\
  READS (T ("abcde"), str##xfrm (spare, p, 20) == 5);			\
  READS (T ("abcde"), str##cmp (keep (str##dup (p)), T ("abcde")) == 0); \
  READS (T ("abcde"), str##len (p) == 5);				\
  READS (T ("abcdefghijklmnopqrstuvwxyz0123456789"), str##len (p) == 36); \
  READS (T ("abcde"), str##nlen (p, 99) == 5);				\
  READS_RAW (T ("abcde"), str##nlen (p, 5) == 5);			\
  READS (T ("abcde"), !str##chr (p, 'x'));				\
  READS_RAW (T ("abcde"), str##chr (p, 'e') == p + 4);			\
  READS (T ("abcde"), str##chrnul (p, 'x') == p + 5);			\
  READS (T ("abcde"), str##rchr (p, 'a') == p);				\
  READS (T ("abcde"), str##cmp (p, keep (T ("abcde"))) == 0);		\
  READS (T ("ab"), str##cmp (p, T ("ab")) == 0);			\
  READS_RAW (T ("abcde"), str##cmp (T ("abcdf"), p) > 0);		\
  READS_RAW (T ("abcde"), str##ncmp (p, T ("abcdef"), 5) == 0);		\
  READS (T ("abcde"), str##casecmp (p, T ("ABCDE")) == 0);		\
  READS (T ("abcde"), str##casecmp_l (T ("ABCDE"), p, c_locale) == 0);	\
  READS_RAW (T ("abcde"), str##ncasecmp (p, T ("ABCDEF"), 5) == 0);	\
  READS_RAW (T ("abcde"), !str##ncasecmp_l (p, T ("ABCDEF"), 5, c_locale)); \
  READS (T ("abcde"), str##coll (p, T ("b")) < 0);			\
  READS (T ("abcde"), str##coll_l (T ("b"), p, c_locale) > 0);		\
  READS_RAW (T ("abcde"), str##spn (p, T ("abcd")) == 4);		\
  READS (T ("abc"), str##spn (T ("abx"), p) == 2);			\
  READS (T ("abcde"), str##cspn (p, T ("xyz")) == 5);			\
  READS (T ("abcde"), str##cspn (p, T ("x")) == 5);			\
  READS (T ("abc"), str##cspn (T ("xya"), p) == 2);			\
  READS_RAW (T ("abcde"), str##pbrk (p, T ("ex")) == p + 4);		\
  READS (T ("abcde"), !str##str (p, T ("ax")));				\
  READS_RAW (T ("abcde"), str##str (p, T ("de")) == p + 3);		\
  READS (T ("abc"), !str##str (T ("xyxyxy"), p))

#define NARROW(literal) literal
#define WIDE(literal) L##literal

static void
try_strings (void)
{
  char *rest;
  STRING_TRIALS (char, str, stp, NARROW, other);
  READS_RAW ("abcde", keep (strndup (p, 5)));
  READS ("abcde", !index (p, 'x'));
  READS ("abcde", rindex (p, 'a') == p);
  READS ("abcde", !strcasestr (p, "AX"));
  READS_RAW ("abcde", strcasestr (p, "DE") == p + 3);
  READS ("a1.10", strverscmp (p, "a1.10") == 0);
  READS ("ab,cd", strtok (p, ",") == p && strtok (NULL, ",") == p + 3);
  READS (",;ab", strtok_r (p, ",;", &rest) == p + 2);
  READS ("abc", (rest = p, strsep (&rest, ",;") == p && !rest));
  WRITES (char *, 1, !strtok_r (other, ",", p));
#if __GLIBC_PREREQ (2, 38)
  FILLS (char, 4, strlcpy (p, keep ("abcde"), 4) == 5);
  FILLS (char, 4, (*p = 'x', strlcat (p, keep ("abcde"), 4) == 6));
  FILLS (wchar_t, 4, wcslcpy (p, keep (L"abcde"), 4) == 5);
  FILLS (wchar_t, 4, (*p = 'x', wcslcat (p, keep (L"abcde"), 4) == 6));
#endif
}

static void
try_wide_strings (void)
{
  wchar_t *rest;
  STRING_TRIALS (wchar_t, wcs, wcp, WIDE, wide_other);
  READS (L",ab", wcstok (p, L",", &rest) == p + 1);
  READS (L"abc", wcswidth (p, 9) == 3);
}

static void
try_multibyte (void)
{
  const char *bytes = "a\xc3\xa9z";
  const wchar_t *wide = L"a\xe9z";
  mbstate_t state = { 0 };
  FILLS (wchar_t, 4, mbstowcs (p, bytes, 4) == 3);
  FILLS (wchar_t, 2, mbsrtowcs (p, &bytes, 2, &state) == 2);
  FILLS (wchar_t, 4, mbsnrtowcs (p, &bytes, 9, 4, NULL) == 3 && !bytes);
  FILLS (char, 5, wcstombs (p, wide, 5) == 4);
  FILLS (char, 3, wcsrtombs (p, &wide, 3, &state) == 3);
  FILLS (char, 5, wcsnrtombs (p, &wide, 9, 5, NULL) == 4 && !wide);
  READS ("abc", mbstowcs (wide_other, p, 9) == 3);
  READS_RAW ("a\xc3\xa9", mbstowcs (wide_other, p, 2) == 2);
  READS ("abc", mbstowcs (NULL, p, 0) == 3);
  READS_RAW ("abc", (bytes = p, mbsnrtowcs (wide_other, &bytes, 3, 9, 0) == 3));
  READS (L"abc", wcstombs (other, p, 9) == 3);
  READS (L"abc", (wide = p, wcsrtombs (NULL, &wide, 0, NULL) == 3));
  READS_RAW ("a", mbtowc (wide_other, p, 9) == 1);
  READS_RAW ("a", mblen (p, 9) == 1);
  READS_RAW ("a", mbrlen (p, 9, &state) == 1);
  READS_RAW ("\xc3\xa9", mbrtowc (NULL, p, 2, &state) == 2);
  WRITES (wchar_t, 1, mbtowc (p, "a", 1) == 1);
  WRITES (wchar_t, 1, mbrtowc (p, "a", 1, &state) == 1);
  WRITES (char16_t, 1, mbrtoc16 (p, "a", 1, &state) == 1);
  WRITES (char32_t, 1, mbrtoc32 (p, "a", 1, &state) == 1);
  WRITES (mbstate_t, 1, mbrtowc (NULL, "a", 1, p) == 1);
  FILLS (char, 3, wcrtomb (p, 0x20ac, &state) == 3);
  UPDATES (mbstate_t, 1, wcrtomb ((char[9]) { 0 }, 0x20ac, p) == 3);
  WRITES (char, 3, c16rtomb (p, 0x20ac, &state) == 3);
  WRITES (char, 3, c32rtomb (p, 0x20ac, &state) == 3);
  FILLS (char, 6, wctomb (p, 0x7fffffff) == 6);

  iconv_t converter = iconv_open ("UTF-8", "ASCII");
  char *in = keep ("abcde"), *out = other;
  size_t in_left = 5, out_left = 50;
  READS ("ASCII", iconv_open ("UTF-8", p) != (iconv_t) -1);
  READS_RAW ("abcde", (in = p, !iconv (converter, &in, &in_left, &out,
				       &out_left)));
  WRITES (char, 5, (out = p, !iconv (converter, &in, &in_left, &out,
				     &out_left)));
}

/* A comparison that touches neither element.  */

static int
always_greater (const void *a, const void *b)
{
  (void) a, (void) b;
  return 1;
}

static int
greater_by_reading (const void *key, const void *element)
{
  (void) key;
  return 1 + ((const char *) element)[3];
}

static int
always_greater_with (const void *a, const void *b, void *data)
{
  (void) data;
  return always_greater (a, b);
}

/* The trials of the readers whose names begin with PREFIX, of the strings
   of TYPE that T marks.  */
#define NUMBER_TRIALS(type, prefix, T)					\
  READS (T ("123"), prefix##l (p, NULL, 10) == 123);			\
  READS_RAW (T ("123x"), prefix##ul (p, NULL, 10) == 123);		\
  READS (T ("  -"), prefix##ll (p, NULL, 10) == 0);			\
  READS (T ("0x1f"), prefix##ull (p, NULL, 0) == 31);			\
  READS (T ("123"), prefix##imax (p, NULL, 10) == 123);			\
  READS (T ("123"), prefix##umax (p, NULL, 10) == 123);			\
  READS (T ("123"), prefix##l_l (p, NULL, 10, c_locale) == 123);	\
  READS (T ("123"), prefix##ull_l (p, NULL, 10, c_locale) == 123);	\
  READS (T ("1.5"), prefix##f (p, NULL) == 1.5);			\
  READS (T ("15e"), prefix##d (p, NULL) == 15);				\
  READS (T ("1e1"), prefix##ld (p, NULL) == 10);			\
  READS (T ("1.5"), prefix##f_l (p, NULL, c_locale) == 1.5);		\
  READS (T ("1.5"), prefix##d_l (p, NULL, c_locale) == 1.5);		\
  READS (T ("1.5"), prefix##ld_l (p, NULL, c_locale) == 1.5);		\
  WRITES (type *, 1, prefix##l (T ("12"), p, 10) == 12)

static void
try_numbers (void)
{
  NUMBER_TRIALS (char, strto, NARROW);
  NUMBER_TRIALS (wchar_t, wcsto, WIDE);
  READS ("123", atoi (p) == 123);
  READS ("123", atol (p) == 123);
  READS ("123", atoll (p) == 123);
  READS ("1.5", atof (p) == 1.5);

#if __GLIBC_PREREQ (2, 27)
  READS ("1.5", strtof64 (p, NULL) == 1.5);
  READS ("1.5", strtof128 (p, NULL) == 1.5);
  READS (L"1.5", wcstof128_l (p, NULL, c_locale) == 1.5);
  WRITES (char, 4, strfromf (p, 99, "%g", 1.5) == 3);
  WRITES (char, 4, strfromd (p, 99, "%g", 1.5) == 3);
  WRITES (char, 3, strfroml (p, 3, "%g", 1.5) == 3);
#endif

  volatile float number = 2.5;
  WRITES (int, 1, frexpf (number, p) == 0.625);
  WRITES (int, 1, frexp (number, p) == 0.625);
  WRITES (int, 1, frexpl (number, p) == 0.625);
  WRITES (float, 1, modff (number, p) == 0.5);
  WRITES (double, 1, modf (number, p) == 0.5);
  WRITES (long double, 1, modfl (number, p) == 0.5);

  static struct drand48_data state;
  static struct random_data random_state;
  WRITES (unsigned, 1, rand_r (p) >= 0);
  WRITES (double, 1, drand48_r (&state, p) == 0);
  WRITES (long, 1, lrand48_r (&state, p) == 0);
  WRITES (int32_t, 1, (initstate_r (1, other, 64, &random_state),
		       random_r (&random_state, p) == 0));

  /* glibc's headers inline bsearch.  */
  __typeof__ (&bsearch) search = keep (bsearch);
  size_t count = 5;
  WRITES (int, 5, (qsort (p, 5, sizeof *p, always_greater), true));
  WRITES (int, 5, (qsort_r (p, 5, sizeof *p, always_greater_with, 0), true));
  /* The first byte of an element must be there, whatever is read of it.  */
  TRIAL (READ, int, 17, "", !search (other, p, 5, 4, always_greater));
  TRIAL (READ, int, 17, "", !lfind (other, p, &count, 4, always_greater));
  TRIAL (READ, int, 20, "", !search (other, p, 5, 4, greater_by_reading));
  TRIAL (READ, int, 20, "", !lfind (other, p, &count, 4, greater_by_reading));
  WRITES (int, 6, lsearch (other, p, &count, 4, always_greater) == p + 5);
}
