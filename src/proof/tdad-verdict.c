#include "proof/tdad-verdict.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

TdadVerdict *
tdad_verdict_new (TdadState state, const char *reason)
{
  TdadVerdict *self = g_new0 (TdadVerdict, 1);

  self->state = state;
  self->code = g_strdup (reason);
  self->reason = tdad_reason_word (reason);
  return self;
}

static char *
describe_outcome (const TdadResult *result, TdadTestOutcome outcome)
{
  g_auto (GStrv) list = tdad_result_list_titles (result, outcome);
  g_autofree char *titles = tdad_text_list_strings ((const char *const *)list);
  guint count = tdad_result_count (result, outcome);
  guint all = result->tests->len;

  switch (outcome) {
  case TDAD_TEST_PASSED:
    return tdad_reason_new_plural ("%u test passed", "%u tests passed", count, count);
  case TDAD_TEST_FAILED:
    return tdad_reason_new_plural ("%u of %u test failed", "%u of %u tests failed", all, count,
                                   all);
  case TDAD_TEST_SKIPPED:
    return tdad_reason_new (N_("skipped: %s"), titles);
  case TDAD_TEST_FLAKY:
    return tdad_reason_new (N_("flaky: %s"), titles);
  case TDAD_TEST_EXPECTED_TO_FAIL:
    return tdad_reason_new (N_("marked as expected to fail: %s"), titles);
  case TDAD_TEST_UNFINISHED:
    return tdad_reason_new (N_("unfinished: %s"), titles);
  }
  g_return_val_if_reached (NULL);
}

static char *
find_faults (const TdadResult *result)
{
  char *faults = NULL;

  if (result->tests->len == 0)
    return tdad_reason_new (N_("the test file has no tests"));
  for (TdadTestOutcome outcome = TDAD_TEST_FAILED; outcome <= TDAD_TEST_UNFINISHED; outcome++)
    if (tdad_result_count (result, outcome) > 0)
      faults = tdad_reason_join (faults, describe_outcome (result, outcome));

  g_autoptr (GPtrArray) catching = g_ptr_array_new ();
  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    if (test->outcome == TDAD_TEST_PASSED && test->failed_assertions > 0)
      g_ptr_array_add (catching, test->title);
  }

  g_autofree char *titles = tdad_text_list (catching);
  return catching->len > 0
             ? tdad_reason_join (faults,
                                 tdad_reason_new (N_("catches a failed assertion: %s"), titles))
             : faults;
}

static TdadVerdict *
judge_tests (const TdadResult *result)
{
  g_autofree char *faults = find_faults (result);
  g_autofree char *count = describe_outcome (result, TDAD_TEST_PASSED);

  return faults != NULL ? tdad_verdict_new (TDAD_STATE_RED, faults)
                        : tdad_verdict_new (TDAD_STATE_GREEN, count);
}

TdadVerdict *
tdad_verdict_judge (const TdadResult *result)
{
  switch (result->end) {
  case TDAD_RUN_COMPLETE:
    return judge_tests (result);
  case TDAD_RUN_TESTS_BROKEN:
  case TDAD_RUN_APP_BROKEN:
  case TDAD_RUN_UNSOUND:
    return tdad_verdict_new (TDAD_STATE_RED, result->problem);
  case TDAD_RUN_IMPOSSIBLE:
    return tdad_verdict_new (TDAD_STATE_ERROR, result->problem);
  case TDAD_RUN_CANCELLED:
    return tdad_verdict_new (TDAD_STATE_PENDING, result->problem);
  }
  g_return_val_if_reached (NULL);
}

void
tdad_verdict_free (TdadVerdict *self)
{
  g_free (self->reason);
  g_free (self->code);
  g_free (self);
}

void
tdad_verdict_remark (TdadVerdict *self, char *remark)
{
  self->code = tdad_reason_join (self->code, remark);
  g_free (self->reason);
  self->reason = tdad_reason_word (self->code);
}

TdadVerdict *
tdad_verdict_judge_sealed (const TdadResult *result, const TdadSeal *seal, GPtrArray *broken)
{
  TdadVerdict *self = tdad_verdict_judge (result);
  g_autoptr (GPtrArray) missing = tdad_seal_list_missing (seal, result);
  g_autofree char *missing_list = tdad_text_list (missing);
  g_autofree char *broken_list = tdad_text_list (broken);
  gboolean lacks_tests = result->end == TDAD_RUN_COMPLETE && missing->len > 0;

  if (lacks_tests)
    tdad_verdict_remark (self, tdad_reason_new (N_("sealed tests are missing: %s"), missing_list));
  if (broken->len > 0)
    tdad_verdict_remark (self, tdad_reason_new (N_("changed since the seal: %s"), broken_list));
  if (self->state == TDAD_STATE_GREEN && broken->len > 0)
    self->state = TDAD_STATE_REVIEW;
  else if (self->state == TDAD_STATE_GREEN && lacks_tests)
    self->state = TDAD_STATE_RED;
  return self;
}
