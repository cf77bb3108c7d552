#!/bin/sh
# Checked code has unwind tables, whatever the options say.
# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > t.c <<\EOF
#include <unwind.h>

static _Unwind_Reason_Code
visit (struct _Unwind_Context *context, void *function)
{
  if (_Unwind_GetRegionStart (context) == *(_Unwind_Ptr *) function)
    *(_Unwind_Ptr *) function = 0;
  return _URC_NO_REASON;
}

__attribute__ ((noipa, optimize ("no-asynchronous-unwind-tables",
				 "no-unwind-tables"))) static int
reaches (_Unwind_Ptr function)
{
  _Unwind_Backtrace (visit, &function);
  return function == 0;
}

int
main (void)
{
  return !reaches ((_Unwind_Ptr) main);
}
EOF

unwinds ()
{
  "$@" -O2 -fno-asynchronous-unwind-tables -fno-unwind-tables t.c -o t && ./t
}

if ! unwinds "$PLAIN_CC"; then
  echo "PASS: plain code has none"
else
  echo "FAIL: plain code has none"
fi
for option in -g0 -g -fno-dwarf2-cfi-asm -flto; do
  check "checked code has, with $option" unwinds rezzan-gcc "$option"
done
