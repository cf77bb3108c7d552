/* Descriptors, the working directory and the umask.

   What a run has opened is closed after it.  Before a run first closes or
   changes a descriptor that it inherited, we take a hidden copy to restore it
   from.  Its offset and status flags are shared with the server, and so are not
   restored after a fork child either.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <sys/ioctl.h>
#include <sys/statfs.h>

#include "base/proc.h"
#include "rewind/child.h"
#include "rewind/store.h"

/* The descriptors that we can keep track of.  */
#define MOST_FILES 1024

/* The hidden ones are among these, just above AFL++'s two.  We give up before
   the program would notice that the kernel passes over them: as soon as it has
   one of the MARGIN before.  */
#define FIRST_HIDDEN 200
#define MOST_HIDDEN 32
#define MARGIN 2

#define SET_BITS 64

typedef uint64_t file_set[MOST_FILES / SET_BITS];

static struct files
{
  file_set hidden;
  file_set opened;		/* By this run, and still open.  */
  file_set changed;		/* Inherited, and not as it was.  */
  file_set close_on_exec;	/* Of those with a copy.  */
  int16_t copies[MOST_FILES];	/* Or 0.  */
  int directory;		/* The first working directory, or 0.  */
  bool moved, masked;
  mode_t umask;			/* The first, if MASKED.  */
} *files;

static bool
member_p (const file_set set, unsigned file)
{
  return file < MOST_FILES && set[file / SET_BITS] >> file % SET_BITS & 1;
}

/* Make FILE a member of SET, or not, as MEMBER says.  */

static void
set_member (file_set set, unsigned file, bool member)
{
  set[file / SET_BITS] &= ~((uint64_t) 1 << file % SET_BITS);
  set[file / SET_BITS] |= (uint64_t) member << file % SET_BITS;
}

/* Remove the lowest member of SET and return it, or return -1.  */

static int
take_member (file_set set)
{
  for (size_t i = 0; i < MOST_FILES / SET_BITS; i++)
    if (set[i])
      {
	int file = i * SET_BITS + __builtin_ctzl (set[i]);
	set[i] &= set[i] - 1;
	return file;
      }
  return -1;
}

void
zzan_watch_files (void)
{
  files = zzan_keep (sizeof *files);
}

int
zzan_hidden_copy (int file)
{
  long copy = zzan_syscall (SYS_fcntl, file, F_DUPFD_CLOEXEC, FIRST_HIDDEN);
  if (copy >= FIRST_HIDDEN + MOST_HIDDEN)
    {
      zzan_syscall (SYS_close, copy);
      return -EMFILE;
    }
  if (copy >= 0)
    set_member (files->hidden, copy, true);
  return copy;
}

int
zzan_hide (int file)
{
  int copy = zzan_hidden_copy (file);
  zzan_syscall (SYS_close, file);
  return copy;
}

int
zzan_open_hidden (const char *path, int flags)
{
  return zzan_hide (zzan_syscall (SYS_openat, AT_FDCWD, path, flags));
}

bool
zzan_hidden_p (int file)
{
  return member_p (files->hidden, file);
}

void
zzan_close_hidden (void)
{
  for (int file; (file = take_member (files->hidden)) >= 0;)
    zzan_syscall (SYS_close, file);
}

/* Return true if the program can have FILE while we go on.  */

static bool
allowed_p (unsigned file)
{
  return (file < FIRST_HIDDEN - MARGIN
	  || (file >= FIRST_HIDDEN + MOST_HIDDEN && file < MOST_FILES));
}

long
zzan_note_descriptor (long result)
{
  if (result >= 0 && allowed_p (result))
    set_member (files->opened, result, true);
  else if (result >= 0)
    zzan_give_up (ZZAN_MANY_DESCRIPTORS, NULL);
  return result;
}

/* FILE is about to be closed, replaced or changed.  Return true if that can be
   undone.  */

