#include "status/tdad-status.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-run-lock.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-later-spec.h"
#include "proof/tdad-passing-run.h"
#include "proof/tdad-reverted.h"
#include "proof/tdad-seal.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-damage.h"
#include "store/tdad-store-refactors.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

#define NODES_IN_BATCH 100

/* Nodes whose files one thread reads. It writes only to them, and to its own list of problems. */
typedef struct {
  const TdadProject *project;
  TdadNodeStatus *nodes;
  guint count;
  GPtrArray *problems;
} Batch;

static void
add_unreadable (Batch *self, const TdadNode *feature, TdadFeatureFile role, const GError *error)
{
  g_autofree char *path = tdad_feature_find_file (self->project, feature, role);

  tdad_problems_add_unreadable (self->problems, path, error);
}

static TdadGherkin *
read_spec (Batch *self, const TdadNode *feature)
{
  g_autoptr (GError) error = NULL;
  TdadGherkin *spec = tdad_feature_read_spec (self->project, feature, &error);

  if (error != NULL) {
    add_unreadable (self, feature, TDAD_FILE_SPEC, error);
  } else if (spec != NULL && spec->problem != NULL) {
    g_autofree char *path = tdad_feature_find_file (self->project, feature, TDAD_FILE_SPEC);
    g_autofree char *message = tdad_reason_word (spec->problem);

    tdad_problems_add (self->problems, TDAD_SEVERITY_WARNING, path, "%s", message);
  }
  return spec;
}

static void
read_files (Batch *self, TdadNodeStatus *status, const TdadRecord *record)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadGherkin) own_spec = read_spec (self, status->node);
  g_autoptr (TdadGherkin) draft = record != NULL && record->draft_spec != NULL
                                      ? tdad_gherkin_parse (record->draft_spec)
                                      : NULL;
  const TdadGherkin *spec = draft != NULL ? draft : own_spec;
  g_autofree char *test
      = tdad_feature_read_real (self->project, status->node, TDAD_FILE_TEST, &error);
  g_autofree char *proof = test != NULL ? tdad_proof_dup_path (status->node) : NULL;

  if (error != NULL)
    add_unreadable (self, status->node, TDAD_FILE_TEST, error);
  status->has_spec = spec != NULL;
  status->has_tests = test != NULL || (record != NULL && record->has_draft_tests);
  status->has_tests_here = test != NULL;
  status->is_on_job_branch = draft != NULL || (record != NULL && record->has_draft_tests);
  status->has_proof = proof != NULL && tdad_file_exists (self->project->root, proof);
  status->has_job = record != NULL && record->has_job;
  status->scenarios = spec != NULL ? tdad_gherkin_dup_names (spec) : g_new0 (char *, 1);
}

static void
read_batch (gpointer data, gpointer records)
{
  Batch *self = data;

  for (TdadNodeStatus *status = self->nodes; status < self->nodes + self->count; status++)
    if (status->node->kind == TDAD_NODE_FEATURE)
      read_files (self, status, g_hash_table_lookup (records, status->node->key));
}

/* Half of the time for a large plan goes here, so all processors share it. */
static void
read_all_files (TdadStatus *self, GHashTable *records)
{
  guint n_nodes = self->project->graph->nodes->len;
  guint n_batches = (n_nodes + NODES_IN_BATCH - 1) / NODES_IN_BATCH;
  g_autofree Batch *batches = g_new0 (Batch, n_batches);
  GThreadPool *pool
      = g_thread_pool_new (read_batch, records, (int)g_get_num_processors (), FALSE, NULL);

  for (guint i = 0, first = 0; i < n_batches; i++, first += NODES_IN_BATCH) {
    batches[i] = (Batch){ self->project, self->nodes + first, MIN (NODES_IN_BATCH, n_nodes - first),
                          tdad_problems_new () };
    g_thread_pool_push (pool, &batches[i], NULL);
  }
  g_thread_pool_free (pool, FALSE, TRUE);
  for (guint i = 0; i < n_batches; i++)
    g_ptr_array_extend_and_steal (self->problems, batches[i].problems);
}

