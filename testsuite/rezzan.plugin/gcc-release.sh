#!/bin/sh
# A GCC that lacks a pass is refused, and an untested one gets a note.
# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

echo 'int f (int *p) { return *p; }' > f.c

# without PLUGIN PASS: compile with a copy of PLUGIN that spells PASS in
# capitals, as if GCC had renamed it.
without ()
{
  "$PYTHON" -c 'import sys
name = sys.argv[2].encode() + b"\0"
data = open(sys.argv[1], "rb").read()
open("copy.so", "wb").write(data.replace(name, name.upper()))' "$1" "$2"
  "$PLAIN_CC" -fplugin=./copy.so -c f.c
}

for pass in forwprop tailc sanopt ifcvt store-merging; do
  check_fails "the sanitizer without $pass" "relies on the pass .*does not have" \
    without "$top_builddir/gcc-plugin/.libs/rezzan.so" $pass
done
check_fails "coverage without sancov_O0" "relies on the pass .SANCOV_O0" \
  without "$top_builddir/afl-glue/afl/afl-gcc-pass.so" sancov_O0

# Build the check of the version as if GCC 11 were the newest tested.
cat > newer.cc <<\EOF
#include "support/version.cc"

int plugin_is_GPL_compatible;

int
plugin_init (plugin_name_args *info, plugin_gcc_version *)
{
  warn_if_gcc_untested (info->base_name);
  return 0;
}
EOF
# shellcheck disable=SC2046 # The flags are words.
"$PLAIN_CXX" -shared -fPIC -fno-rtti -DREZZAN_NEWEST_GCC=11 \
  $(sed -n 's/^CPPFLAGS = //p' "$top_builddir/gcc-plugin/Makefile") \
  -isystem "$("$PLAIN_CC" -print-file-name=plugin)/include" \
  -I"$top_srcdir/gcc-plugin" newer.cc -o newer.so
check_output "a newer GCC gets a note, and no error" 'note: .*tested with GCC' \
  "$PLAIN_CC" -fplugin=./newer.so -Wall -Werror -c f.c
check_no_output "but not with -w" . "$PLAIN_CC" -fplugin=./newer.so -w -c f.c

# `configure' stops soon after the warning, as CXX is of another release.
cat > gcc-99 <<EOF
#!/bin/sh
test "\$1" = -dumpfullversion && exec echo 99.1.0
exec "$PLAIN_CC" "\$@"
EOF
chmod +x gcc-99
mkdir source
cp -R "$top_srcdir/configure" "$top_srcdir/build-aux" "$top_srcdir/include" source
check_fails "configure warns too" 'WARNING: .*tested with GCC 12 to 1.*GCC 99' \
  source/configure CC="$PWD/gcc-99" CXX="$PLAIN_CXX"
