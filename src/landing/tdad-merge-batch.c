#include "landing/tdad-merge-batch.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "landing/tdad-candidate-commit.h"
#include "landing/tdad-regressions.h"
#include "proof/tdad-seal-book.h"
#include <glib/gi18n.h>

struct TdadMergeBatch {
  TdadCleanCheckout *clean;
  const TdadRunOptions *options;
  TdadProgressFunc on_progress;
  gpointer progress_data;

  GPtrArray *members;
  GPtrArray *commits; /* the base, then each member's top */
  GStrv keys;
  TdadJudgement judgement;

  GPtrArray *projects;  /* each that was opened, since the runs point into them */
  GPtrArray *run_lists; /* all that have run */
  const char *opened;   /* the commit of the last project, or NULL */
  gboolean is_fresh;    /* nothing has run there yet */
};

TdadMergeBatch *
tdad_merge_batch_new (TdadCleanCheckout *clean, const char *base, const TdadRunOptions *options)
{
  TdadMergeBatch *self = g_new0 (TdadMergeBatch, 1);

  self->clean = clean;
  self->options = options;
  self->members = g_ptr_array_new ();
  self->commits = g_ptr_array_new_with_free_func (g_free);
  self->projects = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_project_unref);
  self->run_lists = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_ptr_array_add (self->commits, g_strdup (base));
  return self;
}

void
tdad_merge_batch_free (TdadMergeBatch *self)
{
  tdad_judgement_clear (&self->judgement);
  g_ptr_array_unref (self->members);
  g_ptr_array_unref (self->commits);
  g_ptr_array_unref (self->run_lists);
  g_ptr_array_unref (self->projects);
  g_strfreev (self->keys);
  g_free (self);
}

void
tdad_merge_batch_report_to (TdadMergeBatch *self, TdadProgressFunc on_progress, gpointer data)
{
  self->on_progress = on_progress;
  self->progress_data = data;
}

/* Takes @doing. */
static void
report (const TdadMergeBatch *self, char *doing)
{
  if (self->on_progress != NULL)
    self->on_progress (doing, self->progress_data);
  else
    g_free (doing);
}

static const char *
get_top (const TdadMergeBatch *self)
{
  return self->commits->pdata[self->commits->len - 1];
}

static TdadProject *
get_project (const TdadMergeBatch *self)
{
  return self->projects->pdata[self->projects->len - 1];
}

/* Checks out @commit without any data that an earlier test run has left. */
static TdadProject *
open_fresh (TdadMergeBatch *self, const char *commit, GError **error)
{
  if (self->is_fresh && g_strcmp0 (self->opened, commit) == 0)
    return get_project (self);

  TdadProject *project
      = tdad_clean_checkout_open (self->clean, commit, self->options->cancel, error);
  self->opened = project != NULL ? commit : NULL;
  self->is_fresh = TRUE;
  if (project != NULL)
    g_ptr_array_add (self->projects, project);
  return project;
}

static TdadCandidate *
find_member (const TdadMergeBatch *self, const char *key)
{
  for (guint i = 0; i < self->members->len; i++)
    if (g_str_equal (((TdadCandidate *)self->members->pdata[i])->key, key))
      return self->members->pdata[i];
  return NULL;
}

void
tdad_merge_batch_add (TdadMergeBatch *self, TdadCandidate *candidate)
{
  g_ptr_array_add (self->members, candidate);
  g_ptr_array_add (self->commits, g_strdup (candidate->top));
}

gboolean
tdad_merge_batch_commit (TdadMergeBatch *self, TdadCandidate *candidate, GError **error)
{
  const char *parent = get_top (self);

  self->opened = NULL;
  if (!tdad_candidate_commit (candidate, self->clean, parent, self->options->cancel, error))
    return FALSE;
  if (candidate->end != TDAD_GATE_WAITING)
    return TRUE;

  tdad_merge_batch_add (self, candidate);
  const TdadProject *project = open_fresh (self, get_top (self), error);
  g_autoptr (GPtrArray) changed
      = project != NULL ? tdad_git_list_difference (project->root, parent, get_top (self), error)
                        : NULL;
  char *broken = changed != NULL ? tdad_regressions_find_broken_seal (self->clean->repository->home,
                                                                      project, candidate, changed)
                                 : NULL;

  if (broken != NULL)
    tdad_candidate_decide (candidate,
                           candidate->is_refactor || g_str_equal (candidate->base, parent)
                               ? TDAD_GATE_REFUSED
                               : TDAD_GATE_OUTDATED,
                           broken);
  if (broken != NULL || changed == NULL) {
    self->opened = NULL;
    g_ptr_array_set_size (self->members, (int)self->members->len - 1);
    g_ptr_array_set_size (self->commits, (int)self->commits->len - 1);
  }
  return changed != NULL;
}

/* The tester */