static const char *
describe_drift (TdadDrift drift)
{
  switch (drift) {
  case TDAD_DRIFT_SPEC:
    return _("its spec has changed since it passed");
  case TDAD_DRIFT_TESTS:
    return _("its tests have changed since they passed");
  case TDAD_DRIFT_PREREQUISITE:
    return _("a prerequisite has changed since it passed");
  default:
    return _("the project's source has changed since it passed");
  }
}

static gboolean
has_failed_by_hand (const TdadRecord *record)
{
  return record->state == TDAD_STATE_RED && !record->has_job;
}

/* A feature in review passed with tests that differ from their seal. It goes stale only if its spec
 * or tests change again, so that an edit of the source does not hide the question. */
static void
take_last_run (TdadNodeStatus *status, const TdadRecord *record,
               const TdadFingerprints *fingerprints)
{
  gboolean has_passed = record->state == TDAD_STATE_GREEN || record->state == TDAD_STATE_REVIEW;
  TdadDrift drift = fingerprints != NULL ? tdad_fingerprints_compare (fingerprints, status->node,
                                                                      record->fingerprint)
                                         : TDAD_DRIFT_SOURCE;
  gboolean is_stale = has_passed && drift != TDAD_DRIFT_NONE
                      && (record->state == TDAD_STATE_GREEN || drift <= TDAD_DRIFT_TESTS);
  /* The stored reason may go on with the files that changed during the run. Those explain why it is
   * stale. */
  const char *remarks = record->reason != NULL ? strstr (record->reason, "; ") : NULL;

  status->state = is_stale ? TDAD_STATE_STALE : record->state;
  status->reason = is_stale ? g_strconcat (describe_drift (drift),
                                           record->state == TDAD_STATE_GREEN ? remarks : NULL, NULL)
                            : g_strdup (record->reason);
  status->is_outdated = has_failed_by_hand (record) && drift != TDAD_DRIFT_NONE;
  status->n_tests = record->n_tests;
  status->n_passed = record->n_passed;
  status->seen_red = record->seen_red;
}

static void
take_proof (TdadStatus *self, TdadNodeStatus *status)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSeal) seal = tdad_proof_read (self->project->root, status->node, &error);
  g_autofree char *path = tdad_proof_dup_path (status->node);

  if (error != NULL)
    tdad_problems_add_unreadable (self->problems, path, error);
  status->state = TDAD_STATE_STALE;
  status->reason = g_strdup (_("its tests are sealed, but have not run in this checkout yet"));
  status->seen_red = seal != NULL && seal->seen_red;
}

static void
derive_state (TdadStatus *self, TdadNodeStatus *status, const TdadRecord *record,
              const TdadFingerprints *fingerprints)
{
  if (record != NULL && record->state != TDAD_STATE_PENDING) {
    take_last_run (status, record, fingerprints);
  } else if (status->has_proof) {
    take_proof (self, status);
  } else if (status->node->stored_as_passed) {
    status->state = TDAD_STATE_STALE;
    status->reason = g_strdup (_(
        "its workflow file says that it passed, but its tests have not run in this checkout yet"));
  } else if (status->node->stored_as_failed) {
    status->state = TDAD_STATE_RED;
    status->reason = g_strdup (_(
        "its workflow file says that it failed, but its tests have not run in this checkout yet"));
  } else if (record != NULL && !record->has_job) {
    status->reason = g_strdup (record->reason);
  }
}

/* A job whose tests pass does not change the feature's state until it lands. The counts of tests,
 * though, come from the job's passing run. */
static void
take_passing_run (TdadStatus *self, TdadNodeStatus *status, const TdadRecord *record)
{
  if (record == NULL || record->job_id == NULL)
    return;

  g_autoptr (TdadPassingRun) run = tdad_passing_run_load (self->project->root, record->job_id);
  if (run == NULL && record->decision != TDAD_DECISION_DIFF)
    return;
  status->job_passes = TRUE;
  status->n_tests = status->n_passed = run != NULL ? run->result->tests->len : 0;
  if (run == NULL || status->state == TDAD_STATE_GREEN)
    return;
  g_free (status->reason);
  status->reason = g_strdup (_("its tests pass, but it is not green until its change has landed"));
}

