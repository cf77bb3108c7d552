/* Decode instructions with Zydis.

   Many instructions name memory that they touch only in part, or not at all.
   So only those of the kinds listed here are understood, and any other,
   whatever processors come to add, ends a sample.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <assert.h>
#include <Zydis/Zydis.h>
#include "rezzan-abi.h"
#include "x86_64/instruction.h"

/* The widest vector.  Only the saving of processor state takes more.  */
#define MAX_ACCESS 64

struct __attribute__ ((may_alias)) decoded
{
  ZydisDecoderContext context;
  ZydisDecodedInstruction head;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

static_assert (sizeof (struct decoded) <= sizeof (struct decoder_room),
	       "Zydis needs more room");

static ZydisDecoder decoder;

/* Return the number of the general register that holds REG, or
   NO_REGISTER.  */

static unsigned
register_number (ZydisRegister reg)
{
  reg = ZydisRegisterGetLargestEnclosing (ZYDIS_MACHINE_MODE_LONG_64, reg);
  return (reg >= ZYDIS_REGISTER_RAX && reg <= ZYDIS_REGISTER_R15
	  ? reg - ZYDIS_REGISTER_RAX : NO_REGISTER);
}

/* Return operand number WHICH of DECODED, which is at PC.  */

static struct operand
convert_operand (const struct decoded *decoded, unsigned which, uintptr_t pc)
{
  const ZydisDecodedOperand *operand = &decoded->operands[which];
  struct operand result = { OPERAND_OTHER, operand->size / 8, 0 };
  switch (operand->type)
    {
    case ZYDIS_OPERAND_TYPE_REGISTER:
      result.value = register_number (operand->reg.value);
      if (result.value != NO_REGISTER
	  && (operand->reg.value < ZYDIS_REGISTER_AH
	      || operand->reg.value > ZYDIS_REGISTER_BH))
	result.kind = OPERAND_REGISTER;
      break;

    case ZYDIS_OPERAND_TYPE_IMMEDIATE:
      result.kind = OPERAND_CONSTANT;
      result.value = operand->imm.value.u;
      if (operand->imm.is_relative)
	result.value += pc + decoded->head.length;
      break;

    case ZYDIS_OPERAND_TYPE_MEMORY:
      result.kind = OPERAND_MEMORY;
      break;

    default:
      break;
    }
  return result;
}

/* Return true if HEAD may leave alone some of the memory that it names, or
   touch other memory instead.  */

static bool
misleading_p (const ZydisDecodedInstruction *head)
{
  switch (head->mnemonic)
    {
    case ZYDIS_MNEMONIC_VMASKMOVPS:
    case ZYDIS_MNEMONIC_VMASKMOVPD:
    case ZYDIS_MNEMONIC_VPMASKMOVD:
    case ZYDIS_MNEMONIC_VPMASKMOVQ:
    case ZYDIS_MNEMONIC_BT:
    case ZYDIS_MNEMONIC_BTC:
    case ZYDIS_MNEMONIC_BTR:
    case ZYDIS_MNEMONIC_BTS:
    case ZYDIS_MNEMONIC_POP:
      return true;

    case ZYDIS_MNEMONIC_CMP:
      /* A probe, in code that was compiled with the plugin.  */
      return (head->raw.prefix_count != 0
	      && head->raw.prefixes[0].value == REZZAN_PROBE_PREFIX);

    default:
      return (head->avx.mask.mode != ZYDIS_MASK_MODE_INVALID
	      && head->avx.mask.mode != ZYDIS_MASK_MODE_DISABLED);
    }
}

/* Describe in INSTRUCTION the memory OPERAND of HEAD.  Return false if
   that cannot be done for certain.  */

static bool
note_memory (struct instruction *instruction,
	     const ZydisDecodedInstruction *head,
	     const ZydisDecodedOperand *operand)
{
  const ZydisDecodedOperandMem *memory = &operand->mem;
  if (head->address_width != 64 || memory->segment == ZYDIS_REGISTER_GS)
    return false;

  struct address *address = &instruction->address;
  address->base = register_number (memory->base);
  address->index = register_number (memory->index);
  address->scale = memory->scale;
  address->displacement = memory->disp.value;
  if (memory->base == ZYDIS_REGISTER_RIP)
    address->displacement += instruction->pc + head->length;
  if (memory->type == ZYDIS_MEMOP_TYPE_AGEN)
    return true;

  address->thread_relative = memory->segment == ZYDIS_REGISTER_FS;
  instruction->size = operand->size / 8;
  instruction->reads = operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ;
  instruction->writes = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
  return (memory->type == ZYDIS_MEMOP_TYPE_MEM
	  && operand->visibility != ZYDIS_OPERAND_VISIBILITY_HIDDEN
	  && operand->size >= 8 && operand->size <= 8 * MAX_ACCESS
	  && !misleading_p (head));
}

/* Return true if OPERATION pushes or pops.  */

static bool
uses_stack_p (enum operation operation)
{
  return (operation == OP_PUSH || operation == OP_POP || operation == OP_LEAVE
	  || operation == OP_CALL || operation == OP_RETURN);
}

/* Describe in INSTRUCTION all that DECODED changes, and the memory that it
   names.  Return false if that cannot be done for certain.  */

static bool
note_effects (struct instruction *instruction, const struct decoded *decoded)
{
  const ZydisDecodedInstruction *head = &decoded->head;
  const ZydisAccessedFlags *flags = head->cpu_flags;
  if (flags)
    instruction->changed_flags
      = flags->modified | flags->set_0 | flags->set_1 | flags->undefined;

  unsigned count = (uses_stack_p (instruction->operation)
		    ? head->operand_count_visible : head->operand_count);
  for (unsigned i = 0; i < count; i++)
    {
      const ZydisDecodedOperand *operand = &decoded->operands[i];
      if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
	{
	  if (!note_memory (instruction, head, operand))
	    return false;
	}
      else if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER
	       && (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE))
	{
	  unsigned number = register_number (operand->reg.value);
	  if (number != NO_REGISTER)
	    instruction->changed_registers |= 1 << number;
	}
    }
  return true;
}

