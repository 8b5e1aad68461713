/* Running a job's tests: proving new ones red, and judging sealed ones. */

#include "job/tdad-work-private.h"

#include "base/tdad-text.h"
#include "project/tdad-scaffold.h"
#include "proof/tdad-feature-run.h"
#include "proof/tdad-red-first.h"
#include "proof/tdad-test-turn.h"
#include "proof/tdad-verdict.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store.h"
#include "workspace/tdad-change-set.h"

#define MAX_IDLE_FIXES 2

/* A green counts only once it has landed, so that one is not recorded here. */
static TdadEvent
record_red (TdadWork *self, GPtrArray *runs, TdadEvent event, const char *reason)
{
  TdadFeatureRun *run = runs->pdata[0];
  g_autofree char *kept = g_strdup (reason);
  g_autoptr (GError) error = NULL;

  tdad_verdict_free (run->verdict);
  run->verdict = tdad_verdict_new (event == TDAD_EVENT_COULD_NOT_RUN || event == TDAD_EVENT_BROKEN
                                       ? TDAD_STATE_ERROR
                                       : TDAD_STATE_RED,
                                   kept);
  return tdad_feature_runs_record_draft (self->home, runs, &error)
             ? tdad_work_found (self, event, "%s", kept)
             : tdad_work_broke (self, error);
}

/* No agent rewrites a test that is the user's own. */
static TdadEvent
refuse_tests (TdadWork *self, GPtrArray *runs, const char *fault)
{
  g_clear_pointer (&((TdadFeatureRun *)runs->pdata[0])->seal, tdad_seal_free);

  TdadEvent event = record_red (self, runs, TDAD_EVENT_NO_TESTS, fault);
  if (event == TDAD_EVENT_NO_TESTS
      && (tdad_feature_has_attached_test (self->project, self->feature)
          || !tdad_feature_has_real (self->project, self->feature, TDAD_FILE_SPEC)))
    return tdad_work_ask (self, TDAD_DECISION_STUCK, _("mend its tests, then retry: %s"), fault);
  return event;
}

/* A new action must not be what makes a test pass. */
static char *
find_lost_red (const TdadWork *self, const TdadResult *result)
{
  g_autoptr (GPtrArray) lost = g_ptr_array_new ();

  for (guint i = 0; self->record->remit == TDAD_REMIT_ACTION_ONLY && i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    if (test->outcome == TDAD_TEST_PASSED
        && g_strv_contains ((const char *const *)self->record->red_tests, test->title))
      g_ptr_array_add (lost, test->title);
  }

  g_autofree char *list = tdad_text_list (lost);
  return lost->len > 0 ? g_strdup_printf (_("with the new action, these tests pass although the "
                                            "feature is not built: %s"),
                                          list)
                       : NULL;
}

/* The features whose tests the writer was allowed to change are checked and sealed again too. */
static char *
vet_unlocked (TdadWork *self, const TdadRunOptions *options, GError **error)
{
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  for (guint i = 0; self->record->unlocked[i] != NULL; i++) {
    const TdadNode *other
        = tdad_graph_get_feature (self->project->graph, self->record->unlocked[i]);
    TdadFeatureRun *run = other != NULL ? tdad_feature_runs_add_sealed (runs, self->home,
                                                                        self->project, other, NULL)
                                        : NULL;
    g_autoptr (GPtrArray) broken = run != NULL && run->seal != NULL
                                       ? tdad_seal_list_broken (run->seal, self->project, other)
                                       : NULL;

    if (run != NULL && (broken == NULL || broken->len == 0))
      g_ptr_array_remove (runs, run);
  }
  if (runs->len > 0 && !tdad_feature_runs_execute (self->home, self->project, runs, options, error))
    return NULL;
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    g_autofree char *fault
        = run->has_tests
              ? tdad_red_first_find_fault (self->project, run->feature, run->result, options)
              : g_strdup (run->verdict->reason);
    g_autofree char *remark
        = g_strdup_printf (_("the tests of %s were changed, as you approved"), run->feature->key);

    if (fault != NULL)
      return g_strconcat (run->feature->key, ": ", fault, NULL);
    run->as_run->seen_red = run->seal->seen_red;
    tdad_seal_take_result (run->as_run, run->result);
    tdad_job_record_remark (self->record, remark);
    if (!tdad_work_write_proof (self, run->feature, run->as_run, error))
      return NULL;
  }
  return NULL;
}

