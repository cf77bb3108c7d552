/* Learn from a faulting instruction what the kernel does not say.

   The kernel never gives the size of an access, and for an address that
   is not canonical it gives nothing.  This finds the address in nearly
   any instruction, and the size in those that compilers use to move and
   compute.  It only ever adds detail to the report of a certain fault.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rezzan-abi.h"
#include "base/kernel.h"
#include "report/x86_64/decode.h"

/* An instruction has up to 15 bytes.  The rest spares tests of bounds.  */
#define MAX_LENGTH 15
#define CODE_SIZE 32

/* The bits of a REX prefix.  */

enum
{
  REX_B = 1,
  REX_X = 2,
  REX_W = 8
};

/* The prefix that tells vector instructions of one opcode apart, in the
   order of the VEX encoding.  */

enum variant
{
  PLAIN,
  WITH_66,
  WITH_F3,
  WITH_F2
};

struct instruction
{
  const greg_t *registers;
  uint8_t code[CODE_SIZE];
  const uint8_t *next;
  unsigned rex;
  enum variant variant;
  bool halfword;		/* The prefix 0x66 is there.  */
  bool evex;
  bool foreign;			/* A segment or 32-bit addressing.  */
  unsigned vector_size;
  unsigned map;			/* 1 for 0F, 2 for 0F 38, 3 for 0F 3A.  */
  uint8_t opcode;
};

/* Read the rest of the VEX or EVEX prefix of INSN that starts with LEAD.  */

static void
read_vex (struct instruction *insn, uint8_t lead)
{
  uint8_t byte = *insn->next++;
  insn->map = 1;
  if (lead != 0xc5)
    {
      insn->map = byte & 7;
      insn->rex = ~byte >> 5 & (REX_B | REX_X);
      byte = *insn->next++;
      insn->rex |= byte & 0x80 ? REX_W : 0;
    }
  insn->variant = byte & 3;
  insn->evex = lead == 0x62;
  insn->vector_size <<= insn->evex ? *insn->next++ >> 5 & 3 : byte >> 2 & 1;
}

/* Fetch into *INSN the instruction at CONTEXT, and read up to its opcode.
   What cannot be fetched reads as zero.  */

static void
start (struct instruction *insn, const ucontext_t *context)
{
  *insn = (struct instruction) { .registers = context->uc_mcontext.gregs,
				 .vector_size = 16 };
  uintptr_t pc = insn->registers[REG_RIP];
  for (unsigned i = 0; i < MAX_LENGTH; i++, pc++)
    {
      if ((i == 0 || pc % ZZAN_SAFE_READ == 0)
	  && !zzan_readable_p (align_down (pc, REZZAN_WORD)))
	break;
      insn->code[i] = *(const uint8_t *) pc;
    }

  uint8_t byte;
  for (insn->next = insn->code;;)
    {
      byte = *insn->next++;
      if (byte == 0x66)
	insn->halfword = true;
      else if (byte == 0xf2 || byte == 0xf3)
	insn->variant = byte == 0xf2 ? WITH_F2 : WITH_F3;
      else if (byte == 0x64 || byte == 0x65 || byte == 0x67)
	insn->foreign = true;
      else if ((byte & 0xf0) == 0x40)
	insn->rex = byte;
      else if (byte != 0xf0 && (byte & 0xe7) != 0x26)
	break;
    }
  if (insn->halfword && insn->variant == PLAIN)
    insn->variant = WITH_66;

  if (byte == 0xc4 || byte == 0xc5 || byte == 0x62)
    read_vex (insn, byte);
  else if (byte != 0x0f)
    insn->next--;
  else if (*insn->next == 0x38 || *insn->next == 0x3a)
    insn->map = *insn->next++ == 0x38 ? 2 : 3;
  else
    insn->map = 1;
  insn->opcode = *insn->next++;
}

/* Read a signed number of SIZE bytes from INSN.  */

static int64_t
read_number (struct instruction *insn, unsigned size)
{
  uint64_t value = 0;
  for (unsigned i = 0; i < size; i++)
    value = value >> 8 | (uint64_t) *insn->next++ << 56;
  return (int64_t) value >> (64 - 8 * size);
}

/* Return the register of INSN that has NUMBER and the REX bit HIGH.  */

static uintptr_t
register_value (const struct instruction *insn, unsigned number, unsigned high)
{
  static const uint8_t slots[] = {
    REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
    REG_R8, REG_R9, REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15
  };
  return insn->registers[slots[number + ((insn->rex & high) ? 8 : 0)]];
}

/* Read INSN's ModRM operand, in which a short displacement counts in UNIT.
   Set *ADDRESS and return true if it is memory at a computed address.  */

