/* What compiled code and the runtime agree on.

   Memory that a program must not touch is filled with tokens.  A token
   is an aligned 8-byte word:

     byte     7      6 5 4      3     2 1          0
	    +-----+----------+-----+-------+---------------+
	    | TAG | nonce ^  | TAG | nonce | kind:5        |
	    |     | home     |     |       |    boundary:3 |
	    +-----+----------+-----+-------+---------------+

   The nonce is random for each process.  HOME is bits 3 to 26 of an
   address: the token's own, so that a copy of a token is not a token,
   or on the stack that of its frame's header, which the token thereby
   names.  BOUNDARY is the size, modulo 8, of the object that ends in
   the word before.  The padding in that word holds TAG in bytes 3 and 7
   too, so an access can be bad only if the byte at `address | 3' is TAG
   for one of its ends.  Compiled code tests that, and leaves the rest
   to the runtime.

   Any change here that old objects would not survive needs a new
   REZZAN_ABI_NAME, which the linker then enforces.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_ABI_H
#define REZZAN_ABI_H

/* The symbol for the runtime's entry NAME, and that as a string.  */
#define REZZAN_ABI_NAME(name) __rezzan_v1_##name
#define REZZAN_ABI_STRING(name) REZZAN_STRING (REZZAN_ABI_NAME (name))
#define REZZAN_STRING(x) REZZAN_STRING_1 (x)
#define REZZAN_STRING_1(x) #x

#define REZZAN_TAG 0xf7
#define REZZAN_WORD 8
#define REZZAN_TAG_BITS 0xf7000000f7000000
#define REZZAN_NONCE_MASK 0x00ffffff00ffff00
#define REZZAN_HOME_MASK 0x00ffffff00000000
#define REZZAN_HOME_SHIFT 29
#define REZZAN_KIND_SHIFT 3
#define REZZAN_BOUNDARY_MASK 7

/* The offset of the two bytes of nonce that all tokens share with the key.  They
   are not both TAG.  */
#define REZZAN_SHARED_NONCE 1

/* No redzone has fewer bytes of tokens than this, so none fits between
   two probes that are no further apart.  */
#define REZZAN_MIN_REDZONE 32

/* How compiled code probes, and calls the runtime when it finds TAG.  */
#ifdef __x86_64__
# include "x86_64/rezzan-probe.h"
#endif

/* That call describes the access by its size less one, and these bits.  */
#define REZZAN_ACCESS_SIZE_MASK 0x3f
#define REZZAN_ACCESS_WRITE 0x40
#define REZZAN_ACCESS_WORD 0x80	/* Do not look at padding.  */

/* The checks of bounds have these as well.  A reference is bound to the address,
   which is not touched yet; and a difference of pointers went into it.  */
#define REZZAN_ACCESS_REFERENCE 0x100
#define REZZAN_ACCESS_RELOCATED 0x200

/* Every guarded frame, `alloca' block and global has at least this many
   bytes of tokens before its first object.  */
#define REZZAN_LEFT_REDZONE 32

/* The sections in which the linker gathers a module's rezzan_global
   records, and one byte of rezzan_unit_flags for each of its units.  */
#define REZZAN_GLOBALS_SECTION "rezzan_globals"
#define REZZAN_UNITS_SECTION "rezzan_units"

/* And its rezzan_linkage records, if it has any.  */
#define REZZAN_LINKAGE_SECTION "rezzan_linkage"

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

enum rezzan_kind
{
  REZZAN_KIND_HEAP = 1,		/* A heap block's redzone.  */
  REZZAN_KIND_FREED,		/* A freed block.  */
  REZZAN_KIND_GLOBAL,
  REZZAN_KIND_USER,		/* Poisoned by the program.  */
  /* The home of the following is the header of their frame.  */
  REZZAN_KIND_STACK,
  REZZAN_KIND_SCOPE_ENDED,	/* Follows a variable that is out of scope.  */
  REZZAN_KIND_ALLOCA,
  REZZAN_KIND_RETURNED,		/* A frame off the stack that has ended.  */
  REZZAN_KIND_UNINITIALIZED,	/* A global that must not be used yet.  */
  /* A container's spare capacity, and the first token of that.  One new
     element can stand in for the byte that holds these, so it is one that is
     rare in text.  */
  REZZAN_KIND_SPARE = 29,
  REZZAN_KIND_CONTAINER_END,
  REZZAN_KIND_VECTOR_END
};

