/* Step through seeded work with the trap flag, and hold all that the sampler's
   model claims to know after each instruction against the processor.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "x86_64/machine.h"

#define TRAP_FLAG 0x100

/* How many instructions the model runs on from one start.  */
#define STRETCH 60

static struct machine model, truth;
static volatile bool finished;
static bool following;
static unsigned long checked, known_registers;
static uintptr_t last_pc;

static void
mismatch (const char *what, unsigned which)
{
  const uint8_t *code = (const uint8_t *) last_pc;
  printf ("wrong %s %u after %02x %02x %02x %02x %02x\n", what, which, code[0],
	  code[1], code[2], code[3], code[4]);
  exit (1);
}

static void
compare (void)
{
  if (model.pc != truth.pc)
    mismatch ("pc", 0);
  if ((model.flags ^ truth.flags) & model.known_flags)
    mismatch ("flags", model.known_flags);
  for (unsigned i = 0; i < REGISTERS; i++)
    if (model.known_bytes[i] != 0)
      {
	if ((model.registers[i] ^ truth.registers[i])
	    << (64 - 8 * model.known_bytes[i]))
	  mismatch ("register", i);
	known_registers++;
      }
  checked++;
}

static void
handle_trap (int signal, siginfo_t *info, void *data)
{
  ucontext_t *context = data;
  if (finished)
    {
      context->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
      return;
    }
  context->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
  machine_reset (&truth, 0, context);
  if (following)
    compare ();
  if (!following || model.steps == STRETCH)
    machine_reset (&model, gettid (), context);
  last_pc = model.pc;
  following = machine_step (&model, machine_fetch (&model, model.pc));
}

/* Return a number that is often at the edge of some type.  */

static uint64_t
draw (void)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  if (state >> 63)
    return state >> (state >> 57 & 63);
  return ((uint64_t) 1 << ((state >> 59 & 7) * 8 + 7)) + (state >> 50 & 3) - 2;
}

#define CONDITIONS \
  "seto %%cl; setb %%dl; sete %%sil; setbe %%cl; sets %%dl; setl %%sil\n" \
  "setg %%cl; setnp %%dl; cmovge %k1, %%ecx; cmovae %1, %%rdx; jle 1f; nop; 1:"

/* Run the instruction TEXT on two fresh numbers and a word of memory.  */
#define TRY(text) \
  do \
    { \
      uint64_t a = draw (), b = draw (), cell = draw (); \
      __asm__ volatile ("mov %k1, %%ecx\n" text "\n" CONDITIONS \
			"mov %2, %%rsi" : "+a" (a), "+b" (b), "+m" (cell) \
			: : "rcx", "rdx", "rsi"); \
    } \
  while (0)

#define BINARY(op) \
  TRY (op " %b1, %b0"); TRY (op " %w1, %w0"); TRY (op " %k1, %k0"); \
  TRY (op " %1, %0"); TRY (op " %2, %k0"); TRY (op " %w1, %2"); \
  TRY (op " $-3, %0"); TRY (op " $0x80, %b0"); TRY (op "q $-200, %2"); \
  TRY (op " %h1, %b0"); TRY (op " %b1, %h0"); TRY (op " %k0, %k0")
#define UNARY(op, first) \
  TRY (op " " first "%b0"); TRY (op " " first "%w0"); \
  TRY (op " " first "%k0"); TRY (op " " first "%0"); TRY (op "l " first "%2")
#define SHIFT(op) UNARY (op, ""); UNARY (op, "$5, "); UNARY (op, "%%cl, ")

static void
each_operation (void)
{
  BINARY ("add"); BINARY ("sub"); BINARY ("cmp"); BINARY ("and");
  BINARY ("test"); BINARY ("or"); BINARY ("xor"); BINARY ("mov");
  BINARY ("adc");
  UNARY ("inc", ""); UNARY ("dec", ""); UNARY ("neg", ""); UNARY ("not", "");
  UNARY ("imul", "");
  SHIFT ("shl"); SHIFT ("shr"); SHIFT ("sar");
  TRY ("imul %1, %0"); TRY ("imul $-7, %k1, %k0"); TRY ("imul $300, %2, %w0");
  TRY ("movzbl %b1, %k0"); TRY ("movzwq %2, %0"); TRY ("movsbw %b1, %w0");
  TRY ("movsbl %h1, %k0"); TRY ("movslq %k1, %0"); TRY ("cltq"); TRY ("cwtl");
  TRY ("cqto"); TRY ("lea -9(%0,%1,4), %k0"); TRY ("lea (,%1,8), %0");
  TRY ("xchg %0, %2"); TRY ("xadd %k1, %2"); TRY ("movq %%xmm0, %2");
  TRY ("mov %%fs:0x28, %0"); TRY ("mov $0x80000000, %k0");
}

static int
order (const void *a, const void *b)
{
  uint64_t x = *(const uint64_t *) a, y = *(const uint64_t *) b;
  return (x > y) - (x < y);
}

int
main (void)
{
  instruction_start ();
  stack_t stack = { .ss_sp = malloc (1 << 16), .ss_size = 1 << 16 };
  sigaltstack (&stack, NULL);
  struct sigaction action = { .sa_sigaction = handle_trap,
			      .sa_flags = SA_SIGINFO | SA_ONSTACK };
  sigaction (SIGTRAP, &action, NULL);

  uint64_t numbers[20];
  char text[64];
  raise (SIGTRAP);
  for (int round = 0; round < 6; round++)
    {
      each_operation ();
      for (size_t i = 0; i < ARRAY_SIZE (numbers); i++)
	numbers[i] = draw ();
      qsort (numbers, ARRAY_SIZE (numbers), sizeof *numbers, order);
      snprintf (text, sizeof text, "%ld %lx", numbers[5], numbers[19]);
    }
  finished = true;
  printf ("%lu %lu\n", checked, known_registers / checked);
  return 0;
}
