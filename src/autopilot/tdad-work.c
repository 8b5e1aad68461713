#include "autopilot/tdad-work.h"

#include "autopilot/tdad-landing.h"
#include "base/tdad-text.h"
#include "ops/tdad-run.h"
#include "project/tdad-scaffold.h"
#include "prompt/tdad-prompt.h"
#include "proof/tdad-store.h"
#include <glib/gi18n.h>

#define MAX_NOTE_CHARS 600

static void
free_attempt (gpointer data)
{
  TdadAttempt *attempt = data;

  g_strfreev (attempt->changed_files);
  g_free (attempt->notes);
  g_free (attempt->failure);
  g_free (attempt);
}

TdadWork *
tdad_work_new (const char *root, const char *key, const gboolean skip_step[TDAD_N_STEPS])
{
  TdadWork *self = g_new0 (TdadWork, 1);

  self->root = g_strdup (root);
  self->key = g_strdup (key);
  self->progress.phase = TDAD_PHASE_BEGIN;
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    self->progress.skip_step[step] = skip_step[step];
  self->attempts = g_ptr_array_new_with_free_func (free_attempt);
  return self;
}

void
tdad_work_free (TdadWork *self)
{
  g_free (self->root);
  g_free (self->key);
  g_free (self->note);
  g_clear_pointer (&self->project, tdad_project_unref);
  g_clear_pointer (&self->ledger, tdad_ledger_free);
  g_clear_pointer (&self->task, tdad_task_unref);
  g_clear_pointer (&self->result, tdad_result_free);
  g_ptr_array_unref (self->attempts);
  g_free (self);
}

/* Sets the note, and returns @event. */
G_GNUC_PRINTF (3, 4)
static TdadEvent
found (TdadWork *self, TdadEvent event, const char *format, ...)
{
  g_autofree char *note = NULL;
  va_list args;

  va_start (args, format);
  note = g_strdup_vprintf (format, args);
  va_end (args);
  g_free (self->note);
  self->note = tdad_text_to_line (note, MAX_NOTE_CHARS);
  return event;
}

static TdadEvent
broke (TdadWork *self, const GError *error)
{
  return found (self, TDAD_EVENT_BROKEN, "%s", error->message);
}

/* What is shown is not worth failing for; the next write that matters reports the same fault. */
static void
show (TdadWork *self, TdadActivity activity, const char *detail)
{
  tdad_store_write_activity (self->root, self->key, activity, detail, NULL);
}

/* Tests need no spec: the user may have written them first. */
static TdadEvent
look_at_files (TdadWork *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *tests
      = tdad_feature_read_real (self->project, self->feature, TDAD_FILE_TEST, &error);
  g_autofree char *spec = error == NULL ? tdad_feature_read_real (self->project, self->feature,
                                                                  TDAD_FILE_SPEC, &error)
                                        : NULL;
  g_autofree char *path = tdad_feature_find_file (self->project, self->feature,
                                                  spec != NULL ? TDAD_FILE_TEST : TDAD_FILE_SPEC);

  if (error != NULL)
    return broke (self, error);
  if (tests != NULL)
    return found (self, TDAD_EVENT_READY_TO_RUN, "%s", _("the tests are written"));
  return found (self, spec != NULL ? TDAD_EVENT_NO_TESTS : TDAD_EVENT_NO_SPEC,
                _("%s is missing or still a skeleton"), path);
}

static TdadEvent
begin (TdadWork *self)
{
  g_autoptr (GError) error = NULL;

  self->project = tdad_project_load (self->root);
  self->progress.max_fixes = self->project->config->max_fixes;
  self->feature = tdad_project_find_feature (self->project, self->key, &error);
  if (self->feature == NULL
      || !tdad_problems_check (self->project->problems, TDAD_CONFIG_FILE, &error)
      || (self->ledger = tdad_ledger_load (self->root, self->key, &error)) == NULL)
    return broke (self, error);
  return look_at_files (self);
}

char *
tdad_work_describe_step (const TdadWork *self)
{
  TdadStep step = (TdadStep)self->progress.phase;
  guint attempt = self->progress.attempts[step];
  guint limit = tdad_progress_get_limit (&self->progress, step);

  if (step == TDAD_STEP_FIX)
    return g_strdup_printf (_("fix %u of %u"), attempt, limit);
  if (step == TDAD_STEP_BDD)
    return attempt == 1 ? g_strdup (_("writing spec"))
                        : g_strdup_printf (_("spec, try %u of %u"), attempt, limit);
  return attempt == 1 ? g_strdup (_("writing tests"))
                      : g_strdup_printf (_("tests, try %u of %u"), attempt, limit);
}

static gboolean
write_task (TdadWork *self, GError **error)
{
  static const TdadActivity activities[TDAD_N_STEPS]
      = { TDAD_ACTIVITY_SPEC, TDAD_ACTIVITY_TESTS, TDAD_ACTIVITY_FIX };
  TdadStep step = (TdadStep)self->progress.phase;
  g_autofree char *detail = tdad_work_describe_step (self);

  show (self, activities[step], detail);
  if (self->task != NULL && self->task->step != step)
    g_ptr_array_set_size (self->attempts, 0);
  else if (self->attempts->len > 0)
    ((TdadAttempt *)self->attempts->pdata[self->attempts->len - 1])->failure
        = g_strdup (self->note);
  g_clear_pointer (&self->task, tdad_task_unref);
  self->task = tdad_task_new (self->project, self->feature, step, self->progress.attempts[step]);
  if (step == TDAD_STEP_TESTS && !tdad_scaffold_write (self->project, self->feature, error))
    return FALSE;

  g_autofree char *prompt
      = tdad_prompt_build (self->project, self->feature,
                           &(TdadPromptRequest){ .step = step,
                                                 .done_file = self->task->done_file,
                                                 .result = self->result,
                                                 .attempts = self->attempts },
                           error);
  return prompt != NULL && tdad_task_write (self->task, prompt, error)
         && tdad_ledger_open_step (self->ledger, error);
}