/* The unwind information of a checked function starts with the instruction
   DW_CFA_GNU_args_size and the operand 0, which does nothing.  That operand is
   padded with as many bytes as its rezzan_code_flags add up to, and one.  */
#define REZZAN_CODE_MARK 0x2e

enum rezzan_code_flags
{
  REZZAN_CODE_SILENT_VECTORS = 1,	/* Its std::vector is not annotated.  */
  REZZAN_CODE_ENTRY = 2		/* The program or the harness starts here.  */
};

/* A function's guarded variables lie in one record: this header, the
   left redzone, then each variable and its redzone.  An `alloca' block
   has the same shape.  */

struct rezzan_frame_header
{
  /* The address of the rezzan_frame, or an `alloca' block's size, XORed
     with the frame's token of kind STACK or ALLOCA.  */
  uint64_t sealed;
  /* The function's return address, XORed with an address in its own code
     shifted left by 32, and optionally with its __builtin_dwarf_cfa.  This
     tells a live frame from a dead one's remains.  */
  uint64_t activation;
};

/* The offset in such a record before which no object starts.  */
#define REZZAN_FIRST_OBJECT \
  (sizeof (struct rezzan_frame_header) + REZZAN_LEFT_REDZONE)

#define REZZAN_FRAME_MAGIC 0x7a7a616eu
#define REZZAN_FRAME_ALIGN 16
/* A record on the fake stack is as aligned as it needs, up to this.  */
#define REZZAN_FAKE_FRAME_ALIGN 4096
/* The largest record that a token's home can span.  */
#define REZZAN_MAX_FRAME ((uint64_t) 1 << 27)
/* How much of a variable is poisoned while it is out of scope.  */
#define REZZAN_SCOPE_POISON 4096

/* A frame's descriptor is this, COUNT rezzan_variable records in order
   of offset, and then strings: the function's name and each variable's.
   It holds no pointer, so it needs no relocation.  */

struct rezzan_frame
{
  uint32_t magic;
  uint32_t size;		/* Of the whole record.  */
  uint32_t count;
};

struct rezzan_variable
{
  uint32_t offset;		/* From the header.  */
  uint32_t size;
  uint32_t line;
};

/* A variable or string literal with redzones.  START and TEXT count from
   the field that holds them.  */

struct rezzan_global
{
  int64_t start;		/* If thread-local, from the TLS block, or
				   if negative from the thread pointer.  */
  uint64_t size;
  int32_t text;			/* Two strings: name and place.  */
  uint16_t left;		/* Bytes of redzone before it.  */
  uint16_t right;		/* And after it, with the padding.  */
};

/* Added to LEFT for a thread-local variable.  */
#define REZZAN_GLOBAL_TLS 1

/* More about a variable that another module may define too, or that is
   initialized at run time.  GLOBAL and BINDING count from the field that holds
   them.  A record may be all zeros.  */

struct rezzan_linkage
{
  int32_t global;		/* Its rezzan_global.  */
  int32_t binding;		/* Its entry in the GOT, or 0.  */
  uint32_t unit;		/* The one that initializes it, or 0.  */
  uint32_t flags;
};

/* Each module that uses the variable defines it, as with an inline one.  */
#define REZZAN_LINKAGE_MERGEABLE 1

enum rezzan_unit_flags
{
  REZZAN_UNIT_BYTE = 1,
  REZZAN_UNIT_WORD = 2,
  REZZAN_UNIT_WIDE = 4,
  REZZAN_UNIT_LEAKS = 8,	/* Look for leaks, unless an option says no.  */
  REZZAN_UNIT_UNINIT = 16,	/* It was built with uninit=1.  */
  REZZAN_UNIT_BOUNDS = 32	/* And with bounds=1.  */
};