static bool
preserve (unsigned file)
{
  if (member_p (files->opened, file))
    return true;
  if (file >= MOST_FILES || !files->copies[file])
    {
      long flags = zzan_syscall (SYS_fcntl, file, F_GETFD);
      if (flags < 0)
	return true;
      int copy = file < MOST_FILES ? zzan_hidden_copy (file) : -1;
      if (copy < 0)
	return false;
      files->copies[file] = copy;
      set_member (files->close_on_exec, file, flags & FD_CLOEXEC);
    }
  set_member (files->changed, file, true);
  return true;
}

/* Make CALL, which closes or changes the descriptor that it takes first.  */

static long
change (const struct zzan_syscall *call)
{
  unsigned file = call->arguments[0];
  if (!preserve (file))
    return ZZAN_DECLINED;
  if (call->number == SYS_close && file < MOST_FILES)
    set_member (files->opened, file, false);
  return zzan_make_call (call);
}

/* Make CALL, which is to `dup2' or `dup3'.  */

static long
replace (const struct zzan_syscall *call)
{
  unsigned file = call->arguments[1];
  if (!allowed_p (file) || !preserve (file))
    return ZZAN_DECLINED;
  return zzan_note_descriptor (zzan_make_call (call));
}

/* Make CALL, which stores two new descriptors in the array at PAIR.  */

static long
open_pair (const struct zzan_syscall *call, long pair)
{
  long result = zzan_make_call (call);
  for (int i = 0; result == 0 && i < 2; i++)
    zzan_note_descriptor (((const int *) pair)[i]);
  return result;
}

/* Make CALL, which is to `fcntl'.  */

static long
control_descriptor (const struct zzan_syscall *call)
{
  switch ((int) call->arguments[1])
    {
    case F_DUPFD:
    case F_DUPFD_CLOEXEC:
      return (allowed_p (call->arguments[2])
	      ? zzan_note_descriptor (zzan_make_call (call)) : ZZAN_DECLINED);
    case F_SETFD:
      return change (call);

      /* To close a descriptor drops the process's locks on its file.  For an
	 inherited one, so would giving up, which closes the copy.  */
    case F_SETLK:
    case F_SETLKW:
      return (member_p (files->opened, call->arguments[0])
	      ? zzan_make_call (call) : ZZAN_DECLINED);

    case F_GETFD:
    case F_GETFL:
    case F_SETFL:
    case F_GETLEASE:
    case F_GETLK:
    case F_GETOWN:
    case F_GETOWN_EX:
    case F_GETPIPE_SZ:
    case F_GETSIG:
    case F_GET_SEALS:
    case F_OFD_GETLK:
    case F_OFD_SETLK:
    case F_OFD_SETLKW:
      return zzan_make_call (call);
    default:
      return ZZAN_DECLINED;
    }
}

/* Return true if `ioctl' with REQUEST leaves nothing behind in the process.  */

static bool
harmless_request_p (unsigned request)
{
  switch (request)
    {
    case BLKGETSIZE:
    case BLKGETSIZE64:
    case BLKSSZGET:
    case FIGETBSZ:
    case FIONBIO:
    case FIONREAD:
    case FS_IOC_GETFLAGS:
    case SIOCGIFADDR:
    case SIOCGIFCONF:
    case SIOCGIFFLAGS:
    case SIOCGIFHWADDR:
    case SIOCGIFINDEX:
    case SIOCGIFMTU:
    case SIOCGIFNAME:
    case TCGETS:
    case TIOCGPGRP:
    case TIOCGSID:
    case TIOCGWINSZ:
    case TIOCOUTQ:
      return true;

      /* Newer versions of `isatty' ask with TCGETS2, whose structure has no
	 header that agrees with glibc's.  */
    default:
      return (_IOC_TYPE (request) == _IOC_TYPE (TCGETS)
	      && _IOC_DIR (request) == _IOC_READ);
    }
}

/* Make CALL, which is to `ioctl'.  */

static long
control_device (const struct zzan_syscall *call)
{
  unsigned request = call->arguments[1];
  if (request == FIOCLEX || request == FIONCLEX)
    return change (call);
  return harmless_request_p (request) ? zzan_make_call (call) : ZZAN_DECLINED;
}

/* Return true if FILE is in /proc.  */

