#include "status/tdad-explain.h"

#include "base/tdad-file.h"
#include "git/tdad-diff.h"
#include "project/tdad-feature-files.h"
#include "proof/mutation/tdad-stored-strength.h"
#include "proof/tdad-passing-run.h"
#include "proof/tdad-regressed-tests.h"
#include "proof/tdad-reverted.h"
#include "proof/tdad-runner-change.h"
#include "proof/tdad-scenario-gaps.h"
#include "proof/tdad-seal-book.h"
#include "runner/tdad-install.h"
#include "status/tdad-refactor.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-store-pulls.h"

#define MAX_DIFF_BYTES (1024L * 1024)

static void
free_scenario (gpointer data)
{
  TdadScenarioResult *scenario = data;

  g_free (scenario->name);
  g_ptr_array_unref (scenario->tests);
  g_free (scenario);
}

static TdadScenarioResult *
add_scenario (GPtrArray *scenarios, const char *name)
{
  TdadScenarioResult *scenario = g_new0 (TdadScenarioResult, 1);

  scenario->name = g_strdup (name);
  scenario->tests = g_ptr_array_new ();
  g_ptr_array_add (scenarios, scenario);
  return scenario;
}

GPtrArray *
tdad_scenario_results_new (const char *spec, const TdadResult *result)
{
  GPtrArray *scenarios = g_ptr_array_new_with_free_func (free_scenario);
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (spec);
  guint n_tests = result != NULL ? result->tests->len : 0;
  g_autofree TdadScenarioTest *tests = n_tests > 0 ? tdad_scenario_tests_new (result) : NULL;
  TdadScenarioResult *others = NULL;

  g_ptr_array_unref (tdad_scenarios_match (gherkin, tests, n_tests));
  for (guint i = 0; i < gherkin->scenarios->len; i++)
    add_scenario (scenarios, ((TdadScenario *)gherkin->scenarios->pdata[i])->name);
  for (guint i = 0; i < n_tests; i++) {
    gboolean has_scenario = tests[i].scenario != TDAD_NO_SCENARIO;

    if (!has_scenario && others == NULL)
      others = add_scenario (scenarios, NULL);

    TdadScenarioResult *owner = has_scenario ? scenarios->pdata[tests[i].scenario] : others;
    g_ptr_array_add (owner->tests, result->tests->pdata[i]);
  }
  return scenarios;
}

/* A file that cannot be shown is still named. */
static void
append_diff (GString *diff, const char *path, const char *text, const GError *obstacle)
{
  if (text != NULL && diff->len < MAX_DIFF_BYTES && strlen (text) < MAX_DIFF_BYTES)
    g_string_append (diff, text);
  else
    g_string_append_printf (diff, "--- a/%s\n+++ b/%s\n# %s\n", path, path,
                            obstacle != NULL ? obstacle->message : "…");
}

static void
append_runner_diff (GString *diff, const TdadProject *project, const TdadNode *feature,
                    const TdadSeal *seal)
{
  g_autoptr (TdadRunnerChange) runner = tdad_runner_change_new (project->root, project);
  g_autoptr (GPtrArray) changed = tdad_runner_change_list (runner, seal);

  for (guint i = 0; i < changed->len; i++) {
    const char *path = changed->pdata[i];
    g_autoptr (GError) error = NULL;
    g_autoptr (GBytes) before = NULL;
    g_autoptr (GBytes) after = NULL;
    g_autofree char *text
        = tdad_runner_change_read (runner, feature, seal, path, &before, &after, &error)
              ? tdad_diff_file (path, before, after, &error)
              : NULL;

    append_diff (diff, path, text, error);
  }
}

static void
read_seal_diff (TdadExplanation *self, const TdadProject *project, const TdadNode *feature,
                const TdadSeal *seal)
{
  g_autoptr (GPtrArray) broken = tdad_seal_list_broken (seal, project, feature);
  g_autoptr (GString) diff = g_string_new (NULL);

  for (guint i = 0; i < broken->len; i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (GBytes) sealed
        = tdad_seal_book_read_file (project->root, feature, seal, broken->pdata[i], &error);
    g_autoptr (GBytes) now = tdad_file_read (project->root, broken->pdata[i], NULL);
    g_autofree char *text
        = error == NULL ? tdad_diff_file (broken->pdata[i], sealed, now, &error) : NULL;

    append_diff (diff, broken->pdata[i], text, error);
  }

  gsize own_length = diff->len;
  if (tdad_runner_change_concerns (self->record))
    append_runner_diff (diff, project, feature, seal);
  self->has_runner_diff = diff->len > own_length;
  self->seal_diff = diff->len > 0 ? g_strdup (diff->str) : NULL;
}