/* Return the operation for HEAD, going by its category alone.  */

static enum operation
classify_category (const ZydisDecodedInstruction *head)
{
  switch (head->meta.category)
    {
    case ZYDIS_CATEGORY_CMOV:
      return OP_MOVE_IF;
    case ZYDIS_CATEGORY_SETCC:
      return OP_SET_IF;
    case ZYDIS_CATEGORY_COND_BR:
      /* Not `loop', `jrcxz' or `xbegin'.  */
      return head->opcode >= 0x70 && head->opcode < 0x90 ? OP_JUMP_IF : OP_STOP;

    case ZYDIS_CATEGORY_AES:
    case ZYDIS_CATEGORY_AVX:
    case ZYDIS_CATEGORY_AVX2:
    case ZYDIS_CATEGORY_AVX512:
    case ZYDIS_CATEGORY_BINARY:
    case ZYDIS_CATEGORY_BITBYTE:
    case ZYDIS_CATEGORY_BMI1:
    case ZYDIS_CATEGORY_BMI2:
    case ZYDIS_CATEGORY_BROADCAST:
    case ZYDIS_CATEGORY_CONVERT:
    case ZYDIS_CATEGORY_DATAXFER:
    case ZYDIS_CATEGORY_LOGICAL:
    case ZYDIS_CATEGORY_LOGICAL_FP:
    case ZYDIS_CATEGORY_LZCNT:
    case ZYDIS_CATEGORY_ROTATE:
    case ZYDIS_CATEGORY_SEMAPHORE:
    case ZYDIS_CATEGORY_SHIFT:
    case ZYDIS_CATEGORY_SSE:
    case ZYDIS_CATEGORY_VFMA:
    case ZYDIS_CATEGORY_X87_ALU:
      return OP_OPAQUE;

    default:
      return OP_STOP;
    }
}

/* Return the operation for HEAD.  */

