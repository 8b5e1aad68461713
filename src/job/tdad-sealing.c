#include "job/tdad-sealing.h"

#include "base/tdad-text.h"
#include "proof/tdad-runner-change.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-version.h"
#include "stack/tdad-file-role.h"

gboolean
tdad_sealing_write_proof (TdadWorkspace *workspace, const TdadNode *feature, const TdadSeal *seal,
                          GError **error)
{
  const char *root = workspace->project->root;

  /* In a worktree, the job's own seal enters the seal book only when it lands. Until then the
   * user's checkout has other test files. */
  return tdad_proof_write (root, feature, seal, error)
         && ((feature == workspace->feature && !workspace->form->is_shared)
             || tdad_seal_book_enter (workspace->home, root, feature->key, seal, error));
}

/* The helpers that the job's test writers added or extended, whether or not a test imports them by
 * name. */
static GPtrArray *
list_helpers (const TdadWorkspace *workspace)
{
  const TdadWorkspaceRecord *record = workspace->record;
  GPtrArray *paths = tdad_change_set_list (record->files, tdad_path_is_test_side);

  for (guint i = paths->len; i-- > 0;)
    if (tdad_graph_find_owner (workspace->project->graph, paths->pdata[i]) != NULL
        || !tdad_path_bears_on_tests (paths->pdata[i]) || tdad_path_is_test_file (paths->pdata[i])
        || g_str_has_suffix (paths->pdata[i], ".snap"))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

/* A staged feature's seal is not in the book yet, which may still have an earlier one. */
static TdadSeal *
find_seal (const TdadJob *job, const TdadNode *feature)
{
  const TdadWorkspace *workspace = job->workspace;
  TdadStaging *staging = job->setting.gate->staging;

  return staging != NULL && tdad_staging_has (staging, feature->key)
             ? tdad_proof_read (workspace->root, feature, NULL)
             : tdad_seal_book_find (workspace->home, workspace->project, feature, NULL);
}

/* Brings other features' seals up to date with the shared helpers that this job has extended. */
static gboolean
reseal_sharers (const TdadJob *job, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  g_autoptr (GPtrArray) helpers = list_helpers (workspace);
  GPtrArray *nodes = workspace->project->graph->nodes;

  for (guint i = 0; helpers->len > 0 && i < nodes->len; i++) {
    const TdadNode *other = nodes->pdata[i];
    g_autoptr (TdadSeal) seal = other->kind == TDAD_NODE_FEATURE && other != workspace->feature
                                    ? find_seal (job, other)
                                    : NULL;
    gboolean has_changed = FALSE;

    for (guint j = 0; seal != NULL && j < helpers->len; j++) {
      const char *path = helpers->pdata[j];
      g_autofree char *before
          = tdad_version_dup_content (tdad_change_set_get (workspace->record->files, path)->before);

      /* A seal is updated only if it matched the helper as this job found it. A seal that was
       * broken already stays broken. */
      if (g_strcmp0 (g_hash_table_lookup (seal->files, path), before) == 0) {
        tdad_seal_update_file (seal, workspace->project->root, path);
        has_changed = TRUE;
      }
    }
    if (has_changed && !tdad_sealing_write_proof (workspace, other, seal, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
write_proofs (TdadJob *job, GError **error)
{
  return tdad_sealing_write_proof (job->workspace, job->workspace->feature, job->state->tests.seal,
                                   error)
         && reseal_sharers (job, error);
}

/* An agent can change the runner configuration only with the user's consent. But a file such as
 * package.json is also edited for other reasons, so there only a grant shows that consent. */
static gboolean
is_users_decision (const TdadJob *job, const char *path)
{
  return tdad_change_set_get (job->workspace->record->files, path) != NULL
         && (tdad_path_is_runner_config (path)
             || g_strv_contains ((const char *const *)job->state->grants.files, path));
}

/* Looking for an earlier approval reads every seal, so most jobs skip that. */
static void
record_runner (const TdadJob *job, TdadSeal *seal)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadRunnerChange) runner
      = tdad_runner_change_new (workspace->home, workspace->project);
  gboolean may_approve
      = job->state->grants.files[0] != NULL
        || tdad_change_set_has_any (workspace->record->files, tdad_path_is_runner_config);
  g_autoptr (GPtrArray) changed
      = may_approve ? tdad_runner_change_list (runner, seal) : g_ptr_array_new ();
  gboolean is_approved = changed->len > 0;

  for (guint i = 0; i < changed->len; i++)
    is_approved &= is_users_decision (job, changed->pdata[i]);
  tdad_runner_change_record (runner, seal, is_approved);
}

gboolean
tdad_sealing_seal (TdadJob *job, const TdadResult *result, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadJobTests *tests = &job->state->tests;
  gboolean is_same_tests = tests->seal != NULL && !tests->need_vetting;
  g_autoptr (GPtrArray) helpers
      = is_same_tests ? tdad_text_set_list (tests->seal->files) : list_helpers (workspace);
  g_autoptr (TdadSeal) seal = tdad_seal_new (workspace->project, workspace->feature, helpers);
  g_auto (GStrv) failed = tdad_result_list_titles (result, TDAD_TEST_FAILED);

  seal->seen_red
      = tests->seal != NULL && tests->seal->seen_red && (is_same_tests || !tests->were_written);
  seal->runner = tests->seal != NULL ? tdad_runner_config_copy (tests->seal->runner) : NULL;
  record_runner (job, seal);
  tdad_seal_take_result (seal, result);
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_SEALED, .seal = seal,
                                        .list = (const char *const *)failed });
  return write_proofs (job, error);
}

gboolean
tdad_sealing_finish (TdadJob *job, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadJobState *state = job->state;
  g_autoptr (TdadSeal) seal = tdad_seal_copy (state->tests.seal);

  if (state->strength != NULL)
    seal->challenge = state->strength->challenge;
  if (state->grants.files[0] != NULL)
    record_runner (job, seal);
  if (tdad_seal_equal (seal, state->tests.seal))
    return TRUE;
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_SEAL_FOUND, .seal = seal });
  return tdad_sealing_write_proof (workspace, workspace->feature, seal, error)
         && workspace->form->save (workspace, error);
}

