#include "proof/tdad-challenge.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

GStrv
tdad_challenge_list_added (const TdadSeal *seal, const TdadResult *result)
{
  g_autoptr (GStrvBuilder) added = g_strv_builder_new ();

  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];

    if (seal->tests == NULL || !g_strv_contains ((const char *const *)seal->tests, test->title))
      g_strv_builder_add (added, test->title);
  }
  return g_strv_builder_end (added);
}

/* Those of @titles that passed in @result, as a list for people; or NULL. */
static char *
list_passed (const TdadResult *result, const char *const *titles)
{
  g_auto (GStrv) passed = tdad_result_list_titles (result, TDAD_TEST_PASSED);
  g_autoptr (GPtrArray) both = g_ptr_array_new ();

  for (guint i = 0; passed[i] != NULL; i++)
    if (g_strv_contains (titles, passed[i]))
      g_ptr_array_add (both, passed[i]);
  return both->len > 0 ? tdad_text_list (both) : NULL;
}

gboolean
tdad_challenge_broke_off (const TdadResult *result)
{
  return result->end == TDAD_RUN_UNSOUND || result->end == TDAD_RUN_IMPOSSIBLE;
}

gboolean
tdad_challenge_has_failed (const TdadResult *result)
{
  return tdad_challenge_broke_off (result) || tdad_result_count (result, TDAD_TEST_FAILED) > 0;
}

/* Under Node, a line that throws after the file has declared a test breaks the run off too. */
static gboolean
threw_before_additions (const TdadSeal *seal, const TdadResult *result)
{
  g_auto (GStrv) added = tdad_challenge_list_added (seal, result);

  return added[0] == NULL && result->detail != NULL
         && g_regex_match_simple ("\\n\\s+at ", result->detail, G_REGEX_RAW, 0);
}

char *
tdad_challenge_judge_with_fix (const TdadSeal *seal, const TdadResult *result,
                               const TdadResult *again)
{
  /* The fix may hang or crash on the new values. The run without the fix shows whether the fix is
   * the cause. */
  if (tdad_challenge_broke_off (result) && again != NULL && tdad_challenge_broke_off (again)
      && !threw_before_additions (seal, result))
    return NULL;
  if (result->end != TDAD_RUN_COMPLETE)
    return tdad_reason_new (N_("the tests no longer run: %s"), result->problem);

  g_autoptr (GPtrArray) missing = tdad_seal_list_missing (seal, result);
  g_auto (GStrv) added = tdad_challenge_list_added (seal, result);
  g_auto (GStrv) failed = tdad_result_list_titles (result, TDAD_TEST_FAILED);
  g_autofree char *list = NULL;

  if (missing->len > 0) {
    list = tdad_text_list (missing);
    return tdad_reason_new (N_("these sealed tests no longer run: %s"), list);
  }
  if (added[0] == NULL && failed[0] == NULL)
    return tdad_reason_new (N_("no test with a new name was added"));
  if (again != NULL && (list = list_passed (again, (const char *const *)failed)) != NULL)
    return tdad_reason_new (N_("these tests fail only some of the time: %s"), list);
  return NULL;
}

char *
tdad_challenge_judge_without_fix (const TdadSeal *seal, const char *const *red,
                                  const TdadResult *with_fix, const TdadResult *without_fix)
{
  g_auto (GStrv) added = tdad_challenge_list_added (seal, with_fix);
  g_autofree char *weakened = list_passed (without_fix, red);
  g_autofree char *idle = list_passed (without_fix, (const char *const *)added);

  if (without_fix->end == TDAD_RUN_IMPOSSIBLE
      || (tdad_challenge_broke_off (with_fix) && tdad_challenge_broke_off (without_fix)))
    return tdad_reason_new (N_("the tests could not run without the fix: %s"),
                            without_fix->problem);
  if (weakened != NULL)
    return tdad_reason_new (N_("these sealed tests now pass without the fix: %s"), weakened);
  /* A failure is never thrown away. A test that passes without the fix and fails with it shows what
   * the fix broke. */
  if (idle != NULL && !tdad_challenge_has_failed (with_fix))
    return tdad_reason_new (N_("these tests pass without the fix too, so they do not test it: %s"),
                            idle);
  return NULL;
}
