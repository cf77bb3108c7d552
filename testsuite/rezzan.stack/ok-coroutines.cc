/* Coroutines keep arrays across suspension, hand over by symmetric transfer
   and are destroyed while suspended.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-options "-std=c++20" } */

#include <stdlib.h>
#include <coroutine>
#include "test.h"

struct Task
{
  struct promise_type
  {
    int value = 0;

    Task get_return_object ()
    {
      return { std::coroutine_handle<promise_type>::from_promise (*this) };
    }

    std::suspend_always initial_suspend () { return {}; }

    std::suspend_always final_suspend () noexcept { return {}; }

    std::suspend_always yield_value (int v)
    {
      value = v;
      return {};
    }

    void return_void () {}

    void unhandled_exception () { abort (); }
  };

  std::coroutine_handle<promise_type> handle;
};

struct Pass : std::suspend_always
{
  std::coroutine_handle<> next;

  std::coroutine_handle<> await_suspend (std::coroutine_handle<>)
  {
    return next;
  }
};

static Task
count ()
{
  char kept[13] = {};
  for (int i = 1;; i++)
    {
      short brief[3] = { 0, 0, (short) i };
      ((char *) hide (kept))[12] += ((short *) hide (brief))[2];
      co_yield kept[12];
    }
}

static Task
relay (Task to)
{
  for (;;)
    co_await Pass{ {}, to.handle };
}

int
main ()
{
  Task counter = count (), front = relay (counter);
  for (int i = 0; i < 10; i++)
    front.handle.resume ();
  assert (counter.handle.promise ().value == 55);
  front.handle.destroy ();
  counter.handle.destroy ();
}