/* A later member may have extended a helper, and then has entered a new seal for this one. */
static gboolean
add_run (const TdadMergeBatch *self, GPtrArray *runs, const TdadProject *project,
         const TdadNode *feature, GError **error)
{
  const TdadCandidate *member = find_member (self, feature->key);
  g_autoptr (GPtrArray) broken
      = member != NULL ? tdad_seal_list_broken (member->seal, project, feature) : NULL;

  if (member != NULL
      && (broken->len == 0
          || !tdad_seal_book_has_proof (self->clean->repository->home, project, feature)))
    return tdad_feature_runs_add (runs, feature, tdad_seal_copy (member->seal)) != NULL;
  return tdad_feature_runs_add_sealed (runs, self->clean->repository->home, project, feature, error)
         != NULL;
}

typedef struct {
  const TdadMergeBatch *batch;
  TdadRunWatch watch;
} Counter;

static gboolean
on_result (const TdadNode *feature, const TdadResult *result, gpointer data)
{
  Counter *counter = data;
  gboolean goes_on = tdad_run_watch_take (feature, result, &counter->watch);

  report (counter->batch,
          tdad_reason_new (N_("%u of %u features"), counter->watch.n_done, counter->watch.n_all));
  return goes_on;
}

static const TdadResult *
recall_failure (const TdadMergeBatch *self, guint at, const char *key)
{
  return at == 0 && g_strcmp0 (self->commits->pdata[0], self->clean->last_landed) == 0
             ? g_hash_table_lookup (self->clean->failures, key)
             : NULL;
}

static GPtrArray *
run_tests (gpointer data, guint at, const char *const *keys, GHashTable *tolerated, GError **error)
{
  TdadMergeBatch *self = data;
  gboolean is_whole = keys == (const char *const *)self->keys;
  guint count = g_strv_length ((GStrv)keys);
  GPtrArray *runs = tdad_feature_runs_new ();
  g_autoptr (GPtrArray) due = g_ptr_array_new ();

  g_ptr_array_add (self->run_lists, runs);
  report (self, is_whole ? tdad_reason_new (N_("%u of %u features"), 0, count)
                         : tdad_reason_new (N_("finding out why %s fails"), keys[count - 1]));

  const TdadProject *project = open_fresh (self, self->commits->pdata[at], error);
  for (guint i = 0; project != NULL && i < count; i++) {
    const TdadNode *feature = tdad_graph_get_feature (project->graph, keys[i]);
    const TdadResult *known = recall_failure (self, at, keys[i]);

    if (feature != NULL && known != NULL)
      tdad_feature_runs_add_result (runs, feature, tdad_result_copy (known));
    else if (feature != NULL && !add_run (self, runs, project, feature, error))
      return NULL;
    else if (feature != NULL)
      g_ptr_array_add (due, runs->pdata[runs->len - 1]);
  }
  if (project == NULL || due->len == 0)
    return project != NULL ? runs : NULL;

  Counter counter = { self, { tolerated, .n_all = due->len } };
  TdadRunOptions options = *self->options;

  options.on_result = is_whole ? on_result : NULL;
  options.result_data = &counter;
  self->is_fresh = FALSE;
  return tdad_slot_run_tests (self->clean->slot, project, due, &options, error)
                 && !g_cancellable_set_error_if_cancelled (options.cancel, error)
             ? runs
             : NULL;
}

static GPtrArray *
run_checks (gpointer data, guint at, gboolean afresh, GError **error)
{
  TdadMergeBatch *self = data;
  const char *commit = self->commits->pdata[at];
  GPtrArray *kept = afresh ? NULL : tdad_clean_checkout_recall_checks (self->clean, commit);

  if (kept != NULL)
    return kept;
  report (self, tdad_reason_new (N_("the project’s checks")));
  if ((afresh || g_strcmp0 (self->opened, commit) != 0) && open_fresh (self, commit, error) == NULL)
    return NULL;
  self->is_fresh = FALSE;
  return tdad_clean_checkout_run_checks (self->clean, get_project (self), commit, self->options,
                                         error);
}

/* Testing */

/* Decides the end of a member whose feature is gone. */
static gboolean
has_all_members (TdadMergeBatch *self, const TdadProject *project)
{
  for (guint i = 0; i < self->members->len && self->judgement.culprit == NULL; i++) {
    TdadCandidate *member = self->members->pdata[i];
    g_autoptr (GError) error = NULL;

    if (!member->is_revert && tdad_project_find_feature (project, member->key, &error) == NULL) {
      tdad_candidate_decide_by_error (member, TDAD_GATE_COULD_NOT_RUN, error);
      self->judgement.culprit = member;
    }
  }
  return self->judgement.culprit == NULL;
}

/* With @others NULL, it chooses all protected features. */
static gboolean
choose_features (TdadMergeBatch *self, const char *const *others, GError **error)
{
  const TdadProject *project = open_fresh (self, get_top (self), error);
  g_autoptr (GHashTable) chosen
      = project != NULL ? tdad_clean_checkout_list_protected (self->clean, project, others, error)
                        : NULL;

  for (guint i = 0; chosen != NULL && i < self->members->len; i++) {
    const TdadCandidate *member = self->members->pdata[i];

    if (member->is_revert)
      g_hash_table_remove (chosen, member->key);
    else
      g_hash_table_add (chosen, g_strdup (member->key));
  }
  if (chosen != NULL)
    self->keys = tdad_regressions_order (project, chosen);
  return chosen != NULL;
}