static enum operation
classify (const ZydisDecodedInstruction *head)
{
  if (head->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR
      || (head->attributes & ZYDIS_ATTRIB_IS_PRIVILEGED))
    return OP_STOP;

  bool wide = head->operand_width == 64;
  switch (head->mnemonic)
    {
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVZX:
      return OP_MOVE;
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CDQE:
    case ZYDIS_MNEMONIC_CWDE:
      return OP_MOVE_SIGNED;
    case ZYDIS_MNEMONIC_LEA:
      return OP_LOAD_ADDRESS;
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_INC:
      return OP_ADD;
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_DEC:
    case ZYDIS_MNEMONIC_NEG:
      return OP_SUBTRACT;
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_TEST:
      return OP_AND;
    case ZYDIS_MNEMONIC_OR:
      return OP_OR;
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_NOT:
      return OP_XOR;
    case ZYDIS_MNEMONIC_IMUL:
      return head->operand_count_visible > 1 ? OP_MULTIPLY : OP_OPAQUE;
    case ZYDIS_MNEMONIC_SHL:
      return OP_SHIFT_LEFT;
    case ZYDIS_MNEMONIC_SHR:
      return OP_SHIFT_RIGHT;
    case ZYDIS_MNEMONIC_SAR:
      return OP_SHIFT_RIGHT_SIGNED;
    case ZYDIS_MNEMONIC_PUSH:
      return wide ? OP_PUSH : OP_STOP;
    case ZYDIS_MNEMONIC_POP:
      return wide ? OP_POP : OP_STOP;
    case ZYDIS_MNEMONIC_LEAVE:
      return wide ? OP_LEAVE : OP_STOP;
    case ZYDIS_MNEMONIC_JMP:
      return OP_JUMP;
    case ZYDIS_MNEMONIC_CALL:
      return OP_CALL;
    case ZYDIS_MNEMONIC_RET:
      return head->operand_count_visible == 0 ? OP_RETURN : OP_STOP;
    default:
      return classify_category (head);
    }
}

/* Set the operands of INSTRUCTION from DECODED.  */

static void
note_operands (struct instruction *instruction, const struct decoded *decoded)
{
  const ZydisDecodedInstruction *head = &decoded->head;
  struct operand first = convert_operand (decoded, 0, instruction->pc);
  struct operand constant = { OPERAND_CONSTANT, first.size, 0 };
  instruction->target = instruction->left = instruction->right = first;
  if (head->operand_count_visible > 1
      || instruction->operation == OP_MOVE_SIGNED)
    instruction->right = convert_operand (decoded, 1, instruction->pc);

  switch (head->mnemonic)
    {
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_TEST:
      instruction->target.kind = OPERAND_OTHER;
      break;
    case ZYDIS_MNEMONIC_INC:
    case ZYDIS_MNEMONIC_DEC:
      constant.value = 1;
      instruction->right = constant;
      break;
    case ZYDIS_MNEMONIC_NOT:
      constant.value = -1;
      instruction->right = constant;
      break;
    case ZYDIS_MNEMONIC_NEG:
      instruction->left = constant;
      break;
    case ZYDIS_MNEMONIC_IMUL:
      if (head->operand_count_visible == 3)
	instruction->left = convert_operand (decoded, 2, instruction->pc);
      break;
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_XOR:
      /* This clears a register, whatever it held.  */
      if (first.kind == OPERAND_REGISTER
	  && instruction->right.kind == OPERAND_REGISTER
	  && instruction->right.value == first.value)
	instruction->left = instruction->right = constant;
      break;
    default:
      break;
    }
}

/* Return true if HEAD does nothing that a program could tell.  */

static bool
idle_p (const ZydisDecodedInstruction *head)
{
  return (head->mnemonic == ZYDIS_MNEMONIC_NOP
	  || head->mnemonic == ZYDIS_MNEMONIC_ENDBR64
	  || head->meta.category == ZYDIS_CATEGORY_PREFETCH);
}

void
instruction_decode (struct instruction *instruction, uintptr_t pc,
		    const uint8_t *code, size_t length,
		    struct decoder_room *room)
{
  struct decoded *decoded = (struct decoded *) room;
  ZydisDecodedInstruction *head = &decoded->head;
  *instruction = (struct instruction) { .pc = pc, .operation = OP_STOP };
  if (ZYAN_FAILED (ZydisDecoderDecodeInstruction (&decoder, &decoded->context,
						  code, length, head)))
    return;

  instruction->length = head->length;
  instruction->condition = head->opcode & 0xf;
  instruction->operation = idle_p (head) ? OP_OPAQUE : classify (head);
  if (idle_p (head) || instruction->operation == OP_STOP
      || head->operand_count == 0)
    return;

  if (ZYAN_SUCCESS (ZydisDecoderDecodeOperands (&decoder, &decoded->context,
						head, decoded->operands,
						head->operand_count))
      && note_effects (instruction, decoded))
    note_operands (instruction, decoded);
  else
    *instruction = (struct instruction) { .pc = pc, .operation = OP_STOP };
}

void
instruction_start (void)
{
  ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64,
		    ZYDIS_STACK_WIDTH_64);

  /* Have Zydis's calls bound now, and not on a signal handler's stack.  */
  static const uint8_t load[] = { 0x8a, 0x07 };
  struct instruction instruction;
  struct decoder_room room;
  instruction_decode (&instruction, 0, load, sizeof load, &room);
}