static gboolean
tidy (TdadWork *self, GError **error)
{
  return self->place.slot == NULL
         || tdad_slot_tidy (self->place.slot, self->record->head, self->branch, error);
}

static TdadEvent
judge_sealed (TdadWork *self, GPtrArray *runs, gboolean was_red)
{
  const TdadFeatureRun *run = runs->pdata[0];
  g_autoptr (GPtrArray) app_changes
      = tdad_change_set_list (self->record->files, tdad_path_is_outside_tests);

  if (run->verdict->state != TDAD_STATE_GREEN)
    return record_red (self, runs, TDAD_EVENT_RED, run->verdict->reason);
  if (was_red && self->was_fixed && app_changes->len == 0) {
    record_red (self, runs, TDAD_EVENT_RED,
                _("the tests pass now although no file of the app has changed: they are flaky, or "
                  "rest on something that git ignores"));
    return self->record->is_in_place
               ? tdad_work_ask (self, TDAD_DECISION_STUCK, "%s", self->record->note)
               : TDAD_EVENT_RED;
  }

  /* A check that only runs under a condition may have stopped running. */
  g_autofree char *fault = self->record->wrote_tests
                               ? tdad_red_first_inspect (self->project, self->feature, run->result)
                               : NULL;
  if (fault != NULL)
    return refuse_tests (self, runs, fault);
  return tdad_work_found (self, TDAD_EVENT_GREEN, "%s", run->verdict->reason);
}

static TdadEvent
vet (TdadWork *self, GPtrArray *runs, const TdadRunOptions *options)
{
  TdadJobRecord *record = self->record;
  TdadFeatureRun *run = runs->pdata[0];
  g_autoptr (GError) error = NULL;
  g_autofree char *fault = run->broken->len > 0
                               ? g_strdup (_("the tests change their own files when they run"))
                               : find_lost_red (self, run->result);

  if (fault == NULL)
    fault = tdad_red_first_find_fault (self->project, self->feature, run->result, options);
  if (fault == NULL && tidy (self, &error))
    fault = vet_unlocked (self, options, &error);
  if (error != NULL || g_cancellable_set_error_if_cancelled (options->cancel, &error))
    return tdad_work_broke (self, error);
  if (fault != NULL)
    return refuse_tests (self, runs, fault);

  if (record->needs_vetting)
    g_clear_pointer (&record->user_note, g_free);
  g_strfreev (record->unlocked);
  record->unlocked = g_new0 (char *, 1);

  int brought_back = tdad_work_seal (self, run->result, &error)
                         ? tdad_change_set_unshelve (record->files, NULL, self->home,
                                                     self->project->root, &error)
                         : -1;
  if (brought_back < 0 || !tdad_work_save (self, &error))
    return tdad_work_broke (self, error);
  g_clear_pointer (&run->seal, tdad_seal_free);
  run->seal = tdad_seal_copy (record->seal);
  if (record->wrote_tests)
    tdad_history_add_generated (self->home, self->key, (const char *const *)run->seal->tests);

  TdadEvent event = judge_sealed (self, runs, FALSE);
  return brought_back > 0 && event != TDAD_EVENT_BROKEN ? TDAD_EVENT_READY_TO_RUN : event;
}

