#!/bin/sh
# Every linker gives a checked program, whatever it is told to hide or drop.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"
require ld.gold ld.lld ld.mold

echo '{ global: api_*; local: *; };' > anonymous.map
echo 'A { global: api_*; local: *; }; B { global: main; } A;' > named.map
echo -Wl,--version-script=anonymous.map > compiler.rsp
echo --version-script named.map > linker.rsp
echo '-O2 "@compiler.rsp"' > outer.rsp
echo "VERSION { $(cat anonymous.map) }" > implicit.ld
echo "$(cat implicit.ld) SECTIONS { .extra : { *(.extra) } } INSERT AFTER .text;" \
  > script
echo main > kept

rezzan-gcc -O2 -ffunction-sections -fdata-sections -c "$srcdir/storage.aux.c" \
  -o storage.o
rezzan-gcc -O2 -flto -c "$srcdir/storage.aux.c" -o lto.o
rezzan-gcc -c main.c poke.c "$srcdir/own.aux.c" "$srcdir/load.aux.c"
rezzan-g++ -c mismatch.cc
ar rc libown.a own.aux.o

# The dynamic linker keeps the block for this library's variable where no search finds it.
echo '__thread char kept[64]; void touch (void) { kept[0] = 1; }' > tls.c
"${PLAIN_CC:?}" -shared -fPIC tls.c -o libtls.so
cat > touch.c <<\END
#include <dlfcn.h>

int
main (int argc, char **argv)
{
  ((void (*) (void)) dlsym (dlopen (argv[argc - 1], RTLD_NOW), "touch")) ();
}
END

# link DRIVER ARGUMENT...: link with $linker, which must not warn.
link ()
{
  rm -f a.out && "$@" -fuse-ld="$linker" -Wl,--fatal-warnings
}

# guards_all ARGUMENT...: that link guards each kind of storage.
guards_all ()
{
  link rezzan-gcc "$@" && ./a.out || return
  for kind in heap:heap stack:stack global:global tls:global; do
    REZZAN_OPTIONS=symbolize=0 ./a.out "${kind%:*}" 2>&1 \
      | grep "ERROR: .* ${kind#*:}-buffer-overflow" || return
  done
}

# runs ARGUMENT DRIVER ARGUMENT...: link, and run the result with ARGUMENT.
runs ()
{
  runs_argument=$1
  shift
  link "$@" && ./a.out "$runs_argument"
}

hide=-Wl,--version-script=anonymous.map
for linker in bfd gold lld mold; do
  set -- -no-pie -Wl,--gc-sections "-rdynamic -Wl,--exclude-libs,ALL" \
    "-rdynamic $hide" "-no-pie -Xlinker --version-script -Xlinker named.map" \
    @outer.rsp -Wl,@linker.rsp "-Wl,--gc-sections,-z,now $hide"
  case $linker in
    bfd) set -- "$@" implicit.ld "-Wl,-T -Wl,script" -Wl,--script=script ;;
    lld) set -- "$@" implicit.ld "-T script" -Wl,--retain-symbols-file=kept ;;
  esac
  [ $linker = bfd ] || set -- "$@" -Wl,--gc-sections,--icf=all
  [ $linker = gold ] || set -- "$@" -Wl,--gc-sections,-z,start-stop-gc
  for options; do
    # shellcheck disable=SC2086 # The options are words.
    check "$linker $options" guards_all storage.o $options
  done
  # lld cannot read GCC's intermediate code.
  [ $linker = lld ] || check "$linker -flto" guards_all -O2 -flto lto.o $hide

  check_fails "$linker: operator new is ours" alloc-dealloc-mismatch \
    runs 1 rezzan-g++ main.o mismatch.o $hide
  check_fails "$linker: so it is with static libraries" alloc-dealloc-mismatch \
    runs 1 rezzan-g++ main.o mismatch.o -static-libstdc++ -static-libgcc
  link rezzan-gcc load.aux.o
  check_output "$linker: a C program exports the unwinder's hook" _Unwind_SetIP \
    nm -D --defined-only a.out
  for own in own.aux.o libown.a; do
    # mold prefers any weak definition to one in an archive.
    [ $linker:$own != mold:libown.a ] || continue
    check_output "$linker: a function in $own wins" 'own atoi' \
      runs 12 rezzan-gcc main.o poke.o $own
  done

  check "$linker: a library" \
    link rezzan-gcc -shared -fPIC -Wl,--gc-sections poke.c -o libpoke.so
  check "$linker: a loader that hides all" link rezzan-gcc load.aux.o $hide
  check "$linker: what it loads is checked" good_and_bad ./a.out ./libpoke.so
  check "$linker: the dynamic linker's blocks are no leak" \
    runs ./libtls.so rezzan-gcc -fPIE -pie -fsanitize=leak touch.c
done

echo @self.rsp > self.rsp
check_fails 'a response file that names itself' 'too many @-files' \
  rezzan-gcc storage.o @self.rsp
echo 'PROVIDE (answer = 42);' > plain.ld
check_no_output 'other scripts leave the runtime in the executable' libzzan \
  sh -c 'rezzan-gcc storage.o plain.ld && readelf -d a.out'
