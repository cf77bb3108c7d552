// Unset members and temporaries, and the standard library.

#include <algorithm>
#include <bitset>
#include <coroutine>
#include <functional>
#include <iostream>
#include <optional>
#include <random>
#include <variant>
#include <vector>
#include "cases.h"

struct partial
{
  int set, skipped;
  partial () : set (1) {}
  bool operator== (const partial &other) const { return skipped == other.skipped; }
};

struct owner : partial
{
  ~owner () { hide (this); }
};

struct shape
{
  virtual int sides () { return 0; }
};

OPAQUE static void
test (const partial &p)
{
  before ();
  if (p.skipped == 3)
    sink++;
}

OPAQUE static owner unnamed () { return owner (*new (hide (alloca (8))) owner); }

OPAQUE static owner
named ()
{
  owner made; /* origin of named_result */
  made.set = 2;
  return made;
}

BAD (inlined_constructor)
{
  partial p; /* origin */
  before ();
  if (p.skipped == 3) /* use */
    sink++;
}

BAD (temporary) { test (partial ()); }
BAD (new) { test (*new partial); }
BAD (named_result) { test (named ()); }
BAD (unnamed_result) { test (unnamed ()); }

BAD (operator)
{
  partial a, b;
  before ();
  if (a == b) /* use */
    sink++;
}

BAD (lambda)
{
  int v;
  std::function<void ()> call = [&] { if (v == 1) sink++; };
  before ();
  call ();
}

BAD (virtual_call)
{
  shape *s = (shape *) unset ();
  before ();
  sink = s->sides (); /* use */
}

BAD (stream)
{
  int v = unset ();
  before ();
  std::cout << v; /* use */
}

BAD (find)
{
  int values[3];
  before ();
  sink = std::find (values, values + 3, 42) - values;
}

GOOD (optional)
{
  std::optional<int> a, b = a;
  std::optional<bool> c;
  std::optional<std::string> d;
  if (zero)
    a = 1, c = true, d = "d";
  assert (a == b && a != 3 && !(a > 3) && a.value_or (2) == 2 && c.value_or (true));
  std::swap (a, b);
  assert (!a && !d);
}

GOOD (variant)
{
  std::variant<char, long, std::string> v = char (one), w = v;
  assert (v == w && std::get<char> (w) == 1);
}

GOOD (bits)
{
  std::vector<bool> v;
  for (int i = 0; i < 70 * one; i++)
    v.push_back (i % 3);
  std::vector<bool> w = v;
  w.flip ();
  w.insert (w.begin (), true);
  assert (v != w && std::count (v.begin (), v.end (), false) == 24);
  std::bitset<70> b;
  assert (b.set (one).count () == 1);
}

GOOD (containers_copy)
{
  std::string s;
  std::vector<int> v;
  s.push_back (unset ());
  s.append (3, unset ());
  v.push_back (unset ());
  v.resize (9, unset ());
  assert (s.size () == 4 && v.size () == 9);
}

GOOD (constructed_over_zeros)
{
  void *room = calloc (1, sizeof (partial));
  assert ((new (room) partial)->skipped == 0);
  free (room);
}

GOOD (random_device)
{
  static int counts[256];
  counts[zero & unset ()]++;
  counts[std::random_device () () & 255]++;
  counts[sched_getcpu () & 255]++;
}

GOOD (exception)
{
  try
    {
      owner o;
      throw o;
    }
  catch (partial p)
    {
      assert (p.set == 1);
    }
}

constexpr int
triangle (int n)
{
  int sum;
  for (sum = 0; n > 0 && n < 99; n--)
    sum += n;
  return sum;
}

GOOD (constexpr)
{
  static_assert (triangle (3) == 6);
  auto [a, b] = std::pair (triangle (one), 'b');
  assert (a == 1 && b == 'b');
}

struct task
{
  struct promise_type
  {
    task get_return_object ()
    {
      return { std::coroutine_handle<promise_type>::from_promise (*this) };
    }
    std::suspend_never initial_suspend () { return {}; }
    std::suspend_never final_suspend () noexcept { return {}; }
    void return_void () {}
    void unhandled_exception () {}
  };
  std::coroutine_handle<> handle;
};

static task
pauses (bool sets)
{
  int v;
  if (sets)
    v = 1;
  co_await std::suspend_always ();
  if (!sets)
    before ();
  if (v == 1)
    sink++;
}

GOOD (coroutine) { pauses (true).handle.resume (); }
BAD (coroutine) { pauses (false).handle.resume (); }