/* Return the token of KIND and BOUNDARY for HOME under KEY.  */

static inline uint64_t
rezzan_token (uint64_t key, uint64_t home, enum rezzan_kind kind,
	      unsigned boundary)
{
  return (key ^ ((home << REZZAN_HOME_SHIFT) & REZZAN_HOME_MASK))
	 + ((unsigned) kind << REZZAN_KIND_SHIFT) + boundary;
}

/* The padding and redzone after an `alloca' block.  */
#define REZZAN_ALLOCA_RIGHT 64

/* How a library function uses the arguments that check_call is given.
   They are all of its own, unless a comment says otherwise.  */

enum rezzan_use
{
  REZZAN_USE_FORMAT,		/* A printf format and what follows it.  */
  REZZAN_USE_RESULT,		/* Where to store SIZE bytes.  */
  REZZAN_USE_RESULTS,		/* Two such places.  */
  REZZAN_USE_BACKTRACE,
  REZZAN_USE_ADDRESSES,		/* As backtrace_symbols does.  */
  REZZAN_USE_FTIME,
  REZZAN_USE_GLOB,
  REZZAN_USE_B64_NTOP,
  REZZAN_USE_B64_PTON,
  REZZAN_USE_XDR_STREAM,	/* It makes a stream.  */
  REZZAN_USE_XDR_MEMORY,	/* As xdrmem_create does.  */
  REZZAN_USE_XDR_NUMBER,	/* It filters a number of SIZE bytes.  */
  REZZAN_USE_XDR_BYTES,
  REZZAN_USE_XDR_STRING,
  REZZAN_USE_XDR_DECODED,	/* xdr_string has returned SIZE.  */
  REZZAN_USE_XDR_VECTOR,	/* SIZE is that of an element that is */
  REZZAN_USE_XDR_ARRAY,		/* a number, or else 0.  */
  REZZAN_USE_STRINGS		/* It reads two strings.  */
};

/* What a library function does with a string or an array, for `reach'.  */

enum rezzan_reach
{
  REZZAN_REACH_STRING,		/* It goes to the terminator.  */
  REZZAN_REACH_COPY,		/* It stores the string OTHER there.  */
  REZZAN_REACH_APPEND,		/* It appends up to LIMIT items of OTHER.  */
  REZZAN_REACH_COMPARE,		/* It compares it with the string OTHER.  */
  REZZAN_REACH_CASE_COMPARE,
  REZZAN_REACH_CHARACTER,	/* It seeks the value OTHER or the terminator.  */
  REZZAN_REACH_ITEM,		/* It seeks only that value.  */
  REZZAN_REACH_WIDE = 16	/* Added if the items are of wchar_t.  */
};

/* Where compiled code remembers the object that a pointer was last in.  */

struct rezzan_extent
{
  /* The object's address is negated, so that it hides no leak.  */
  uintptr_t minus_start;
  size_t span;			/* A pointer this near that is in it too.  */
  size_t size;
  uintptr_t header;		/* These are the runtime's own.  */
  uint64_t sealed;
};

/* What operator new needs of a C++ library.  */

struct rezzan_cxx_library
{
  void (*(*get_new_handler) (void)) (void);
  void (*throw_bad_alloc) (void);
  /* Return what ALLOCATE does for SIZE and ALIGN, or null if it throws.  */
  void *(*call_catching) (void *(*allocate) (size_t, size_t), size_t size,
			  size_t align);
};

/* The plugin takes the types of the calls that it makes from these.  */

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The TAG bytes and the nonce; its low byte is zero.  */
extern uint64_t REZZAN_ABI_NAME (key);

/* Announce and withdraw the module whose sections have these bounds.  */
void REZZAN_ABI_NAME (load) (const struct rezzan_global *globals,
			     const struct rezzan_global *globals_end,
			     const uint8_t *units, const uint8_t *units_end);
