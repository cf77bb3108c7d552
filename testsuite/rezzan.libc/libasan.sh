#!/bin/sh
# What GCC's libasan intercepts and the runtime does not, and why.  The list
# must have all of those functions and no others.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"
require nm getconf

export LC_ALL=C
libasan=$(${PLAIN_CC:?} -print-file-name=libasan.so)
gcc=$($PLAIN_CC -dumpversion | cut -d. -f1)
glibc=$(getconf GNU_LIBC_VERSION | cut -d. -f2)
if [ ! -f "$libasan" ]; then
  echo "libasan is not installed"
  exit 77
fi

# because REASON NAME...: add to the list.
because ()
{
  shift
  printf '%s\n' "$@" >> reasons
}

# tried REASON NAME...: the same for functions whose calls are checked all
# the same, as a trial must show.
tried ()
{
  because "$@"
  shift
  printf '%s\n' "$@" >> claimed
}

tried "libraries have variables by these names, so the plugin checks them" \
  backtrace backtrace_symbols ftime glob glob64

tried "a wrapper would hide the need for libm, so the plugin checks them" \
  lgamma_r lgammaf_r lgammal_r remquo remquof remquol sincos sincosf sincosl

tried "likewise for libtirpc" \
  xdr_bool xdr_bytes xdr_char xdr_double xdr_enum xdr_float xdr_hyper xdr_int \
  xdr_int16_t xdr_int32_t xdr_int64_t xdr_int8_t xdr_long xdr_longlong_t \
  xdr_quad_t xdr_short xdr_string xdr_u_char xdr_u_hyper xdr_u_int xdr_u_long \
  xdr_u_longlong_t xdr_u_quad_t xdr_u_short xdr_uint16_t xdr_uint32_t \
  xdr_uint64_t xdr_uint8_t xdrmem_create xdrrec_create xdrstdio_create

because "ASan checks only the result, which is in libc's own memory" \
  fgetgrent fgetpwent get_current_dir_name getgrent getgrgid gethostent \
  getmntent getnetbyaddr getnetent getprotobynumber getprotoent getpwent \
  getpwuid getusershell lgamma lgammaf lgammal tsearch

because "ASan checks no memory in these, which are for other sanitizers" \
  __overflow __uflow __underflow __woverflow __wuflow __wunderflow \
  _obstack_begin _obstack_begin_1 _obstack_newchunk endgrent endpwent \
  eventfd_write fclose fflush fmemopen fopencookie getutent getutid getutline \
  getutxent getutxid getutxline pclose ptsname sem_destroy sem_init sem_post \
  sem_trywait sem_wait setgrent setlinebuf setpwent strerror ttyname \
  xdr_destroy

because "ASan checks no memory in these unless an option asks it to" \
  dlopen ioctl

because "ASan checks no memory in these, but keeps its own records" \
  _Unwind_RaiseException __cxa_atexit __cxa_throw __tls_get_addr _exit prctl \
  vfork

because "ASan makes these do nothing" \
  malloc_stats mcheck mcheck_pedantic mlock mprobe munlock munlockall

because "glibc keeps these only for old binaries" \
  cfree pthread_mutexattr_getrobust_np

because "glibc has no such functions" \
  __isoc99_fprintf __isoc99_printf __isoc99_snprintf __isoc99_sprintf \
  __isoc99_vfprintf __isoc99_vprintf __isoc99_vsnprintf __isoc99_vsprintf

if [ "$gcc" -le 13 ]; then
  tried "a wrapper would hide the need for libcrypt" crypt crypt_r
  because "ASan checks no memory in these, which are for other sanitizers" \
    __pthread_mutex_lock __pthread_mutex_unlock pthread_mutex_lock \
    pthread_mutex_unlock
fi

if [ "$gcc" -eq 13 ]; then
  because "ASan checks no memory in this, but keeps its own records" getcontext
fi

if [ "$gcc" -ge 13 ]; then
  tried "a wrapper would hide the need for libresolv" __b64_ntop __b64_pton
fi

# A libasan that was built for an older glibc has these names.
if nm -D "$libasan" | grep -q '__interceptor___dn_comp$'; then
  because "glibc keeps these only for old binaries" __dn_comp __dn_expand
fi

if [ "$gcc" -ge 14 ]; then
  because "ASan checks no memory in these, but keeps its own records" \
    pthread_detach pthread_exit
fi

if [ "$gcc" -ge 14 ] && [ "$glibc" -lt 38 ]; then
  because "this glibc has no such functions" \
    __isoc23_fscanf __isoc23_scanf __isoc23_sscanf __isoc23_strtoimax \
    __isoc23_strtol __isoc23_strtoll __isoc23_strtoumax __isoc23_vfscanf \
    __isoc23_vscanf __isoc23_vsscanf
fi

nm -D --defined-only "$libasan" | sed -n 's/.* __interceptor_//p' \
  | grep -v '^trampoline_' | sort -u > theirs
nm -D --defined-only "${top_builddir:?}/libzzan/.libs/libzzan.so" \
  | sed 's/.* //' | sort -u > ours
comm -23 theirs ours > unwrapped
sort reasons > listed

# Print the claimed functions that no trial names.
untried ()
{
  sed 's/^__//' claimed | while read -r name; do
    grep -q -e "\\<$name (" -e "FILTERS (${name#xdr_}," \
      "${srcdir:?}/table-announced.h" "$srcdir/other-libraries.aux.c" \
      || echo "$name"
  done
}

check "libasan's interceptors are found" grep -qx memcpy theirs
check_no_output "each that we lack has a reason" . comm -23 unwrapped listed
check_no_output "no reason is stale or repeated" . comm -13 unwrapped listed
check_no_output "those checked otherwise have trials" . untried
