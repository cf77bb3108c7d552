/* An x86-64 instruction, reduced to what the sampler needs to know.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef SAMPLER_INSTRUCTION_H
#define SAMPLER_INSTRUCTION_H

#include "base/compiler.h"

#define MAX_INSTRUCTION_LENGTH 15

/* General registers go by their numbers in the encoding.  */
enum
{
  RSP = 4,
  RBP = 5,
  REGISTERS = 16,
  NO_REGISTER = REGISTERS
};

enum operation
{
  /* It enters the kernel, or it is not plain what memory it touches.  */
  OP_STOP,
  /* It changes nothing but what it is known to write.  */
  OP_OPAQUE,
  OP_MOVE,			/* With zero extension.  */
  OP_MOVE_SIGNED,
  OP_MOVE_IF,
  OP_SET_IF,
  OP_LOAD_ADDRESS,
  OP_ADD,
  OP_SUBTRACT,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_MULTIPLY,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_SHIFT_RIGHT_SIGNED,
  OP_PUSH,
  OP_POP,
  OP_LEAVE,
  OP_JUMP,
  OP_JUMP_IF,
  OP_CALL,
  OP_RETURN
};

enum operand_kind
{
  OPERAND_OTHER,		/* None, or a register that is not followed.  */
  OPERAND_REGISTER,
  OPERAND_CONSTANT,
  OPERAND_MEMORY
};

struct operand
{
  enum operand_kind kind : 8;
  uint8_t size;
  uint64_t value;		/* The constant, or the register's number.  */
};

struct address
{
  uint8_t base, index, scale;
  bool thread_relative;
  uint64_t displacement;
};

struct instruction
{
  uintptr_t pc;
  uint8_t length;
  enum operation operation : 8;
  uint8_t condition;		/* As in the opcode of a conditional jump.  */
  bool reads, writes;		/* The SIZE bytes at ADDRESS.  */
  uint8_t size;
  uint16_t changed_registers;	/* A bit for each.  */
  uint16_t changed_flags;	/* As in %rflags.  */
  struct address address;
  /* TARGET is LEFT operated on by RIGHT.  An operation with one input has
     it in RIGHT, and a comparison has no TARGET.  */
  struct operand target, left, right;
};

/* Get ready to decode.  */
void instruction_start (void);

/* Fill in *INSTRUCTION from the LENGTH bytes at CODE, a copy of those at
   PC.  What cannot be decoded is OP_STOP.  Only one call at a time may use
   the same ROOM, which is too large for a signal handler's stack.  */

struct decoder_room
{
  uint64_t words[192];
};

void instruction_decode (struct instruction *instruction, uintptr_t pc,
			 const uint8_t *code, size_t length,
			 struct decoder_room *room);

#endif /* SAMPLER_INSTRUCTION_H */
