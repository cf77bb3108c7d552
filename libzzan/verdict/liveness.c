/* Tell a live frame from a dead one's remains.

   A frame can die in ways that we never see, and leave its record whole
   inside a later frame's variable.  So a record is believed only on proof.
   Unwinding finds the activation whose part of the stack holds it, and the
   header must name that very activation: its function, its caller and its
   place on the stack.  Another thread is asked to unwind its own stack.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/liveness.h"

#include "base/token.h"
#include "process/interrupt.h"
#include "stack/fake-stack.h"
#include "unwind/cursor.h"
#include "unwind/depot.h"

/* A call in progress.  */

struct activation
{
  uintptr_t pc;			/* Within the instruction that it is at.  */
  uintptr_t sp, fp, cfa;
  uintptr_t caller;		/* Its return address, or 0 if unknown.  */
};

enum answer
{
  NOT_REACHED,
  DEAD,
  ALIVE
};

/* What is asked about RECORD, in which HIT lies.  */

struct question
{
  const struct zzan_frame_record *record;
  const struct zzan_hit *hit;
  enum answer answer;
};

/* Return true if HEADER has the return address CALLER and the CFA, and set
   *WRITER to the low half of the address of the code that wrote it.  */

static bool
names_call_p (const struct rezzan_frame_header *header, uintptr_t caller,
	      uintptr_t cfa, uint32_t *writer)
{
  uint64_t rest = header->activation ^ caller ^ cfa;
  *writer = rest >> 32;
  return (uint32_t) rest == 0;
}

/* Return true if RECORD lies in the frame of HOLDER, and was written by it.
   A header from release 0.1.0 has no CFA.  */

static bool
written_by_p (const struct zzan_frame_record *record,
	      const struct activation *holder)
{
  const struct rezzan_frame_header *header = record->header;
  uint32_t writer;
  return (record->end <= holder->cfa
	  && (names_call_p (header, holder->caller, holder->cfa, &writer)
	      || names_call_p (header, holder->caller,
			       zzan_realigned_cfa (holder->fp), &writer)
	      || names_call_p (header, holder->caller, 0, &writer))
	  && zzan_same_function_p (holder->pc + (int32_t) (writer - holder->pc),
				   holder->pc));
}

/* RECORD has passed for HOLDER's.  Return true if another that passes shows
   that it cannot be, or may not be.

   An earlier call of the same function, from the same place, may have had
   other `alloca' blocks.  The live ones follow each other from the stack
   pointer up, so a dead one lies within one of them.  And a function has only
   one record of variables: if two pass, the header could not tell.  */

static bool
contested_p (const struct zzan_frame_record *record,
	     const struct activation *holder)
{
  uintptr_t home = (uintptr_t) record->header;
  bool is_alloca = record->object.storage == ZZAN_ALLOCA_BLOCK;
  uintptr_t end = is_alloca ? home : align_down (holder->cfa, REZZAN_WORD);
  for (uintptr_t word = align_up (holder->sp, REZZAN_WORD);
       word < end && (word = zzan_find_token (word, end)) < end;
       word += REZZAN_WORD)
    {
      struct zzan_frame_record other;
      uint64_t token = *(zzan_word *) word;
      uintptr_t other_home = zzan_token_home (token, word);
      if (other_home + sizeof *other.header != word || other_home == home
	  || other_home < holder->sp
	  || !zzan_read_frame_record (token, word, word, &other)
	  || !written_by_p (&other, holder))
	continue;
      if (is_alloca ? home < other.end : other.object.storage == ZZAN_LOCAL)
	return true;
      if (is_alloca)
	word = align_down (other.end, REZZAN_WORD);
    }
  return false;
}

/* Answer QUESTION, whose record lies in the frame of HOLDER.  */

static enum answer
judge_holder (const struct question *question, const struct activation *holder)
{
  /* If the write in question has reached the return address, that can no
     longer be compared; but no correct write could have.  */
  uintptr_t slot = holder->cfa - ZZAN_RETURN_SLOT;
  if (question->hit->address <= slot && slot < question->hit->written_end)
    return ALIVE;
  return (written_by_p (question->record, holder)
	  && !contested_p (question->record, holder) ? ALIVE : DEAD);
}

