#!/bin/sh
# Ignore lists, as users really write and save them.
# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

# build TEXT: build the sample with an ignore list of TEXT, in printf's %b.
build ()
{
  rm -f t
  printf %b "$1" > 'my list'
  rezzan-gcc -w -O2 "$srcdir/sample.aux.c" -o t \
    '-fplugin-arg-rezzan-ignorelist=my list'
}

# ignores NAME TEXT: with that list, the overflow in `poke' is not checked.
ignores ()
{
  build "$2"
  check "$1" ./t stack 13
}

ignores "a function" 'fun:poke\n'
check_fails "other code stays checked" 'ERROR.*heap-buffer' ./t memset 13
ignores "a source file" 'src:*/sample.aux.?'
ignores "the main file" 'mainfile:*.c'
ignores "as saved on Windows" '\0357\0273\0277# Ours.\r\n\r\n  FUN : po*  \r\n'
ignores "in our section" '[cfi]\ntype:x\n[memory | address]\nfun:poke\n'

build '[thread]\nfun:poke\n[address]\nsrc:*=init\nglobal:table\n'
check_fails "other purposes do not count" 'ERROR.*stack-buffer' ./t stack 13
check "a global" ./t globals 13
check "an empty list" build ''

check_fails "an unknown prefix" 'my list:3: .*expected' build '#\r\n\r\nfunc:f'
check_fails "a bad expression" 'my list:1: .*regular expression' build 'fun:(a|b'
check_fails "a vast one" 'my list:1: .*4096' build 'fun:((a.{999}){999}){999}'
check_fails "vast braces" 'my list:1: .*1024' \
  build "fun:$(printf '{a,b}%.0s' $(seq 40))"
check_fails "no pattern" 'my list:1: .*no pattern' build 'fun:'
check_fails "a trailing comment" 'my list:1: .*comment' build 'fun:f # slow'
check_fails "an open section" 'my list:1: .*section' build '[address'
check_fails "UTF-16" 'my list:1: .*UTF-8' build '\0377\0376f\0000u\0000n\0000'
for path in missing . /dev/zero; do
  check_fails "the list $path" 'ignore list.*(No such|directory|16 MiB)' \
    rezzan-gcc -c -xc /dev/null -fplugin-arg-rezzan-ignorelist=$path
done

cat > names.cc <<\END
namespace ns { int one (int *p) { return *p; } int two (int *p) { return *p; } }
END
printf 'fun:ns::one\nfun:_ZN2ns3two*\n' > list
check_no_output "C++ names, plain or mangled" suspect \
  rezzan-g++ -S -o - names.cc -fplugin-arg-rezzan-ignorelist=list
check_output "which are otherwise checked" suspect rezzan-g++ -S -o - names.cc

# checked SOURCE: with ./list, print the functions of SOURCE that have checks,
# and its variables that have redzones.
checked ()
{
  case $1 in
    *.cc) set -- rezzan-g++ "$1" ;;
    *) set -- rezzan-gcc "$1" ;;
  esac
  "$@" -S -o out.s -fsanitize-ignorelist=list || return
  awk '/^\t\.(section|text|data|bss)/ { guarded = /rezzan\.compact/ }
       /^[_a-z][_a-zA-Z0-9]*:/ { name = substr ($1, 1, length ($1) - 1)
				if (guarded) print name }
       /suspect/ && name { print name; name = "" }' out.s | sort | xargs
}

mkdir lib
printf 'int %s (int *p) { return *p; }\n' hash hash_a parse > lib/x.c
cp lib/x.c lib/xy.c
echo 'struct S { int i; } s, ss[2], *p; typedef struct { int i; } T; T t;' > types.c
cat > types.cc <<\END
namespace ns { struct C { int i; }; template <class T> struct B { T t; }; }
typedef ns::C alias;
alias c; ns::B<int> b; ns::B<long> l;
END
cp lib/x.c lib/x.cc
echo 'struct S {}; int operator| (S, int *p) { return *p; }
extern "C" int f (int *p) { return *p; }' > operator.cc

# Each line has a source, a list, and what stays checked.
while IFS=';' read -r source list wanted; do
  printf '%b\n' "$list" > list
  check_output "$source with $list" "^$wanted\$" checked "$source"
done <<\EOF
lib/x.c;fun:hash.*;parse
lib/x.c;fun:(other|hash_.+);hash parse
lib/x.c;fun:^hash_[a-c]$;hash parse
lib/x.c;fun:{hash,par*};hash_a
lib/x.c;fun:hash_?;hash parse
lib/x.c;fun:*\nfun:hash*=sanitize\nfun:hash_a;hash
lib/x.c;[{memory,address}]\nfun:hash*;parse
lib/x.c;[(cfi|addr.*)]\nfun:hash*;parse
lib/x.c;src:.*/x\\.c;
lib/x.c;src:lib/.*;
lib/x.c;src:*/(x|z).c;
lib/x.c;src:lib/x.*;
lib/xy.c;src:lib/x.*;hash hash_a parse
lib/xy.c;src:lib/[xz].*;hash hash_a parse
lib/xy.c;src:lib/{x,z}.*;hash hash_a parse
lib/x.c;src:lib/{x,z}.*\nfun:{a,b}.*;
lib/x.c;src:lib/x\\..*;
lib/xy.c;#!special-case-list-v1\nsrc:lib/x.*;
lib/x.c;src:*/.*;hash hash_a parse
lib/x.cc;src:*.c;_Z.* _Z.* _Z.*
operator.cc;fun:*operator|*;f
types.c;type:S;p t
types.c;type:struct S\ntype:T;p
types.c;type:*=init;p s ss t
types.cc;type:ns::C\ntype:ns::B<int>;l
types.cc;type:ns::B<.*>;c
EOF
