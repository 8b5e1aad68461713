#include "base/tdad-json.h"
#include "job/tdad-job-record.h"

static TdadJobState *
read_job (const char *text, GError **error)
{
  g_autoptr (JsonObject) json = tdad_json_parse (text, NULL);

  g_assert_nonnull (json);
  return tdad_job_record_read (json, error);
}

static void
check_migrated (const TdadJobState *state)
{
  const TdadJobAttempt *attempt = state->log->pdata[0];

  g_assert_cmpint (state->phase, ==, TDAD_PHASE_OPEN);
  g_assert_cmpint (state->resume, ==, TDAD_PHASE_STEP);
  g_assert_cmpint (state->step, ==, TDAD_STEP_MERGE);
  g_assert_cmpuint (state->attempts[TDAD_STEP_BDD], ==, 1);
  g_assert_cmpuint (state->attempts[TDAD_STEP_TESTS], ==, 2);
  g_assert_cmpuint (state->attempts[TDAD_STEP_FIX], ==, 3);
  g_assert_cmpuint (state->attempts[TDAD_STEP_MERGE], ==, 4);
  g_assert_true (state->is_attempt_open && state->is_approved && state->has_rewritten_action);
  g_assert_true (state->tests.were_written && state->tests.need_vetting
                 && state->tests.lost_a_helper);
  g_assert_cmpstr (state->note, ==, "note");
  g_assert_cmpstr (state->user_note, ==, "user");
  g_assert_cmpstr (state->dispute.text, ==, "wrong");
  g_assert_cmpstr (state->remarks->pdata[0], ==, "one; two");
  g_assert_cmpstr (state->conflicts[0], ==, "a.js");
  g_assert_cmpstr (state->tests.red[0], ==, "adds");
  g_assert_cmpstr (state->grants.features[0], ==, "other");
  g_assert_cmpint (state->grants.writer, ==, TDAD_WRITER_DISPUTED);
  g_assert_cmpint (attempt->step, ==, TDAD_STEP_TESTS);
  g_assert_cmpstr (attempt->files[0], ==, "b.js");
  g_assert_cmpstr (attempt->notes, ==, "tried");
  g_assert_cmpstr (attempt->failure, ==, "red");
}

static void
test_version_1_keeps_everything (void)
{
  g_autoptr (TdadJobState) state = read_job (
      "{\"resume\": 3, \"specAttempts\": 1, \"testsAttempts\": 2, \"fixAttempts\": 3,"
      " \"mergeAttempts\": 4, \"attemptOpen\": 1, \"note\": \"note\", \"userNote\": \"user\","
      " \"dispute\": \"wrong\", \"remarks\": \"one; two\", \"conflicts\": [\"a.js\"],"
      " \"needsVetting\": 1, \"lostHelper\": 1, \"wroteTests\": 1, \"redTests\": [\"adds\"],"
      " \"remit\": 2, \"unlocked\": [\"other\"], \"disputedAction\": 1, \"diffApproved\": 1,"
      " \"attempts\": [{\"step\": 1, \"files\": [\"b.js\"], \"notes\": \"tried\","
      " \"failure\": \"red\"}]}",
      NULL);
  g_autoptr (JsonObject) json = json_object_new ();

  check_migrated (state);
  tdad_job_record_write (state, json);

  g_autofree char *text = tdad_json_format (json);
  g_autoptr (TdadJobState) again = read_job (text, NULL);
  check_migrated (again);
}

static void
test_version_1_phases (void)
{
  static const struct {
    int number;
    TdadPhase phase;
  } cases[] = { { 0, TDAD_PHASE_STEP },
                { 10, TDAD_PHASE_OPEN },
                { 11, TDAD_PHASE_RUN },
                { 12, TDAD_PHASE_LAND },
                { -7, TDAD_PHASE_OPEN } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text
        = g_strdup_printf ("{\"resume\": %d, \"remarks\": null}", cases[i].number);
    g_autoptr (TdadJobState) state = read_job (text, NULL);

    g_assert_cmpint (state->resume, ==, cases[i].phase);
    g_assert_cmpuint (state->remarks->len, ==, 0);
  }
}

static void
test_newer_version_is_refused (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_job ("{\"state\": {\"version\": 3}}", &error));
  g_assert_nonnull (strstr (error->message, "update TDAD"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/job-record/v1/everything", test_version_1_keeps_everything);
  g_test_add_func ("/job-record/v1/phases", test_version_1_phases);
  g_test_add_func ("/job-record/newer", test_newer_version_is_refused);
  return g_test_run ();
}