/* A killed Auto-Pilot leaves its activities behind; only a question to the user outlives it. */
static void
derive_activity (TdadStatus *self, TdadNodeStatus *status, const TdadRecord *record)
{
  status->is_answered = record != NULL && record->reply != TDAD_REPLY_NONE;
  if (record != NULL
      && (self->autopilot_is_running || record->activity == TDAD_ACTIVITY_NEEDS_YOU)) {
    status->activity = record->activity;
    status->decision = record->reply == TDAD_REPLY_NONE ? record->decision : TDAD_DECISION_NONE;
    status->activity_detail = g_strdup (record->activity_detail);
  }
}

/* Flags are stored when work lands. A feature that was made green by hand never landed, so its flag
 * is added here. */
static void
derive_flags (TdadNodeStatus *status, const TdadRecord *record)
{
  g_autoptr (GStrvBuilder) flags = g_strv_builder_new ();
  const char *never_red = _("never seen red");

  if (record != NULL)
    g_strv_builder_addv (flags, (const char **)record->flags);
  if (record != NULL && record->state == TDAD_STATE_GREEN && !status->seen_red
      && !g_strv_contains ((const char *const *)record->flags, never_red))
    g_strv_builder_add (flags, never_red);
  status->flags = g_strv_builder_end (flags);
}

/* Without a spec, no agent may revise a feature's tests, unless they reproduce a bug. */
static void
derive_change (TdadNodeStatus *status, const TdadRecord *record)
{
  const TdadNode *feature = status->node;

  if (record == NULL)
    return;
  status->change = g_strdup (record->change);
  if (record->built_from != NULL && record->change == NULL && !record->has_job
      && (status->has_spec || (feature->is_bug && status->has_tests))
      && !g_str_equal (record->built_from, feature->description))
    status->built_from = g_strdup (record->built_from);
}

/* A merged feature has passed on the remote's branch. It counts as green even before the user pulls
 * its files. */
static void
take_pull (TdadStatus *self, TdadNodeStatus *status, const TdadRecord *record)
{
  const TdadPull *pull
      = self->pulls != NULL ? g_hash_table_lookup (self->pulls, status->node->key) : NULL;

  if (pull == NULL || pull->state == TDAD_PULL_UNOPENED || record == NULL)
    return;
  status->pull = pull;
  status->awaits_pull = pull->state == TDAD_PULL_MERGED && !pull->is_pulled
                        && !tdad_git_is_ancestor (self->project->root, pull->merged_in, "HEAD");
  if (status->awaits_pull && record->state == TDAD_STATE_GREEN && !record->has_job) {
    gboolean is_edited = tdad_later_spec_exists (self->project, status->node, pull);

    status->state = is_edited ? TDAD_STATE_STALE : TDAD_STATE_GREEN;
    status->has_proof = TRUE;
    g_free (status->reason);
    status->reason = g_strdup (is_edited ? tdad_later_spec_get_note ()
                                         : _("it passed after its pull request was merged; your "
                                             "branch does not have the merge yet"));
  } else if (pull->state == TDAD_PULL_OPEN && record->has_job
             && (status->state == TDAD_STATE_PENDING || status->job_passes)) {
    g_free (status->reason);
    status->reason = g_strdup_printf (_("pull request #%u waits for review"), pull->number);
  }
}

static void
take_marks (TdadNodeStatus *status, const TdadTestMarks *marks)
{
  status->n_regressions = marks != NULL ? marks->n_regressions : 0;
  status->n_flaky = marks != NULL ? marks->n_flaky : 0;
}

