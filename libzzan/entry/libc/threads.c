/* Wrap the functions that ask about threads and their attributes, and those
   of semaphores.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <pthread.h>
#include <semaphore.h>

#include "entry/libc/rare.h"

/* Define pthread_KIND_getNAME, which stores a TYPE.  */
#define GETTER(kind, name, type)					\
  FORWARD (pthread_##kind##_get##name, IN (pthread_##kind##_t), OUT (type))

GETTER (attr, detachstate, int)
GETTER (attr, guardsize, size_t)
GETTER (attr, inheritsched, int)
GETTER (attr, schedparam, struct sched_param)
GETTER (attr, schedpolicy, int)
GETTER (attr, scope, int)
GETTER (attr, stacksize, size_t)
GETTER (barrierattr, pshared, int)
GETTER (condattr, clock, clockid_t)
GETTER (condattr, pshared, int)
GETTER (mutexattr, prioceiling, int)
GETTER (mutexattr, protocol, int)
GETTER (mutexattr, pshared, int)
GETTER (mutexattr, robust, int)
GETTER (mutexattr, type, int)
GETTER (rwlockattr, kind_np, int)
GETTER (rwlockattr, pshared, int)
FORWARD (pthread_attr_getstack, IN (pthread_attr_t), OUT (void *), OUT (size_t))

/* Two parameters: a size, and a set of processors.  libc fills with zeros
   what the kernel leaves of it.  */
#define OUT_PROCESSORS							\
  ({									\
    size_t size = va_arg (*arguments, size_t);				\
    zzan_take_object (arguments, size, ZZAN_WRITE);			\
  })

FORWARD (pthread_attr_getaffinity_np, IN (pthread_attr_t), OUT_PROCESSORS)
FORWARD (pthread_getaffinity_np, ANY, OUT_PROCESSORS)
FORWARD (sched_getaffinity, ANY, OUT_PROCESSORS)

FORWARD (pthread_getcpuclockid, ANY, OUT (clockid_t))
FORWARD (pthread_join, ANY, OUT (void *))
FORWARD (pthread_tryjoin_np, ANY, OUT (void *))
FORWARD (pthread_timedjoin_np, ANY, OUT (void *), IN (struct timespec))
FORWARD (pthread_setcancelstate, ANY, OUT (int))
FORWARD (pthread_setcanceltype, ANY, OUT (int))

FORWARD (sem_open, STRING)
FORWARD (sem_unlink, STRING)
FORWARD (sem_getvalue, IN (sem_t), OUT (int))
FORWARD (sem_timedwait, OUT (sem_t), IN (struct timespec))
