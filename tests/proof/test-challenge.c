/* A run is written as its tests: `+a` passed and `-a` failed. `!` is a run that did not load,
 * and `?` one that hung. The seal has a and b, of which only a failed before the fix. */

#include "base/tdad-reason.h"
#include "proof/tdad-challenge.h"

typedef struct {
  const char *with_fix;
  const char *again;
  const char *without_fix;
  const char *fault; /* a part of it, or NULL */
} Case;

static const Case cases[] = {
  { "+a +b +new", NULL, "-a +b -new", NULL },
  { "+a +b +new", NULL, "!", NULL },
  { "+a +b -new", "+a +b -new", "-a +b -new", NULL },
  /* The fix broke something that worked. */
  { "+a +b -new", "+a +b -new", "-a +b +new", NULL },
  /* An old test gained an assertion. */
  { "-a +b", "-a +b", "-a +b", NULL },
  { "+a +b -new +idle", "+a +b -new +idle", "-a +b -new +idle", NULL },
  { "?", "?", "-a +b -new", NULL },
  { "?", "?", "!", NULL },

  { "?", "+a +b +new", NULL, "no longer run: hangs" },
  { "?", "?", "?", "could not run without the fix: hangs" },
  { "?", "?", "+a +b -new", "now pass without the fix: a" },
  { "!", NULL, NULL, "no longer run: does not load" },
  { "+a +new", NULL, NULL, "sealed tests no longer run: b" },
  { "+a +b +b", NULL, NULL, "no test with a new name" },
  { "+a +b -new", "+a +b +new", NULL, "only some of the time: new" },
  { "+a +b +new +idle", NULL, "-a +b -new +idle", "do not test it: idle" },
  { "+a +b +new", NULL, "+a +b -new", "now pass without the fix: a" },
  { "+a +b -new", "+a +b -new", "+a +b -new", "now pass without the fix: a" },
};

static TdadResult *
make_result (const char *run)
{
  if (run == NULL)
    return NULL;
  if (g_str_equal (run, "!"))
    return tdad_result_new_ended (TDAD_RUN_APP_BROKEN, "does not load", NULL);
  if (g_str_equal (run, "?"))
    return tdad_result_new_ended (TDAD_RUN_UNSOUND, "hangs", NULL);

  g_auto (GStrv) tests = g_strsplit (run, " ", -1);
  TdadResult *result = tdad_result_new ();
  for (char **test = tests; *test != NULL; test++)
    tdad_result_add_test (result, *test + 1, **test == '+' ? TDAD_TEST_PASSED : TDAD_TEST_FAILED);
  return result;
}

static char *
judge (const Case *runs)
{
  TdadSeal seal = { .tests = (char *[]){ (char *)"a", (char *)"b", NULL } };
  g_autoptr (TdadResult) with_fix = make_result (runs->with_fix);
  g_autoptr (TdadResult) again = make_result (runs->again);
  g_autoptr (TdadResult) without_fix = make_result (runs->without_fix);
  g_autofree char *fault = tdad_challenge_judge_with_fix (&seal, with_fix, again);

  if (fault == NULL && without_fix != NULL)
    fault = tdad_challenge_judge_without_fix (&seal, (const char *[]){ "a", NULL }, with_fix,
                                              without_fix);
  return tdad_reason_word_in_english (fault);
}

static void
test_judgement (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *fault = judge (&cases[i]);

    if (cases[i].fault == NULL ? fault != NULL : !fault || !strstr (fault, cases[i].fault))
      g_test_fail_printf ("row %u: %s", i, fault != NULL ? fault : "no fault");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/challenge/judgement", test_judgement);
  return g_test_run ();
}