static bool
read_address (struct instruction *insn, size_t unit, uintptr_t *address)
{
  unsigned mode = *insn->next >> 6, base = *insn->next++ & 7;
  if (mode == 3)
    return false;

  bool indexed = base == 4;
  *address = 0;
  if (indexed)
    {
      uint8_t sib = *insn->next++;
      unsigned index = sib >> 3 & 7;
      base = sib & 7;
      if (index != 4 || insn->rex & REX_X)
	*address = register_value (insn, index, REX_X) << (sib >> 6);
    }

  /* With no index either, this counts from the instruction.  */
  if (mode == 0 && base == 5)
    {
      *address += read_number (insn, 4);
      return indexed;
    }
  *address += register_value (insn, base, REX_B);
  if (mode)
    *address += mode == 1 ? read_number (insn, 1) * (int64_t) unit
			  : read_number (insn, 4);
  return true;
}

size_t
zzan_probe_length (const ucontext_t *context)
{
  struct instruction insn;
  start (&insn, context);
  /* `cmpb' with an immediate is opcode 0x80, extension 7.  */
  if (insn.code[0] != REZZAN_PROBE_PREFIX || insn.map != 0
      || insn.opcode != 0x80 || (*insn.next >> 3 & 7) != 7)
    return 0;

  uintptr_t address;
  read_address (&insn, 1, &address);
  return *insn.next++ == REZZAN_TAG ? insn.next - insn.code : 0;
}

/* Return the size of INSN's integer operands, unless they are bytes.  */

static size_t
word_size (const struct instruction *insn)
{
  return insn->rex & REX_W ? 8 : insn->halfword ? 2 : 4;
}

/* Return their size if the opcode's low bit says whether they are.  */

static size_t
integer_size (const struct instruction *insn)
{
  return insn->opcode & 1 ? word_size (insn) : 1;
}

/* Give OPERAND its SIZE, make it a write if WRITE, and return true.  */

static bool
set (struct zzan_operand *operand, size_t size, bool write)
{
  operand->size = size;
  operand->direction = write ? ZZAN_WRITE : ZZAN_READ;
  return true;
}

/* If INSN, which has a one-byte opcode, has a ModRM operand, give OPERAND
   its size and direction and return true.  */

static bool
classify_basic (const struct instruction *insn, struct zzan_operand *operand)
{
  uint8_t opcode = insn->opcode;
  unsigned extension = *insn->next >> 3 & 7;
  size_t size = integer_size (insn);
  switch (opcode)
    {
    case 0x00 ... 0x3b:		/* Arithmetic, ending with cmp.  */
      return !(opcode & 4) && set (operand, size,
				   !(opcode & 2) && opcode < 0x38);
    case 0x63:			/* movslq */
      return set (operand, 4, false);
    case 0x69: case 0x6b:	/* imul */
    case 0x84: case 0x85:	/* test */
    case 0x8a: case 0x8b:	/* mov */
      return set (operand, size, false);
    case 0x80 ... 0x83:		/* Arithmetic with an immediate.  */
      return set (operand, size, extension != 7);
    case 0x86 ... 0x89:		/* xchg, mov */
    case 0xc6: case 0xc7:
    case 0xc0: case 0xc1:	/* Shifts.  */
    case 0xd0 ... 0xd3:
      return set (operand, size, true);
    case 0xd8 ... 0xdf:		/* x87; 0xdb moves a long double.  */
      return set (operand, opcode == 0xdb && extension > 4 ? 10 : 0,
		  opcode & 1 && extension != 0 && extension != 4
		  && extension != 5);
    case 0xf6: case 0xf7:	/* test, not, neg, mul, div */
      return set (operand, size, extension == 2 || extension == 3);
    case 0xfe: case 0xff:	/* inc, dec; call, jmp, push */
      return set (operand, extension < 2 ? size : 8, extension < 2);
    default:
      return false;
    }
}

/* Likewise for an opcode that follows 0F.  */