static TdadEvent
judge_answer (TdadWork *self, const TdadAnswer *answer)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) changed = tdad_ledger_close_step (self->ledger, &error);

  if (changed == NULL)
    return broke (self, error);

  TdadAttempt *attempt = g_new0 (TdadAttempt, 1);
  attempt->changed_files = g_strdupv ((GStrv)changed->pdata);
  attempt->notes = answer->text[0] != '\0' ? g_strdup (answer->text) : NULL;
  g_ptr_array_add (self->attempts, attempt);

  if (answer->kind == TDAD_ANSWER_STOPPED)
    return found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  if (answer->kind == TDAD_ANSWER_STUCK)
    return found (self, TDAD_EVENT_NEEDS_YOU, _("the agent is stuck: %s"), answer->text);
  if (answer->kind == TDAD_ANSWER_DISPUTE)
    return found (self, TDAD_EVENT_NEEDS_YOU, _("the agent disputes a test: %s"), answer->text);
  /* An agent that failed after doing something is judged by that, like any other. */
  if (answer->kind != TDAD_ANSWER_DONE && changed->len == 0)
    return found (self, TDAD_EVENT_BROKEN, "%s", answer->text);
  if (self->task->step == TDAD_STEP_FIX)
    return found (self, TDAD_EVENT_READY_TO_RUN, "%s", _("the agent is done"));
  return look_at_files (self);
}

static TdadEvent
run_tests (TdadWork *self, TdadOutputFunc on_output, gpointer output_data, GCancellable *cancel)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  g_autoptr (GPtrArray) runs = NULL;
  g_autoptr (GError) error = NULL;

  show (self, TDAD_ACTIVITY_RUN, NULL);
  g_ptr_array_add (features, (gpointer)self->feature);
  runs = tdad_run_features (self->project, features, on_output, output_data, cancel, &error);
  if (runs == NULL)
    return broke (self, error);

  TdadFeatureRun *run = runs->pdata[0];
  const char *reason = run->verdict->reason;
  g_clear_pointer (&self->result, tdad_result_free);
  self->result = g_steal_pointer (&run->result);
  if (self->result->end == TDAD_RUN_CANCELLED)
    return found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  if (run->verdict->state == TDAD_STATE_GREEN)
    return found (self, TDAD_EVENT_GREEN, "%s", reason);
  if (run->verdict->state == TDAD_STATE_ERROR)
    return found (self, TDAD_EVENT_COULD_NOT_RUN, "%s", reason);

  /* No change to the app can mend these, unless a change to the app caused them. */
  gboolean is_in_tests = self->result->end == TDAD_RUN_TESTS_BROKEN
                         || (self->result->end == TDAD_RUN_COMPLETE
                             && tdad_result_count (self->result, TDAD_TEST_FAILED) == 0);
  gboolean was_fixed = self->progress.attempts[TDAD_STEP_FIX] > 0;
  return found (self, is_in_tests && !was_fixed ? TDAD_EVENT_NO_TESTS : TDAD_EVENT_RED, "%s",
                reason);
}

static TdadEvent
land (TdadWork *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *outcome = NULL;

  show (self, TDAD_ACTIVITY_LANDING, NULL);
  outcome = tdad_landing_commit_feature (self->project, self->feature, self->ledger, self->note,
                                         &error);
  if (outcome == NULL)
    return found (self, TDAD_EVENT_NEEDS_YOU, _("green, but not committed: %s"), error->message);
  return found (self, TDAD_EVENT_LANDED, "%s; %s", self->note, outcome);
}

static void
advance (TdadWork *self, TdadEvent event)
{
  TdadProgress *progress = &self->progress;

  tdad_progress_advance (progress, event);
  if (progress->phase != TDAD_PHASE_ENDED)
    return;
  if (progress->ran_out)
    found (self, event, _("no attempts left: %s"), self->note);
  else if (progress->ending == TDAD_ENDING_PREPARED)
    found (self, event, "%s", _("the chosen steps are done"));
  if (progress->ending == TDAD_ENDING_NEEDS_YOU || progress->ending == TDAD_ENDING_ERROR)
    show (self, TDAD_ACTIVITY_NEEDS_YOU, self->note);
  else
    show (self, TDAD_ACTIVITY_NONE, NULL);
}

gboolean
tdad_work_do_phase (TdadWork *self, TdadOutputFunc on_output, gpointer output_data,
                    GCancellable *cancel)
{
  TdadPhase phase = self->progress.phase;
  g_autoptr (GError) error = NULL;

  /* Work that is green is worth the moment that landing takes. */
  if (phase == TDAD_PHASE_LAND)
    advance (self, land (self));
  else if (g_cancellable_is_cancelled (cancel))
    advance (self, found (self, TDAD_EVENT_STOPPED, "%s", _("stopped")));
  else if (phase == TDAD_PHASE_BEGIN)
    advance (self, begin (self));
  else if (phase == TDAD_PHASE_RUN)
    advance (self, run_tests (self, on_output, output_data, cancel));
  else if (write_task (self, &error))
    return TRUE;
  else
    advance (self, broke (self, error));
  return FALSE;
}

void
tdad_work_take_answer (TdadWork *self, const TdadAnswer *answer)
{
  advance (self, judge_answer (self, answer));
}