/* A proposed refactor can wait, so it shows only if the feature needs nothing else. */
static void
derive_proposal (TdadNodeStatus *status, const TdadRefactor *refactor)
{
  if (refactor == NULL || refactor->state != TDAD_REFACTOR_OPEN || status->has_job
      || status->state > TDAD_STATE_STALE
      || (status->activity != TDAD_ACTIVITY_NONE && status->activity != TDAD_ACTIVITY_QUEUED))
    return;
  status->activity = TDAD_ACTIVITY_NEEDS_YOU;
  status->decision = TDAD_DECISION_REFACTOR;
  g_free (status->activity_detail);
  status->activity_detail
      = refactor->obstacle != NULL
            ? g_strdup_printf (_("its refactor did not land: %s"), refactor->obstacle)
            : g_strdup_printf (_("a refactor is proposed: %s"), refactor->reason);
}

static void
set_condition (TdadNodeStatus *status, TdadCondition condition)
{
  gboolean has_step
      = condition == TDAD_CONDITION_WORKING && status->node->kind == TDAD_NODE_FEATURE;

  status->condition = condition;
  status->tone = tdad_condition_get_tone (condition);
  status->word = has_step ? tdad_activity_get_label (status->activity)
                          : tdad_condition_get_label (condition);
}

static void
derive_condition (TdadNodeStatus *status)
{
  TdadConditionFacts facts = {
    .state = status->state,
    .activity = status->activity,
    .has_job = status->has_job,
    .has_open_pull = status->pull != NULL && status->pull->state == TDAD_PULL_OPEN,
    .has_regressed = status->n_regressions > 0,
  };

  set_condition (status, tdad_condition_derive (&facts));
}

static int
rank_activity (TdadActivity activity)
{
  switch (activity) {
  case TDAD_ACTIVITY_NONE:
    return 0;
  case TDAD_ACTIVITY_BLOCKED:
    return 1;
  case TDAD_ACTIVITY_QUEUED:
    return 2;
  case TDAD_ACTIVITY_STAGED:
    return 3;
  case TDAD_ACTIVITY_NEEDS_YOU:
    return 4;
  default:
    return 5;
  }
}

static void
count_in_folders (TdadStatus *self, const TdadNodeStatus *feature)
{
  for (const TdadNode *above = feature->node->parent; above != NULL; above = above->parent) {
    TdadNodeStatus *folder = &self->nodes[above->index];

    folder->state = folder->n_features == 0 ? feature->state : MAX (folder->state, feature->state);
    folder->n_features++;
    folder->n_regressions += feature->n_regressions;
    folder->n_flaky += feature->n_flaky;
    folder->n_in_state[feature->state]++;
    tdad_tally_add (&folder->tally, feature->condition);
    if (rank_activity (feature->activity) > rank_activity (folder->activity))
      folder->activity = feature->activity;
  }
}

static GHashTable *
read_table (TdadStatus *self, const char *file, GHashTable *(*read) (const char *, GError **))
{
  g_autoptr (GError) error = NULL;
  GHashTable *table = read (self->project->root, &error);

  if (table != NULL)
    return table;
  tdad_problems_add_unreadable (self->problems, file, error);
  return g_hash_table_new (g_str_hash, g_str_equal);
}

static gboolean
rests_on_source (gpointer key, gpointer record, gpointer data)
{
  TdadState state = ((TdadRecord *)record)->state;

  return state == TDAD_STATE_GREEN || state == TDAD_STATE_REVIEW || has_failed_by_hand (record);
}

/* Reading the source is slow, so it happens only if some stored result depends on it. Returns NULL
 * if the source was not read, which makes every green stale. */
static TdadFingerprints *
take_fingerprints (TdadStatus *self, GHashTable *records)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSnapshot) snapshot = g_hash_table_find (records, rests_on_source, NULL) != NULL
                                          ? tdad_snapshot_take (self->project->root, NULL, &error)
                                          : NULL;
  g_autoptr (GHashTable) byproducts
      = snapshot != NULL ? tdad_byproducts_read (self->project->root, &error) : NULL;

  if (error != NULL)
    tdad_problems_add (self->problems, TDAD_SEVERITY_WARNING, ".", "%s", error->message);
  self->source_folders
      = snapshot != NULL ? g_ptr_array_ref (snapshot->folders) : g_ptr_array_new ();
  return byproducts != NULL ? tdad_fingerprints_new (self->project, snapshot, byproducts) : NULL;
}

