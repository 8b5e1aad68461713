#include "job/tdad-commit-message.h"

#include "base/tdad-error.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "job/tdad-decide.h"
#include "job/tdad-job-record.h"
#include "project/spec/tdad-scenario-match.h"
#include "project/tdad-commit-text.h"
#include "project/tdad-feature-files.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-store-jobs.h"
#include "store/tdad-store-messages.h"
#include <glib/gi18n.h>

typedef struct {
  const char *home;
  const TdadNode *feature;
  const TdadJobState *state;
  const TdadWorkspaceRecord *record;
  const TdadGherkin *spec; /* or NULL */
  gboolean has_trailers;
} Work;

/* In a fresh clone, only the history knows that the feature worked before. */
static gboolean
has_worked_before (const Work *work)
{
  const char *key = work->feature->key;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (work->home, key, NULL);
  g_autoptr (GHashTable) marks = tdad_history_read_marks (work->home, NULL);
  const TdadTestMarks *own = marks != NULL ? g_hash_table_lookup (marks, key) : NULL;

  return (stored != NULL && (stored->is_proven || stored->commit != NULL))
         || (own != NULL && own->n_regressions > 0);
}

static gboolean
has_committed_seal (const Work *work)
{
  g_autofree char *proof = tdad_proof_dup_path (work->feature);
  g_autoptr (GBytes) committed = tdad_git_read_file (work->home, "HEAD", proof);

  return committed != NULL;
}

/* The user's own words for a change to a feature that was built before, or NULL. */
static const char *
get_change (const Work *work)
{
  return work->state->change.text != NULL && has_committed_seal (work) ? work->state->change.text
                                                                       : NULL;
}

/* The names of the scenarios whose tests were red, each once. A test that matches no scenario is
 * listed by its title. */
static GStrv
list_red_scenarios (const Work *work)
{
  GStrv titles = work->state->tests.red;
  guint count = titles != NULL ? g_strv_length (titles) : 0;
  g_autofree TdadScenarioTest *tests = g_new0 (TdadScenarioTest, count);
  g_autoptr (GHashTable) seen = tdad_text_set_new ();
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < count; i++)
    tests[i] = (TdadScenarioTest){ titles[i], .scenario = TDAD_NO_SCENARIO };
  if (work->spec != NULL)
    g_ptr_array_unref (tdad_scenarios_match (work->spec, tests, count));
  for (guint i = 0; i < count; i++) {
    const char *name = tests[i].scenario != TDAD_NO_SCENARIO
                           ? ((TdadScenario *)work->spec->scenarios->pdata[tests[i].scenario])->name
                           : titles[i];

    if (g_hash_table_add (seen, g_strdup (name)))
      g_strv_builder_add (names, name);
  }
  return g_strv_builder_end (names);
}

/* Sets what differs for a feature that has landed before, and returns the summary. */
static char *
describe_later_work (const Work *work, GStrv red, TdadCommitText *text)
{
  const TdadJobTests *tests = &work->state->tests;
  const char *title = work->feature->title;
  const char *change = get_change (work);

  if (change != NULL || (tests->were_written && has_committed_seal (work))) {
    text->scenarios = (const char *const *)red;
    if (change != NULL) {
      text->why = change;
      return g_strdup (change);
    }
    text->why = "Its spec has changed, so its tests and its code follow.";
    return g_strv_length (red) == 1 ? g_strdup_printf ("%s: %s", title, red[0])
                                    : g_strdup_printf ("update \"%s\"", title);
  }
  if (tests->were_written || !has_worked_before (work))
    return NULL;
  text->type = "fix";
  text->why = tests->must_repeat ? "Its tests passed only some of the time."
                                 : "It worked before, but its tests had begun to fail.";
  return tests->must_repeat ? g_strdup_printf ("make \"%s\" reliable", title)
                            : g_strdup_printf ("restore \"%s\"", title);
}

