/* What a library that is not checked may do behind the twins' backs.  */

#include <sys/syscall.h>
#include <x86intrin.h>

int
toss_coin (void)
{
  return __builtin_parityll (__rdtsc () * 0x9e3779b97f4a7c15);
}

int
raw_mkdir (const char *path)
{
  long result = SYS_mkdir;
  __asm__ volatile ("syscall" : "+a" (result) : "D" (path), "S" (0700) : "rcx", "r11", "memory");
  return result;
}
