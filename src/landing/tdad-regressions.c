#include "landing/tdad-regressions.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-verdict.h"
#include "stack/tdad-file-role.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

/* If only this many features are left, a failing run continues to its end, so that the fixer hears
 * of everything that is broken. */
#define FEW_FEATURES 3

/* Whatever passes on the branch is protected, also in a feature that is not green as a whole. In a
 * fresh clone nothing has run yet, so any feature with tests may pass. */
static gboolean
is_protected (const TdadProject *project, const TdadNode *feature, const TdadRecord *record)
{
  g_autofree char *proof = tdad_proof_dup_path (feature);
  gboolean has_job = record != NULL && record->has_job;

  /* A job records the failures of its own copy, which say nothing about the branch. */
  if (record != NULL && record->state != TDAD_STATE_PENDING)
    return record->is_proven
           || (record->n_passed > 0 && (!has_job || record->state == TDAD_STATE_STALE));
  return tdad_file_exists (project->root, proof)
         || (!has_job && tdad_feature_has_real (project, feature, TDAD_FILE_TEST));
}

GHashTable *
tdad_regressions_list_protected (const char *home, const TdadProject *project,
                                 const char *const *among, GError **error)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (home, error);
  GHashTable *keys = records != NULL ? tdad_text_set_new () : NULL;

  for (guint i = 0; keys != NULL && i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE && (among == NULL || g_strv_contains (among, node->key))
        && is_protected (project, node, g_hash_table_lookup (records, node->key)))
      g_hash_table_add (keys, g_strdup (node->key));
  }
  return keys;
}

GStrv
tdad_regressions_order (const TdadProject *project, GHashTable *keys)
{
  g_autoptr (GPtrArray) features = tdad_graph_order (project->graph);
  g_autoptr (GStrvBuilder) ordered = g_strv_builder_new ();

  for (guint i = 0; i < features->len; i++)
    if (g_hash_table_contains (keys, ((TdadNode *)features->pdata[i])->key))
      g_strv_builder_add (ordered, ((TdadNode *)features->pdata[i])->key);
  return g_strv_builder_end (ordered);
}

/* A feature's seal covers the files in its own folder, and helpers and attached tests elsewhere. */
static gboolean
may_touch_other_seals (const TdadProject *project, const TdadNode *own, GPtrArray *changed)
{
  for (guint i = 0; i < changed->len; i++) {
    const TdadNode *owner = tdad_graph_find_owner (project->graph, changed->pdata[i]);

    if (owner != own && (owner != NULL || tdad_path_is_test_side (changed->pdata[i])))
      return TRUE;
  }
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    const char *attached[] = { node->stored_spec, node->stored_test, node->stored_action };

    for (guint j = 0; node != own && j < G_N_ELEMENTS (attached); j++)
      if (attached[j] != NULL
          && g_ptr_array_find_with_equal_func (changed, attached[j], g_str_equal, NULL))
        return TRUE;
  }
  return FALSE;
}

/* With @changed, only a file among those counts. */
static char *
find_broken_file (const TdadProject *project, const TdadNode *feature, const TdadSeal *seal,
                  GPtrArray *changed)
{
  g_autoptr (GPtrArray) broken = tdad_seal_list_broken (seal, project, feature);

  for (guint i = 0; i < broken->len; i++)
    if (changed == NULL
        || g_ptr_array_find_with_equal_func (changed, broken->pdata[i], g_str_equal, NULL))
      return tdad_reason_new (N_("on the branch's tip, %s differs from the seal of %s; does git "
                                 "ignore or filter it?"),
                              (char *)broken->pdata[i], feature->key);
  return NULL;
}

char *
tdad_regressions_find_broken_seal (const char *home, const TdadProject *project,
                                   const TdadCandidate *candidate, GPtrArray *changed)
{
  const TdadNode *own = tdad_graph_get_feature (project->graph, candidate->key);
  char *fault = own != NULL && !candidate->is_revert
                    ? find_broken_file (project, own, candidate->seal, NULL)
                    : NULL;
  g_autoptr (GHashTable) protected
      = fault == NULL && may_touch_other_seals (project, own, changed)
            ? tdad_regressions_list_protected (home, project, NULL, NULL)
            : NULL;
  g_autoptr (GPtrArray) keys = protected != NULL ? tdad_text_set_list (protected) : NULL;

  for (guint i = 0; fault == NULL && keys != NULL && i < keys->len; i++) {
    const TdadNode *other = tdad_graph_get_feature (project->graph, keys->pdata[i]);
    g_autoptr (TdadSeal) seal
        = other != own ? tdad_seal_book_find (home, project, other, NULL) : NULL;

    fault = seal != NULL ? find_broken_file (project, other, seal, changed) : NULL;
  }
  return fault;
}

gboolean
tdad_run_watch_take (const TdadNode *feature, const TdadResult *result, gpointer watch)
{
  TdadRunWatch *self = watch;
  g_autoptr (TdadVerdict) verdict = tdad_verdict_judge (result);

  self->n_done++;
  return verdict->state == TDAD_STATE_GREEN || self->tolerated == NULL
         || g_hash_table_contains (self->tolerated, feature->key)
         || self->n_done + FEW_FEATURES >= self->n_all;
}

