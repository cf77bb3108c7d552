/* Verdicts at word precision.  */
/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-fplugin-arg-rezzan-precision=word -fno-strict-aliasing" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */

#define GRAIN 8
#include "verdicts.h"
