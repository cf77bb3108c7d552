/* The parser takes options as people write them, and names what is wrong.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-iquote [file dirname $::srcdir]/libzzan" } */

#include "../fuzz/options.c"

#define PARSE(...) parse ((const char *[]) { __VA_ARGS__, NULL })
#define OURS(text) PARSE ("REZZAN_OPTIONS=" text)

/* Each of these spellings says the same.  */

static void
test_spellings (void)
{
  static const char *const spellings[] = {
    "REZZAN_OPTIONS=redzone=64:symbolize=0:color=never",
    "REZZAN_OPTIONS=redzone=64,symbolize=no color=never",
    "REZZAN_OPTIONS=::redzone=64\r\n\r\nsymbolize=false\tcolor=never\r\n",
    "REZZAN_OPTIONS=\xef\xbb\xbfRedzone=64:SYMBOLIZE=Off:color=NEVER:",
    "REZZAN_OPTIONS= redzone = 64 : symbolize =0, color= never ",
    "REZZAN_OPTIONS=redzone='64':symbolize=\"0\" color = 'never'",
    "REZZAN_OPTIONS=redzone=128:symbolize=0:color=never:redzone=0064",
    "ASAN_OPTIONS=detect_leaks=0:redzone=64:strip_path_prefix='a:color=auto'"
    ":symbolize=0:color=never:quarantine_size_mb=-1:handle_segv=2:verbosity=0"
  };
  for (size_t i = 0; i < ARRAY_SIZE (spellings); i++)
    {
      struct zzan_options options = PARSE (spellings[i]);
      assert (options.redzone == 64 && !options.symbolize);
      assert (options.color == ZZAN_COLOR_NEVER && options.handle_segv);
      assert (options.quarantine_size == 64 << 20 && !*messages);
    }
  assert (!strcmp (OURS ("log_path='/a b:c,\"d'").log_path, "/a b:c,\"d"));
  assert (!strcmp (OURS ("log_path=/a=b%s").log_path, "/a=b%s"));
  assert (OURS ("").abort_on_error && !*messages);
}

/* Each of these gets its message, keeps the default, and loses no other
   setting.  */

static void
test_mistakes (void)
{
  static const char *const mistakes[][2] = {
    { "redzon=64", "REZZAN_OPTIONS: ignoring the unknown key 'redzon'" },
    { "print_legend=0", "unknown key 'print_legend'" },
    { "=1", "unknown key ''" },
    { "redzone=wide", "redzone='wide': expected a whole number" },
    { "redzone=-1", "redzone='-1'" },
    { "redzone=2049", "from 0 to 2048" },
    { "redzone=18446744073709551680", "from 0 to 2048" },
    { "redzone=64k", "redzone='64k'" },
    { "redzone=", "redzone=''" },
    { "redzone", "redzone=''" },
    { "symbolize=2", "symbolize='2': expected 0 or 1" },
    { "layout=narrow", "expected auto, compact or wide" },
    { "layout=''", "layout=''" },
    { "log_path=", "log_path='': expected 1 to 4095 bytes" }
  };
  for (size_t i = 0; i < ARRAY_SIZE (mistakes); i++)
    for (const char *separator = ": "; *separator; separator++)
      {
	char setting[100];
	snprintf (setting, sizeof setting, "REZZAN_OPTIONS=%s%cstats=1",
		  mistakes[i][0], *separator);
	struct zzan_options options = PARSE (setting);
	assert (strstr (messages, mistakes[i][1]));
	assert (options.stats && options.redzone == 32 && options.symbolize);
      }

  assert (OURS ("stats=1:log_path='open").stats);
  assert (strstr (messages, "'log_path' and all after it"));
  assert (PARSE ("ASAN_OPTIONS=exitcode=x").exitcode == 1);
  assert (strstr (messages, "ASAN_OPTIONS: ignoring exitcode='x'"));
  assert (!PARSE ("REZZAN_NONCE_SIZE=62").precision);
  assert (strstr (messages, "REZZAN_NONCE_SIZE='62'"));
}

/* Each key of ASan's works, or means nothing, or gets a message.  */

static void
test_asan_keys (void)
{
  PARSE ("ASAN_OPTIONS=protect_shadow_gap=0:print_scariness=0:coverage=false"
	 ":cov_pcs_out=:suppressions=:quarantine_size=-1");
  assert (!*messages);
  PARSE ("ASAN_OPTIONS=print_scariness=1");
  assert (strstr (messages, "ignoring print_scariness='1'"));
  assert (PARSE ("ASAN_OPTIONS=detect_all=1:redzone=64").redzone == 64);
  assert (strstr (messages, "ASAN_OPTIONS: ignoring the unknown key 'detect_"));

  assert (PARSE ("ASAN_OPTIONS=handle_abort=true").handle_abort == 1);
  assert (PARSE ("ASAN_OPTIONS=handle_abort=3").handle_abort == 0);
  assert (strstr (messages, "expected 0, 1 or 2"));
  assert (!OURS ("suppressions=a:suppressions=").suppressions);
}