void REZZAN_ABI_NAME (unload) (const uint8_t *units);

/* Use LIBRARY, which is part of the executable.  */
void REZZAN_ABI_NAME (use_cxx_library) (const struct rezzan_cxx_library *library);

/* After `load', announce the module's records from FIRST to END.  */
void REZZAN_ABI_NAME (load_linkage) (const struct rezzan_linkage *first,
				     const struct rezzan_linkage *end);

/* The caller is about to initialize the globals of UNIT; and has done so.  */
void REZZAN_ABI_NAME (begin_initializer) (unsigned unit);
void REZZAN_ABI_NAME (end_initializer) (void);

/* Check SIZE bytes at ADDRESS.  ACCESS has the WRITE and WORD bits.  */
void REZZAN_ABI_NAME (check) (const void *address, size_t size,
			      unsigned access);

/* A loop is about to make TURNS turns.  For each of COUNT streams of accesses,
   three arguments follow: the address and the size_t size of what the first turn
   touches, and the ptrdiff_t step to the next.  No page in such a range goes
   untouched.  Return nonzero if it is plain that no access will be bad.  */
int REZZAN_ABI_NAME (scan_loop) (size_t turns, unsigned count, ...);

/* Report a `memcpy' of SIZE bytes from FROM to TO, which overlap.  */
void REZZAN_ABI_NAME (overlap) (const void *to, const void *from, size_t size);

/* Check the trailing arguments, of which a library function is about to make
   USE.  */
void REZZAN_ABI_NAME (check_call) (unsigned use, size_t size, ...);

/* Poison the SIZE bytes of VARIABLE, whose scope ends; and make them
   usable again, if it has ended.  */
void REZZAN_ABI_NAME (leave_scope) (void *variable, size_t size);
void REZZAN_ABI_NAME (enter_scope) (void *variable, size_t size);

/* Guard the SIZE bytes at BLOCK, for ACTIVATION.  There is room for a
   header and a left redzone before them, and for REZZAN_ALLOCA_RIGHT bytes
   after.  */
void REZZAN_ABI_NAME (guard_alloca) (void *block, size_t size,
				     uint64_t activation);

/* Remove the tokens from the dead stack between LOW and HIGH.  */
void REZZAN_ABI_NAME (release_stack) (void *low, void *high);

/* Remove the tokens from the stack below the caller, which was reached
   by a jump that the runtime does not see.  */
void REZZAN_ABI_NAME (landed) (void);

/* In the wide layout, return a place off the stack for the record that
   FRAME describes, or else RECORD, the function's own room for it.  */
void *REZZAN_ABI_NAME (enter_frame) (const struct rezzan_frame *frame,
				     void *record);

/* Poison PLACE, which enter_frame returned for FRAME and RECORD.  */
void REZZAN_ABI_NAME (leave_frame) (const struct rezzan_frame *frame,
				    void *record, void *place);

/* As __sanitizer_annotate_contiguous_container, for a std::vector from START to
   END whose middle moves from OLD_MIDDLE to NEW_MIDDLE.  */
void REZZAN_ABI_NAME (annotate_vector) (const void *start, const void *end,
					const void *old_middle,
					const void *new_middle);

/* Poison the SIZE bytes at START, each until it is written.  This holds for
   one range at a time: the one after a fuzzer's input.  */
void REZZAN_ABI_NAME (poison_unwritten) (const volatile void *start,
					 size_t size);

/* With bounds=1, check an ACCESS of SIZE bytes at OFFSET from the member array at
   START, which may use EXTENT bytes and has the description NAME.  */
void REZZAN_ABI_NAME (check_member) (const void *start, size_t offset, size_t size,
				     unsigned access, size_t extent,
				     const char *name);

/* Check that such an access at OFFSET from ROOT, which points to a type of STRIDE
   bytes, starts in the object that holds ROOT.  */
void REZZAN_ABI_NAME (check_jump) (const void *root, size_t offset, size_t size,
				   unsigned access, size_t stride);