gboolean
tdad_run_has_failed (const TdadFeatureRun *run)
{
  return run->verdict->state == TDAD_STATE_RED || run->verdict->state == TDAD_STATE_ERROR;
}

gboolean
tdad_run_was_impossible (const TdadFeatureRun *run)
{
  return run->result->end == TDAD_RUN_IMPOSSIBLE;
}

static gboolean
has_passed (const TdadResult *result, const char *title)
{
  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    if (test->outcome == TDAD_TEST_PASSED && g_str_equal (test->title, title))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_regressions_is_new (const TdadFeatureRun *run, const TdadResult *earlier)
{
  if (!tdad_run_has_failed (run) || earlier == NULL)
    return tdad_run_has_failed (run);

  g_autoptr (TdadVerdict) before = tdad_verdict_judge (earlier);
  if (before->state == TDAD_STATE_GREEN && run->result->end != TDAD_RUN_COMPLETE)
    return TRUE;
  for (guint i = 0; i < earlier->tests->len; i++) {
    const char *title = ((TdadTestResult *)earlier->tests->pdata[i])->title;
    if (has_passed (earlier, title) && !has_passed (run->result, title))
      return TRUE;
  }
  return FALSE;
}

static void
add_failures (TdadResult *merged, const TdadFeatureRun *run)
{
  guint before = merged->tests->len;

  for (guint i = 0; i < run->result->tests->len; i++) {
    const TdadTestResult *test = run->result->tests->pdata[i];
    g_autofree char *title = g_strdup_printf ("%s › %s", run->feature->key, test->title);

    if (test->outcome != TDAD_TEST_PASSED)
      tdad_result_add_test (merged, title, test->outcome)->error = g_strdup (test->error);
  }
  if (merged->tests->len == before)
    tdad_result_add_test (merged, run->feature->key, TDAD_TEST_FAILED)->error
        = g_strjoin ("\n\n", run->verdict->reason, run->result->detail, NULL);
}

TdadResult *
tdad_regressions_merge (const TdadResult *own, GPtrArray *broken, const TdadCheckComparison *checks,
                        char **reason)
{
  TdadResult *merged = tdad_result_copy (own);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (guint i = 0; i < broken->len; i++) {
    add_failures (merged, broken->pdata[i]);
    g_ptr_array_add (keys, ((TdadFeatureRun *)broken->pdata[i])->feature->key);
  }

  g_autofree char *list = tdad_text_list (keys);
  g_autofree char *names = tdad_check_comparison_list_broken (checks);

  tdad_check_comparison_add_failures (checks, merged);
  if (checks->broken->len == 0)
    *reason = tdad_reason_new (N_("its own tests pass, but it breaks %s"), list);
  else if (keys->len == 0)
    *reason
        = tdad_reason_new (N_("its own tests pass, but it fails the project’s checks: %s"), names);
  else
    *reason = tdad_reason_new (
        N_("its own tests pass, but it breaks %s, and fails the project’s checks: %s"), list,
        names);
  return merged;
}

gboolean
tdad_regressions_record (const char *home, GPtrArray *runs, GError **error)
{
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    g_autoptr (TdadRecord) record = run->seal == NULL && run->verdict->state == TDAD_STATE_GREEN
                                        ? tdad_store_read_record (home, run->feature->key, NULL)
                                        : NULL;

    if (record != NULL && !record->is_proven) {
      run->verdict->state = TDAD_STATE_STALE;
      tdad_verdict_remark (run->verdict, tdad_reason_new (N_("unsealed")));
    }
  }
  return tdad_feature_runs_record (home, runs, error);
}

/* The titles are borrowed. The list is empty if the run did not get as far as its tests. */
static GPtrArray *
list_failed_titles (const TdadResult *result)
{
  GPtrArray *titles = g_ptr_array_new ();

  for (guint i = 0; i < result->tests->len; i++)
    if (((TdadTestResult *)result->tests->pdata[i])->outcome != TDAD_TEST_PASSED)
      g_ptr_array_add (titles, ((TdadTestResult *)result->tests->pdata[i])->title);
  return titles;
}

void
tdad_regressions_mark_flaky (const char *home, GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    g_autoptr (GPtrArray) titles = list_failed_titles (run->result);
    char **sealed = titles->len == 0 && run->seal != NULL ? run->seal->tests : NULL;

    for (; sealed != NULL && *sealed != NULL; sealed++)
      g_ptr_array_add (titles, *sealed);
    tdad_history_mark_flaky (home, run->feature->key, titles);
  }
}

char *
tdad_regressions_describe_flake (const TdadFeatureRun *run)
{
  g_autoptr (GPtrArray) titles = list_failed_titles (run->result);
  g_autofree char *list = tdad_text_list (titles);

  return tdad_reason_new (
      N_("its tests are flaky: they both passed and failed on the same files: %s"),
      titles->len > 0 ? list : run->verdict->code);
}