static bool
classify_extended (const struct instruction *insn,
		   struct zzan_operand *operand)
{
  uint8_t opcode = insn->opcode;
  size_t vector = insn->vector_size;
  size_t floating = (insn->variant == WITH_F3 ? 4
		     : insn->variant == WITH_F2 ? 8 : vector);
  size_t packed = insn->variant == PLAIN ? 8 : vector;
  size_t integer = insn->rex & REX_W ? 8 : 4;
  switch (opcode)
    {
    case 0x00 ... 0x0f:		/* System instructions.  */
    case 0x30 ... 0x3f:
    case 0x77:			/* These have no ModRM.  */
    case 0x80 ... 0x8f:
    case 0xa0 ... 0xa2:
    case 0xc8 ... 0xcf:
      return false;
    case 0x10: case 0x11:	/* movups, movss, movsd */
    case 0x28: case 0x29:	/* movaps */
    case 0x2b:			/* movntps */
      return set (operand, floating, opcode & 1);
    case 0x12: case 0x13:	/* movlps, movhps */
    case 0x16: case 0x17:
      return set (operand, insn->variant == WITH_F3 || vector > 16 ? vector : 8,
		  opcode & 1);
    case 0x2e: case 0x2f:	/* comiss, comisd */
      return set (operand, insn->variant == PLAIN ? 4 : 8, false);
    case 0x40 ... 0x4f:		/* cmov */
    case 0xaf:			/* imul */
    case 0xb8: case 0xbc: case 0xbd:	/* Counting bits.  */
      return set (operand, word_size (insn), false);
    case 0x51 ... 0x59:		/* Floating-point arithmetic.  */
    case 0x5c ... 0x5f:
      return set (operand, floating, false);
    case 0x6e:			/* movd */
      return set (operand, integer, false);
    case 0x7e:			/* movd, movq */
      return (insn->variant == WITH_F3 ? set (operand, 8, false)
	      : set (operand, integer, true));
    case 0x6f: case 0x74 ... 0x76:	/* movdqu, pcmpeq */
    case 0x7f: case 0xe7:
      return set (operand, packed, opcode >= 0x7f);
    case 0x90 ... 0x9f:		/* setcc */
      return set (operand, 1, true);
    case 0xb0: case 0xb1:	/* cmpxchg, xadd */
    case 0xc0: case 0xc1:
      return set (operand, integer_size (insn), true);
    case 0xb6: case 0xb7:	/* movzx, movsx */
    case 0xbe: case 0xbf:
      return set (operand, 1 + (opcode & 1), false);
    case 0xc3:			/* movnti */
      return set (operand, integer, true);
    case 0xd6:			/* movq */
      return set (operand, 8, true);
    case 0xab: case 0xb3: case 0xbb:	/* bts, btr, btc */
    case 0xc7:			/* cmpxchg16b */
      return set (operand, 0, true);
    default:
      return set (operand, 0, false);
    }
}

/* Likewise for any INSN.  */

static bool
classify (const struct instruction *insn, struct zzan_operand *operand)
{
  uint8_t opcode = insn->opcode;
  switch (insn->map)
    {
    case 0:
      return classify_basic (insn, operand);
    case 1:
      return classify_extended (insn, operand);
    case 2:
      /* Gathers and scatters have a vector of addresses.  The writes are
	 masked moves and movbe.  */
      return ((opcode & 0xfc) != 0x90 && (opcode & 0xfc) != 0xa0
	      && set (operand, 0,
		      opcode == 0x2e || opcode == 0x2f || opcode == 0x8e
		      || (opcode == 0xf1 && insn->variant != WITH_F2)));
    case 3:
      /* The writes extract part of a vector.  */
      return set (operand, 0,
		  (opcode & 0xfc) == 0x14 || (opcode & 0xdd) == 0x19);
    default:
      return false;
    }
}

/* If INSN has no ModRM yet touches memory, store its OPERANDS and return
   their number.  */

static unsigned
decode_implicit (struct instruction *insn, struct zzan_operand operands[2])
{
  size_t size = integer_size (insn);
  struct zzan_operand source = { insn->registers[REG_RSI], size, ZZAN_READ };
  struct zzan_operand target = { insn->registers[REG_RDI], size, ZZAN_READ };
  switch (insn->opcode & ~1)
    {
    case 0xa0: case 0xa2:	/* movabs */
      operands->address = read_number (insn, 8);
      return set (operands, size, insn->opcode & 2);
    case 0xa4: case 0xa6:	/* movs, cmps */
      operands[0] = source;
      operands[1] = target;
      return 1 + set (&operands[1], size, !(insn->opcode & 2));
    case 0xaa: case 0xae:	/* stos, scas */
      *operands = target;
      return set (operands, size, !(insn->opcode & 4));
    case 0xac:			/* lods */
      *operands = source;
      return 1;
    default:
      return 0;
    }
}

unsigned
zzan_decode (const ucontext_t *context, struct zzan_operand operands[2])
{
  struct instruction insn;
  start (&insn, context);
  if (insn.foreign)
    return 0;
  if (!classify (&insn, operands))
    return insn.map == 0 ? decode_implicit (&insn, operands) : 0;

  size_t unit = 1;
  if (insn.evex)
    unit = operands->size ? operands->size : insn.vector_size;
  return read_address (&insn, unit, &operands->address);
}