static gboolean
judge (TdadMergeBatch *self, GError **error)
{
  static const TdadTester tester = { run_tests, run_checks };
  const char *home = self->clean->repository->home;
  TdadJudgeRequest request = { self->members,
                               (const char *const *)self->keys,
                               self->clean->reputations,
                               &tester,
                               self,
                               tdad_runner_keeps_order (get_project (self)) };

  if (!has_all_members (self, get_project (self)))
    return TRUE;
  if (!tdad_reputations_update (request.reputations, home, request.keys, error)
      || !tdad_judge_landing (&self->judgement, &request, error))
    return FALSE;
  tdad_regressions_mark_flaky (home, self->judgement.flaky);

  TdadCandidate *culprit = self->judgement.culprit;
  if (culprit != NULL && culprit->failed_own)
    tdad_candidate_decide (
        culprit, culprit->end,
        culprit->is_refactor
            ? tdad_reason_new (N_("it breaks %s: %s"), culprit->key, culprit->note)
            : tdad_reason_new (N_("it passes in the agent's copy, but not in a clean checkout of "
                                  "the branch's tip, where ignored files and changes to installed "
                                  "packages are absent: %s"),
                               culprit->note));
  return TRUE;
}

gboolean
tdad_merge_batch_test_some (TdadMergeBatch *self, const char *const *others, GError **error)
{
  return choose_features (self, others, error) && judge (self, error);
}

gboolean
tdad_merge_batch_test_all (TdadMergeBatch *self, TdadMergeBatch *passed, GError **error)
{
  if (!choose_features (self, NULL, error))
    return FALSE;
  if (passed == NULL || !g_str_equal (passed->commits->pdata[0], self->commits->pdata[0])
      || !g_str_equal (get_top (passed), get_top (self))
      || !g_strv_equal ((const char *const *)passed->keys, (const char *const *)self->keys))
    return judge (self, error);

  self->judgement = passed->judgement;
  passed->judgement = (TdadJudgement){ 0 };
  for (guint i = 0; i < passed->run_lists->len; i++)
    g_ptr_array_add (self->run_lists, g_ptr_array_ref (passed->run_lists->pdata[i]));
  for (guint i = 0; i < passed->projects->len; i++)
    g_ptr_array_insert (self->projects, 0, tdad_project_ref (passed->projects->pdata[i]));
  return TRUE;
}

const TdadJudgement *
tdad_merge_batch_get_judgement (const TdadMergeBatch *self)
{
  return &self->judgement;
}

guint
tdad_merge_batch_count_features (const TdadMergeBatch *self)
{
  return self->keys != NULL ? g_strv_length (self->keys) : 0;
}

/* Landing */

static TdadCandidate *
find_obstructed (const TdadMergeBatch *self, GPtrArray *in_the_way)
{
  for (guint i = 0; i < self->members->len; i++) {
    g_autoptr (GPtrArray) changed = tdad_git_list_difference (
        self->clean->repository->top, self->commits->pdata[i], self->commits->pdata[i + 1], NULL);

    for (guint j = 0; changed != NULL && j < changed->len; j++)
      if (g_ptr_array_find_with_equal_func (in_the_way, changed->pdata[j], g_str_equal, NULL))
        return self->members->pdata[i];
  }
  return NULL;
}

gboolean
tdad_merge_batch_move_branch (TdadMergeBatch *self)
{
  TdadRepository *repository = self->clean->repository;
  g_autoptr (GPtrArray) in_the_way = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) refusal = NULL;

  if (tdad_repository_land (repository, self->commits->pdata[0], get_top (self), in_the_way,
                            &refusal))
    return TRUE;

  g_autofree char *tip = tdad_repository_dup_tip (repository, NULL);
  const TdadCandidate *obstructed = find_obstructed (self, in_the_way);
  for (guint i = 0; g_strcmp0 (tip, self->commits->pdata[0]) == 0 && i < self->members->len; i++)
    if (obstructed == NULL || obstructed == self->members->pdata[i])
      tdad_candidate_decide_by_error (self->members->pdata[i], TDAD_GATE_REFUSED, refusal);
  return FALSE;
}

gboolean
tdad_merge_batch_record (TdadMergeBatch *self, GError **error)
{
  TdadSlot *slot = self->clean->slot;
  const char *home = slot->repository->home;
  GPtrArray *runs = self->judgement.runs;

  tdad_clean_checkout_note_landing (self->clean, self->commits, runs);
  if (!tdad_slot_tidy (slot, get_top (self), NULL, error))
    return FALSE;
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (find_member (self, run->feature->key) != NULL
        && !tdad_seal_book_enter (home, slot->root, run->feature->key, run->seal, error))
      return FALSE;
  }
  if (!tdad_regressions_record (home, runs, error))
    return FALSE;
  for (guint i = 0; i < self->members->len; i++)
    tdad_candidate_decide (self->members->pdata[i], TDAD_GATE_LANDED,
                           tdad_judgement_describe (&self->judgement, self->members->pdata[i]));
  return TRUE;
}