/* Make EXTENT describe that object, and return the offset of ROOT in it.  */
size_t REZZAN_ABI_NAME (find_extent) (const void *root,
				      struct rezzan_extent *extent);

/* Return how many items at START a library function touches, which does as the
   rezzan_reach HOW says with at most LIMIT.  */
size_t REZZAN_ABI_NAME (reach) (unsigned how, const void *start,
				const void *other, size_t limit);

/* Check that A and B, which are to be ordered or subtracted, are in one object.  */
void REZZAN_ABI_NAME (check_pair) (const void *a, const void *b);

/* With uninit=1, a twin of the process runs the same code with every unset bit
   inverted, and the two compare what they use.  */

/* VALUE is about to decide a branch, or to serve as an address, a length or a
   divisor.  Report it if it is not the twin's.  */
void REZZAN_ABI_NAME (use) (uint64_t value);

/* Make the SIZE bytes at START unset.  They are the variable NAME, which the
   caller declares; or, if that is null, a block from `alloca'.  */
void REZZAN_ABI_NAME (fill) (void *start, size_t size, const char *name);

/* Return an unset word for the variable NAME, which has no address.  */
uint64_t REZZAN_ABI_NAME (unset) (const char *name);

/* Return VALUE, which counts as set from now on: the twin gets ours.  */
uint64_t REZZAN_ABI_NAME (settle) (uint64_t value);

/* Likewise for the SIZE bytes at START, in place.  */
void REZZAN_ABI_NAME (settle_bytes) (const void *start, size_t size);

/* VALUE was made by a comparison, and is leaving the sight of the code at SITE,
   which is any fixed number.  WITNESS is a word made from what was compared, or
   0 if nothing was.  Return 1 if the caller is to invert the lowest bit of VALUE,
   which makes that unset; and otherwise 0.  */
uint64_t REZZAN_ABI_NAME (infect) (uint64_t witness, uint64_t value, uint64_t site);

/* Exempt code is about to call the C library, if CHANGE is 1, or has done so,
   if it is -1.  In between, what the library would use is settled instead.  */
void REZZAN_ABI_NAME (excuse_calls) (int change);

/* A loop over a fuzzer's inputs is about to start; it has run one input; and
   it is over.  The second ends the process if that input has leaked.  FRAME is
   null, or the caller's CFA if its own variables are to keep no block.  */
void REZZAN_ABI_NAME (begin_inputs) (void *frame);
void REZZAN_ABI_NAME (end_input) (void *frame);
void REZZAN_ABI_NAME (end_inputs) (void);

/* Return nonzero if end_input looks for leaks in this process.  */
int REZZAN_ABI_NAME (checks_inputs) (void);

/* As MAKE_CHILD, which is `fork', for a fork server that has read a request
   from the descriptor REQUESTS and answers on ANSWERS.  In a child this may
   return once for each of many inputs; in the server, only after them.  */
int REZZAN_ABI_NAME (serve) (int (*make_child) (void), int requests,
			     int answers);

/* Return nonzero unless it is sure that a call of FUNCTION, which is `fork',
   runs none of the program's code.  */
int REZZAN_ABI_NAME (fork_calls_back) (int (*function) (void));

/* As `serve', for a program that has a loop of its own.  In the server, the child
   that this returns may have run some inputs already.  */
int REZZAN_ABI_NAME (serve_loop) (int (*make_child) (void), int requests,
				  int answers);

/* In such a child, end a turn of the loop and wait for the next.  Return zero if the
   caller must do that instead, by stopping the process.  */
int REZZAN_ABI_NAME (await_turn) (void);

/* Return nonzero if the process has twins.  A fork server must then use
   serve_twins, and give each input a run of its own.  */
int REZZAN_ABI_NAME (has_twins) (void);

/* As `serve', but this returns in the twins too.  */
int REZZAN_ABI_NAME (serve_twins) (int (*make_child) (void), int requests,
				   int answers);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif /* !__ASSEMBLER__ */
#endif /* REZZAN_ABI_H */