TdadStatus *
tdad_status_load (const char *root)
{
  TdadStatus *self = g_atomic_rc_box_new0 (TdadStatus);

  self->project = tdad_project_load (root);
  self->problems = tdad_problems_copy (self->project->problems);
  self->autopilot_is_running = tdad_run_lock_is_held (self->project->root);

  GPtrArray *nodes = self->project->graph->nodes;
  g_autoptr (GHashTable) records = read_table (self, TDAD_STORE_FILE, tdad_store_read_records);
  g_autoptr (GHashTable) marks = read_table (self, TDAD_HISTORY_FILE, tdad_history_read_marks);
  g_autoptr (TdadFingerprints) fingerprints = take_fingerprints (self, records);
  g_autoptr (GHashTable) proposals = tdad_store_read_proposals (self->project->root, NULL);
  self->pulls = tdad_store_read_pulls (self->project->root, NULL);
  self->nodes = g_new0 (TdadNodeStatus, nodes->len);
  for (guint i = 0; i < nodes->len; i++)
    self->nodes[i] = (TdadNodeStatus){ .node = nodes->pdata[i], .state = TDAD_STATE_PENDING };
  read_all_files (self, records);
  for (guint i = 0; i < nodes->len; i++) {
    TdadNodeStatus *status = &self->nodes[i];

    if (status->node->kind == TDAD_NODE_FEATURE) {
      const TdadRecord *record = g_hash_table_lookup (records, status->node->key);

      if (tdad_is_reverted (self->project, status->node, record)) {
        status->reason = g_strdup (_("its commit was reverted"));
        record = NULL;
      }
      derive_state (self, status, record, fingerprints);
      take_passing_run (self, status, record);
      take_pull (self, status, record);
      derive_activity (self, status, record);
      derive_change (status, record);
      derive_flags (status, record);
      status->notes = record != NULL ? g_ptr_array_ref (record->notes) : NULL;
      take_marks (status, g_hash_table_lookup (marks, status->node->key));
      if (proposals != NULL)
        derive_proposal (status, g_hash_table_lookup (proposals, status->node->key));
      derive_condition (status);
      count_in_folders (self, status);
    }
  }
  for (TdadNodeStatus *status = self->nodes; status < self->nodes + nodes->len; status++)
    if (status->node->kind == TDAD_NODE_FOLDER)
      set_condition (status, tdad_tally_get_condition (&status->tally));
  tdad_damage_list (self->project->root, self->problems);
  return self;
}

TdadStatus *
tdad_status_ref (TdadStatus *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_status (gpointer data)
{
  TdadStatus *self = data;

  for (guint i = 0; i < self->project->graph->nodes->len; i++) {
    g_free (self->nodes[i].reason);
    g_free (self->nodes[i].change);
    g_free (self->nodes[i].built_from);
    g_free (self->nodes[i].activity_detail);
    g_strfreev (self->nodes[i].scenarios);
    g_strfreev (self->nodes[i].flags);
    g_clear_pointer (&self->nodes[i].notes, g_ptr_array_unref);
  }
  g_free (self->nodes);
  g_clear_pointer (&self->pulls, g_hash_table_unref);
  g_ptr_array_unref (self->source_folders);
  g_ptr_array_unref (self->problems);
  tdad_project_unref (self->project);
}

void
tdad_status_unref (TdadStatus *self)
{
  g_atomic_rc_box_release_full (self, clear_status);
}

gboolean
tdad_results_are_stale (const TdadNodeStatus *feature)
{
  return feature->is_outdated || (feature->state == TDAD_STATE_STALE && !feature->job_passes);
}

const TdadNodeStatus *
tdad_status_get (const TdadStatus *self, const TdadNode *node)
{
  return &self->nodes[node->index];
}