static bool
in_proc_p (int file)
{
  struct statfs system;
  return (zzan_syscall (SYS_fstatfs, file, &system) == 0
	  && system.f_type == PROC_SUPER_MAGIC);
}

/* Make CALL, which opens a file by its name and has the FLAGS of `open'.  To
   write in /proc may change the process itself.  */

static long
open_file (const struct zzan_syscall *call, int flags)
{
  long file = zzan_make_call (call);
  if (file >= 0 && (flags & O_ACCMODE) != O_RDONLY && in_proc_p (file))
    zzan_give_up (ZZAN_PROC_FILE, NULL);
  return zzan_note_descriptor (file);
}

/* Return true if ENTRY, of DIRECTORY, stands for a hidden descriptor.  */

static bool
hidden_entry_p (const struct dirent64 *entry, int directory)
{
  const char *name = entry->d_name;
  return (entry->d_type != DT_DIR
	  && zzan_hidden_p (zzan_take_number (&name, 10))
	  && in_proc_p (directory));
}

/* Make CALL, which is to `getdents64', and leave our descriptors out of
   /proc/self/fd.  */

static long
list_directory (const struct zzan_syscall *call)
{
  char *entries = (char *) call->arguments[1];
  long got, kept = 0;
  while (!kept && (got = zzan_make_call (call)) > 0)
    for (long at = 0, size; at < got; at += size)
      {
	const struct dirent64 *entry = (const void *) (entries + at);
	size = entry->d_reclen;
	if (hidden_entry_p (entry, call->arguments[0]))
	  continue;
	if (kept < at)
	  zzan_copy_upwards (entries + kept, entry, size);
	kept += size;
      }
  return kept ? : got;
}

/* Make CALL, which changes the working directory.  */

static long
move (const struct zzan_syscall *call)
{
  if (!files->directory)
    files->directory = zzan_open_hidden (".", O_PATH);
  files->moved = true;
  return files->directory < 0 ? ZZAN_DECLINED : zzan_make_call (call);
}

/* Make CALL, which is to `umask'.  */

static long
mask (const struct zzan_syscall *call)
{
  long old = zzan_make_call (call);
  if (!files->masked)
    files->umask = old;
  files->masked = true;
  return old;
}

/* As zzan_file_call, for a CALL that takes a descriptor first.  */

static long
descriptor_call (const struct zzan_syscall *call)
{
  if (zzan_hidden_p (call->arguments[0]))
    return -EBADF;
  switch (call->number)
    {
    case SYS_close:
      return change (call);
    case SYS_dup:
      return zzan_note_descriptor (zzan_make_call (call));
    case SYS_fchdir:
      return move (call);
    case SYS_fcntl:
      return control_descriptor (call);
    case SYS_getdents64:
      return list_directory (call);
    case SYS_ioctl:
      return control_device (call);
    default:
      return replace (call);
    }
}

long
zzan_file_call (const struct zzan_syscall *call)
{
  switch (call->number)
    {
    case SYS_chdir:
      return move (call);
    case SYS_umask:
      return mask (call);
#ifdef SYS_open
    case SYS_open:
      return open_file (call, call->arguments[1]);
#endif
    case SYS_openat:
      return open_file (call, call->arguments[2]);
#ifdef SYS_pipe
    case SYS_pipe:
#endif
    case SYS_pipe2:
      return open_pair (call, call->arguments[0]);
    case SYS_socketpair:
      return open_pair (call, call->arguments[3]);
    default:
      return descriptor_call (call);
    }
}

bool
zzan_restore_files (void)
{
  for (int file; (file = take_member (files->opened)) >= 0;)
    zzan_syscall (SYS_close, file);
  for (int file; (file = take_member (files->changed)) >= 0;)
    if (zzan_syscall (SYS_dup3, files->copies[file], file,
		      member_p (files->close_on_exec, file) ? O_CLOEXEC : 0)
	!= file)
      return false;
  if (files->masked)
    zzan_syscall (SYS_umask, files->umask);
  bool back = !files->moved || zzan_syscall (SYS_fchdir, files->directory) == 0;
  files->moved = files->masked = false;
  return back;
}