/* Answer QUESTION from the frames that CURSOR leads to.  */

static enum answer
search_frames (const struct question *question, struct zzan_cursor *cursor)
{
  uintptr_t home = (uintptr_t) question->record->header;
  const uintptr_t *registers = cursor->registers;
  for (bool more = true; more;)
    {
      struct activation holder = { zzan_cursor_pc (cursor), registers[ZZAN_SP],
				   registers[ZZAN_FP], 0, 0 };
      more = zzan_step (cursor);
      holder.cfa = registers[ZZAN_CFA];
      holder.caller = more ? registers[ZZAN_PC] : 0;
      if (home < holder.sp || home >= holder.cfa)
	continue;

      /* A frame that leads to another stack spans all that lies between.  */
      enum answer answer = judge_holder (question, &holder);
      if (answer == ALIVE
	  || (zzan_on_own_stack_p (holder.sp) && !cursor->interrupted
	      && zzan_on_own_stack_p (holder.cfa)))
	return answer;
    }
  return NOT_REACHED;
}

/* Answer the question at DATA from the calling thread's frames: those of the
   stack in use, and those that it left on its own stack.  */

static void
search_thread (void *data)
{
  struct question *question = data;
  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  question->answer = search_frames (question, &cursor);

  /* The thread is away only if that walk ended on a context's stack.  */
  uintptr_t outermost = cursor.registers[ZZAN_SP];
  if (question->answer == NOT_REACHED
      && zzan_on_own_stack_p ((uintptr_t) question->record->header)
      && zzan_self->departure.sp
      && (!zzan_on_own_stack_p (outermost)
	  || outermost <= zzan_self->contexts_end))
    {
      zzan_cursor_from (&cursor, &zzan_self->departure);
      question->answer = search_frames (question, &cursor);
    }
}

/* Return true if it is worth interrupting OWNER, on whose stack the record
   of QUESTION lies.  Above a live record is the return address that it names,
   unless the write in question has gone that far.  */

static bool
worth_asking_p (const struct question *question,
		const struct zzan_thread *owner)
{
  const struct zzan_frame_record *record = question->record;
  uint32_t writer;
  if (question->hit->written_end > record->end)
    return true;
  for (uintptr_t cfa = align_down (record->end, REZZAN_WORD) + ZZAN_RETURN_SLOT;
       cfa <= owner->stack.high; cfa += REZZAN_WORD)
    {
      uintptr_t caller = *(zzan_word *) (cfa - ZZAN_RETURN_SLOT);
      if (names_call_p (record->header, caller, cfa, &writer)
	  || names_call_p (record->header, caller, 0, &writer))
	return true;
    }
  return false;
}

/* Have OWNER answer QUESTION, unless it has disowned the same record while
   it was blocked at the same depth as now.  */

static void
ask_owner (struct question *question, const struct zzan_thread *owner)
{
  /* The depot serves as the set of those.  The zero keeps them apart from the
     stacks of allocations.  */
  const struct rezzan_frame_header *header = question->record->header;
  uintptr_t sp = zzan_blocked_sp (owner);
  const uintptr_t key[] = { (uintptr_t) header, header->activation, sp, 0 };
  bool known;
  if (sp && zzan_depot_has_p (key, ARRAY_SIZE (key)))
    return;
  if (zzan_interrupt_thread (owner, search_thread, question) && sp
      && question->answer != ALIVE)
    zzan_depot_add (key, ARRAY_SIZE (key), &known);
}

bool
zzan_frame_alive_p (const struct zzan_frame_record *record,
		    const struct zzan_hit *hit)
{
  /* Nothing but frames ever lies there, and each is cleared for the next.  */
  uintptr_t home = (uintptr_t) record->header;
  if (zzan_in_fake_stack_p (home))
    return true;

  struct question question = { record, hit, NOT_REACHED };
  search_thread (&question);
  if (question.answer != ALIVE)
    {
      /* Another thread's stack may lie within one of our frames.  */
      const struct zzan_thread *owner = zzan_find_thread (home);
      if (owner && owner != zzan_self && worth_asking_p (&question, owner))
	ask_owner (&question, owner);
    }
  return question.answer == ALIVE;
}
