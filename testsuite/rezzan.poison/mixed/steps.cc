/* The steps of mixed.sh, in a function called SIDE.  With FEW, most are left
   out, so that the linker takes some templates from each side.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "elements.h"

template<typename T>
bool
SIDE (std::vector<T> &v, const step &s)
{
  T value = s.value;
  switch (s.what)
    {
    case EMPLACE: v.emplace_back (value); break;
    case POP: v.pop_back (); break;
    case RESERVE: v.reserve (v.size () + s.count); break;
    case COPY: std::vector<T> (v).swap (v); break;
#ifndef FEW
    case PUSH: v.push_back (value); break;
    case RESIZE: v.resize (v.size () + s.count); break;
    case INSERT: v.insert (v.begin () + s.place, s.count, value); break;
    case APPEND:
      {
	const std::vector<T> more (s.count, value);
	v.insert (v.end (), more.begin (), more.end ());
      }
      break;
    case ERASE: v.erase (v.begin () + s.place, v.end ()); break;
    case CLEAR: v.clear (); break;
    case ASSIGN: v.assign (s.count, value); break;
    case SHRINK: v.shrink_to_fit (); break;
#endif
    default: return false;
    }
  return true;
}

template bool SIDE (std::vector<unsigned char> &, const step &);
template bool SIDE (std::vector<sparse> &, const step &);
template bool SIDE (std::vector<blank> &, const step &);