static TdadEvent
judge (TdadWork *self, GPtrArray *runs, const TdadRunOptions *options)
{
  const TdadSeal *seal = self->record->seal;
  const TdadFeatureRun *run = runs->pdata[0];
  gboolean was_red = self->result != NULL && tdad_result_failed_in_app (self->result);
  gboolean could_run = self->result != NULL && self->result->end != TDAD_RUN_IMPOSSIBLE;

  if (run->result->end == TDAD_RUN_CANCELLED)
    return tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  g_clear_pointer (&self->result, tdad_result_free);
  self->result = tdad_result_copy (run->result);
  if (!run->has_tests)
    return tdad_work_look_at_files (self);
  /* It costs an attempt only if that attempt is what broke it. */
  if (run->verdict->state == TDAD_STATE_ERROR) {
    if (self->was_fixed && could_run)
      self->result->end = TDAD_RUN_UNSOUND;
    return record_red (self, runs,
                       self->was_fixed && could_run ? TDAD_EVENT_RED : TDAD_EVENT_COULD_NOT_RUN,
                       run->verdict->reason);
  }
  if (seal == NULL || self->record->needs_vetting
      || (seal->tests == NULL && run->result->end == TDAD_RUN_COMPLETE && run->broken->len == 0))
    return vet (self, runs, options);
  return judge_sealed (self, runs, was_red);
}

static TdadEvent
fail_to_install (TdadWork *self, const GError *error)
{
  g_autoptr (GPtrArray) app_changes = tdad_change_set_list (self->record->files, tdad_path_is_app);
  const char *output = self->place.slot->generator_output;
  /* A fix of an earlier run may be what broke it. */
  gboolean has_fix
      = self->was_fixed
        || (app_changes->len > 0 && self->record->seal != NULL && !self->record->needs_vetting);

  if (!has_fix || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return tdad_work_broke (self, error);
  g_clear_pointer (&self->result, tdad_result_free);
  self->result = tdad_result_new ();
  tdad_result_set_end (self->result, TDAD_RUN_APP_BROKEN,
                       output != NULL ? _("building or generating its code fails")
                                      : _("its dependencies do not install"),
                       output != NULL ? output : error->message);
  return tdad_work_found (self, TDAD_EVENT_RED, "%s", error->message);
}

static TdadEvent
refuse_fixed_address (TdadWork *self, const char *address)
{
  TdadEvent event = self->record->wrote_tests && self->record->needs_vetting ? TDAD_EVENT_NO_TESTS
                                                                             : TDAD_EVENT_BROKEN;

  tdad_work_found (self, event,
                   _("the tests use the hard-coded address %s, but the app gets a new port for "
                     "each run; use relative URLs"),
                   address);
  if (event == TDAD_EVENT_BROKEN)
    tdad_store_write_state (self->home, self->key, TDAD_STATE_ERROR, self->record->note, NULL);
  return event;
}

TdadEvent
tdad_work_run (TdadWork *self, const TdadRunOptions *options)
{
  TdadJobRecord *record = self->record;
  TdadSlot *slot = self->place.slot;
  g_autoptr (GError) error = NULL;
  g_autofree char *address = tdad_red_first_find_fixed_address (self->project, self->feature);

  if (address != NULL)
    return refuse_fixed_address (self, address);
  if (!tdad_work_store (self, TDAD_ACTIVITY_RUN, NULL, &error))
    return tdad_work_broke (self, error);
  if (slot != NULL
      && !(tdad_slot_install (slot, self->project->config, options->cancel, &error)
           && tdad_work_save (self, &error)))
    return fail_to_install (self, error);

  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();
  g_auto (GStrv) variables
      = tdad_slot_dup_variables (slot != NULL ? slot->number : 1, self->project->config);
  TdadRunOptions in_slot = *options;
  TdadEvent event = TDAD_EVENT_BROKEN;
  in_slot.variables = (const char *const *)variables;
  tdad_feature_runs_add (
      runs, self->feature,
      record->seal != NULL && !record->needs_vetting ? tdad_seal_copy (record->seal) : NULL);

  TdadLock *turn = tdad_test_turn_take (self->home, options->cancel);
  if (tdad_feature_runs_execute (self->home, self->project, runs, &in_slot, &error))
    event = judge (self, runs, &in_slot);
  g_clear_pointer (&turn, tdad_lock_release);
  self->was_fixed = FALSE;
  if (event == TDAD_EVENT_RED && self->idle_fixes >= MAX_IDLE_FIXES)
    event = tdad_work_ask (self, TDAD_DECISION_STUCK,
                           _("twice in a row, the agent changed nothing: %s"), record->note);
  return error == NULL && tidy (self, &error) ? event : tdad_work_broke (self, error);
}
