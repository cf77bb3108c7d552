/* Parse the input's lines with nlohmann/json, in threads that share the heap.

   Each thread passes the document that it parsed to the next, which prints
   and frees it.  So most blocks are freed by a thread that did not allocate
   them, as in a server.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <atomic>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include <nlohmann/json.hpp>

#include "harness.h"

uint64_t bench_digest;

namespace {

constexpr size_t thread_count = 4;

using documents = std::vector<nlohmann::json>;

/* The documents that wait for one thread.  */

class inbox
{
public:
  /* Add DOCUMENT.  */
  void
  post (nlohmann::json document)
  {
    std::lock_guard<std::mutex> guard (m_lock);
    m_waiting.push_back (std::move (document));
  }

  /* Print and free all that wait, and return the length of the text.  */
  size_t
  drain ()
  {
    documents taken;
    {
      std::lock_guard<std::mutex> guard (m_lock);
      taken.swap (m_waiting);
    }
    size_t length = 0;
    for (const nlohmann::json &document : taken)
      length += document.dump ().size ();
    return length;
  }

private:
  std::mutex m_lock;
  documents m_waiting;
};

/* Return the lines of TEXT that end in a newline.  */

std::vector<std::string_view>
split_lines (std::string_view text)
{
  std::vector<std::string_view> lines;
  for (size_t end; (end = text.find ('\n')) != text.npos;
       text.remove_prefix (end + 1))
    lines.push_back (text.substr (0, end));
  return lines;
}

} // anon namespace

/* Parse each line of the SIZE bytes at DATA as a document.  */

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const auto lines
    = split_lines ({ reinterpret_cast<const char *> (data), size });
  inbox inboxes[thread_count];
  std::atomic<size_t> length (0);

  auto work = [&] (size_t self)
    {
      for (size_t i = self; i < lines.size (); i += thread_count)
	{
	  inboxes[(self + 1) % thread_count]
	    .post (nlohmann::json::parse (lines[i], nullptr, false));
	  length += inboxes[self].drain ();
	}
    };
  std::vector<std::thread> threads;
  for (size_t self = 0; self < thread_count; self++)
    threads.emplace_back (work, self);
  for (std::thread &thread : threads)
    thread.join ();

  for (inbox &late : inboxes)
    length += late.drain ();
  bench_digest += length;
  return 0;
}