static char *
format_work (const Work *work)
{
  const TdadNode *feature = work->feature;
  g_autofree char *reason = tdad_job_state_dup_remarks (work->state);
  g_autofree char *remarks = tdad_reason_word_in_english (reason);
  g_autofree char *given = tdad_store_read_message (work->home, work->record->id);
  g_auto (GStrv) scenarios = work->spec != NULL ? tdad_gherkin_dup_names (work->spec) : NULL;
  g_auto (GStrv) red = list_red_scenarios (work);
  TdadCommitText text = { feature->is_bug ? "fix" : "feat",
                          feature,
                          .why = feature->description,
                          .scenarios = (const char *const *)scenarios,
                          .notes = tdad_job_state_get_agent_notes (work->state),
                          .remarks = remarks,
                          .given = given,
                          .names_feature = work->has_trailers,
                          .job = work->has_trailers ? work->record->id : NULL };
  g_autofree char *summary = describe_later_work (work, red, &text);

  /* Release tools read the commit's type, and a change to tests alone should cause no release. */
  if (!tdad_change_set_has_any (work->record->files, tdad_path_is_outside_tests))
    text.type = "test";
  text.summary = summary;
  return tdad_commit_text_format (&text, work->home);
}

char *
tdad_commit_message_for_feature (const TdadJob *job)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadGherkin) spec
      = tdad_feature_read_spec (workspace->project, workspace->feature, NULL);

  return format_work (&(Work){ workspace->home, workspace->feature, job->state, workspace->record,
                               spec, .has_trailers = TRUE });
}

static char *
format_refactor (const char *home, const TdadNode *feature, const TdadRefactor *refactor,
                 gboolean has_trailers)
{
  g_autofree char *given = tdad_store_read_message (home, refactor->head);

  return tdad_commit_text_format (&(TdadCommitText){ "refactor", feature, .why = refactor->reason,
                                                     .given = given,
                                                     .names_feature = has_trailers },
                                  home);
}

char *
tdad_commit_message_for_refactor (const TdadJob *job)
{
  return format_refactor (job->workspace->home, job->workspace->feature, job->refactor, TRUE);
}

/* Work that waits */

typedef struct {
  TdadProject *project;
  const TdadNode *feature;
  TdadRecord *stored;
  JsonObject *job; /* either these two, or the refactor */
  TdadWorkspaceRecord *record;
  TdadRefactor *refactor;
} Waiting;

static void
clear_waiting (Waiting *self)
{
  g_clear_pointer (&self->project, tdad_project_unref);
  g_clear_pointer (&self->stored, tdad_record_free);
  g_clear_pointer (&self->job, json_object_unref);
  g_clear_pointer (&self->record, tdad_workspace_record_free);
  g_clear_pointer (&self->refactor, tdad_refactor_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Waiting, clear_waiting)

static gboolean
find_waiting (Waiting *self, const char *root, const char *target, GError **error)
{
  self->project = tdad_project_load (root);
  self->feature = tdad_project_find_feature (self->project, target, error);
  if (self->feature == NULL
      || (self->stored = tdad_store_read_record (root, self->feature->key, error)) == NULL)
    return FALSE;
  if (self->stored->decision != TDAD_DECISION_NONE)
    self->job = tdad_store_read_job (root, self->feature->key, NULL);
  if (self->job != NULL)
    self->record = tdad_workspace_record_from_json (self->job);
  else
    self->refactor = tdad_store_read_proposal (root, self->feature->key, NULL);
  if (self->record != NULL || self->refactor != NULL)
    return TRUE;
  tdad_fail_invalid (error, _("“%s” has no change that waits for your approval"),
                     self->feature->key);
  return FALSE;
}

char *
tdad_commit_message_preview (const char *root, const char *target, GError **error)
{
  g_auto (Waiting) waiting = { 0 };

  if (!find_waiting (&waiting, root, target, error))
    return NULL;
  if (waiting.refactor != NULL)
    return format_refactor (root, waiting.feature, waiting.refactor, FALSE);

  g_autoptr (TdadJobState) state = tdad_job_record_read (waiting.job, error);
  g_autoptr (TdadGherkin) spec
      = waiting.stored->draft_spec != NULL
            ? tdad_gherkin_parse (waiting.stored->draft_spec)
            : tdad_feature_read_spec (waiting.project, waiting.feature, NULL);
  return state != NULL ? format_work (&(Work){ root, waiting.feature, state, waiting.record, spec,
                                               .has_trailers = FALSE })
                       : NULL;
}

gboolean
tdad_commit_message_set (const char *root, const char *target, const char *message, GError **error)
{
  g_auto (Waiting) waiting = { 0 };

  if (!tdad_decide_check_is_user (error))
    return FALSE;
  if (tdad_text_is_blank (message))
    return tdad_fail_invalid (error, "%s", _("the commit message is empty"));
  return find_waiting (&waiting, root, target, error)
         && tdad_store_write_message (root, waiting.feature->key,
                                      waiting.refactor != NULL ? waiting.refactor->head
                                                               : waiting.record->id,
                                      message, error);
}