static void
read_history (TdadExplanation *self, const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  g_ptr_array_add (features, (gpointer)feature);
  self->regressions = tdad_regressed_tests_read (project->root, project, features, NULL);
  self->flaky = tdad_history_read_flaky (project->root, features, NULL);
}

/* A feature's seal is stored when its pull request is pushed, long before the checkout has its
 * files. Those missing files are no broken seal. */
static gboolean
is_only_in_pull_request (const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *proof = tdad_proof_dup_path (feature);
  g_autoptr (GHashTable) pulls = tdad_store_read_pulls (project->root, NULL);
  const TdadPull *pull = pulls != NULL ? g_hash_table_lookup (pulls, feature->key) : NULL;

  return pull != NULL && !pull->is_pulled && !tdad_file_exists (project->root, proof);
}

/* While a job's change waits, the stored result is still the failure from before the fix. So the
 * job's passing run replaces it. A job stored by the first release has no passing run, and shows no
 * result. */
static void
take_passing_run (TdadExplanation *self, const char *root)
{
  TdadRecord *record = self->record;
  g_autoptr (TdadPassingRun) run
      = record->job_id != NULL ? tdad_passing_run_load (root, record->job_id) : NULL;

  if (run == NULL && record->decision != TDAD_DECISION_DIFF)
    return;
  g_clear_pointer (&self->result, tdad_result_free);
  if (run != NULL) {
    self->result = tdad_result_copy (run->result);
    record->ran_at = run->ran_at;
  }
}

TdadExplanation *
tdad_explain (const TdadProject *project, const TdadNode *feature, GError **error)
{
  TdadRecord *record = tdad_store_read_record (project->root, feature->key, error);

  if (record == NULL)
    return NULL;

  TdadExplanation *self = g_new0 (TdadExplanation, 1);
  g_autofree char *spec = tdad_feature_read_real (project, feature, TDAD_FILE_SPEC, NULL);
  gboolean is_reverted = tdad_is_reverted (project, feature, record);
  g_autoptr (TdadSeal) seal = !is_reverted && !is_only_in_pull_request (project, feature)
                                  ? tdad_seal_book_find (project->root, project, feature, NULL)
                                  : NULL;
  if (is_reverted)
    g_clear_pointer (&record->commit, g_free);
  self->record = record;
  self->result = !is_reverted ? tdad_store_read_result (project->root, feature->key, NULL) : NULL;
  take_passing_run (self, project->root);
  /* After a reset or a revert, that run was of files that are gone. */
  if (self->result == NULL && (is_reverted || record->state == TDAD_STATE_PENDING))
    record->ran_at = 0;
  self->strength = tdad_strength_load (project, feature);
  self->is_sealed = seal != NULL;
  if (seal != NULL)
    read_seal_diff (self, project, feature, seal);
  self->install_offer = tdad_install_dup_offer (project, self->result);
  read_history (self, project, feature);
  self->refactor = tdad_store_read_proposal (project->root, feature->key, NULL);
  if (self->refactor != NULL)
    self->refactor_caveat = tdad_refactor_dup_caveat (self->refactor, project->root);
  self->scenarios = tdad_scenario_results_new (
      record->draft_spec != NULL ? record->draft_spec : spec, self->result);
  return self;
}

void
tdad_explanation_free (TdadExplanation *self)
{
  tdad_record_free (self->record);
  g_ptr_array_unref (self->scenarios);
  g_clear_pointer (&self->result, tdad_result_free);
  g_clear_pointer (&self->regressions, json_array_unref);
  g_clear_pointer (&self->flaky, json_array_unref);
  tdad_strength_free (self->strength);
  g_free (self->seal_diff);
  g_free (self->install_offer);
  g_clear_pointer (&self->refactor, tdad_refactor_free);
  g_free (self->refactor_caveat);
  g_free (self);
}