/* Updates @seal after the branch's tip was merged in. A shared helper that another job extended has
 * passed the gate, so its new hash is accepted. Any other difference is an edit of the user's, or a
 * conflict that the tip has won. */
static void
follow_tip (const TdadWorkspace *workspace, TdadSeal *seal, GPtrArray *replaced,
            TdadOutcome *outcome)
{
  g_autoptr (GPtrArray) broken
      = tdad_seal_list_broken (seal, workspace->project, workspace->feature);

  for (guint i = 0; i < broken->len; i++) {
    const char *path = broken->pdata[i];

    if (tdad_graph_find_owner (workspace->project->graph, path) != NULL
        || g_strcmp0 (path, workspace->feature->stored_test) == 0)
      outcome->tests_changed = TRUE;
    else if (g_ptr_array_find_with_equal_func (replaced, path, g_str_equal, NULL))
      outcome->lost_a_helper = TRUE;
    else
      tdad_seal_update_file (seal, workspace->root, path);
  }
}

gboolean
tdad_sealing_catch_up (TdadJob *job, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadJobTests *tests = &job->state->tests;
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GPtrArray) replaced = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  TdadCatchUp merged = { .conflicts = conflicts, .replaced = replaced };

  if (!workspace->form->catch_up (workspace, &merged, error))
    return FALSE;
  if (!merged.has_moved)
    return TRUE;

  g_autoptr (TdadSeal) seal = tests->seal != NULL ? tdad_seal_copy (tests->seal) : NULL;
  TdadOutcome outcome
      = { TDAD_OUTCOME_CAUGHT_UP, .list = (const char *const *)conflicts->pdata, .seal = seal };

  if (seal != NULL)
    follow_tip (workspace, seal, replaced, &outcome);
  tdad_job_report (job, &outcome);
  return seal == NULL || tests->need_vetting
         || (write_proofs (job, error) && workspace->form->save (workspace, error));
}
