/* Verdicts at byte precision.  */
/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-fplugin-arg-rezzan-precision=byte -fno-strict-aliasing" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */

#define GRAIN 1
#include "verdicts.h"