static void
test_includes (void)
{
  assert (OURS ("include='# why\nredzone=64\r\n'").redzone == 64);
  assert (OURS ("include=redzone=64:redzone=96").redzone == 96);
  assert (OURS ("include_if_exists=/absent:stats=1").stats && !*messages);
  assert (OURS ("include=/absent:stats=1").stats);
  assert (strstr (messages, "cannot include '/absent': No such file"));

  char setting[300] = "REZZAN_OPTIONS=";
  for (int i = 0; i < MAX_INCLUDES; i++)
    strcat (setting, "include=");
  assert (PARSE (strcat (setting, "include=stats=1")).stats == 0);
  assert (strstr (messages, "at most 16 can be included"));
}

static void
test_longest_path (void)
{
  char setting[5000] = "REZZAN_OPTIONS=log_path=";
  memset (setting + strlen (setting), 'x', 4095);
  assert (strlen (PARSE (setting).log_path) == 4095);
  assert (!PARSE (strcat (setting, "x")).log_path && strlen (messages) < 200);
}

static void
test_variables (void)
{
  assert (PARSE ("REZZAN_NONCE_SIZE=61").precision == ZZAN_PRECISION_BYTE);
  assert (PARSE ("REZZAN_NONCE_SIZE= 64\r").precision == ZZAN_PRECISION_WORD);
  assert (PARSE ("REZZAN_POOL_SIZE=4294967296").pool_size == 1ul << 32);
  assert (PARSE ("REZZAN_STATS=1").stats);
  assert (PARSE ("REZZAN_DISABLED=TRUE").disabled);
  assert (!PARSE ("REZZAN_DISABLED=").disabled && !*messages);
  assert (!PARSE ("REZZAN_DISABLED_NOT=1").disabled);
}

static void
test_priorities (void)
{
  const char *asan = "ASAN_OPTIONS=quarantine_size_mb=1:layout=wide";
  const char *paper = "REZZAN_QUARANTINE_SIZE=5";
  const char *ours = "REZZAN_OPTIONS=quarantine_size_mb=3";
  assert (PARSE (asan).quarantine_size == 1 << 20 && !PARSE (asan).layout);
  assert (PARSE (paper, asan).quarantine_size == 5);
  assert (PARSE (ours, paper, asan).quarantine_size == 3 << 20);

  built_in.asan = "quarantine_size_mb=2:redzone=64";
  assert (OURS ("").quarantine_size == 2 << 20);
  assert (PARSE (asan).quarantine_size == 1 << 20);
  assert (PARSE (asan).redzone == 64);
  built_in.asan = NULL;

  const char *fuzzer = "__AFL_SHM_ID=7";
  assert (OURS ("").malloc_context_size == 30 && !OURS ("").under_fuzzer);
  assert (!PARSE (fuzzer).malloc_context_size && PARSE (fuzzer).under_fuzzer);
  assert (PARSE (fuzzer, "ASAN_OPTIONS=malloc_context_size=4")
	  .malloc_context_size == 4);

  assert (!OURS ("exitcode=3").abort_on_error);
  assert (OURS ("abort_on_error=1:exitcode=3").abort_on_error);
  assert (PARSE (fuzzer, "REZZAN_OPTIONS=exitcode=3").abort_on_error);
}

/* Run the fuzzer's harness on seeded strings of the syntax's pieces.  */

static void
test_random (void)
{
  static const char *const pieces[]
    = { "log_path", "report_name", "redzone", "handle_segv", "color", "=", "=",
	":", " ", "'", "\"", "2", "99999999999", "-1", "\xef\xbb", "auto",
	"include", "#", "\n" };
  srand (1);
  for (int i = 0; i < 2000; i++)
    {
      char text[200] = "";
      for (int count = rand () % 12; count > 0; count--)
	strcat (text, pieces[rand () % ARRAY_SIZE (pieces)]);
      LLVMFuzzerTestOneInput ((const uint8_t *) text, strlen (text));
    }
}

int
main (void)
{
  test_spellings ();
  test_mistakes ();
  test_asan_keys ();
  test_includes ();
  test_longest_path ();
  test_variables ();
  test_priorities ();
  test_random ();
  return 0;
}
