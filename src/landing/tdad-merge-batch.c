#include "landing/tdad-merge-batch.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "landing/tdad-judgement.h"
#include "landing/tdad-regressions.h"
#include "proof/tdad-run-notes.h"
#include "proof/tdad-seal-book.h"
#include "workspace/tdad-commits.h"
#include <glib/gi18n.h>

typedef struct {
  TdadCleanCheckout *clean;
  const TdadRunOptions *options;
  GPtrArray *members; /* the candidates that are on the tip so far; the first runs are theirs */
  char *tip;
  char *head;
  TdadProject *project;
  GPtrArray *runs;
} Batch;

static void
clear_batch (Batch *batch)
{
  g_ptr_array_unref (batch->members);
  g_ptr_array_unref (batch->runs);
  g_free (batch->tip);
  g_free (batch->head);
  g_clear_pointer (&batch->project, tdad_project_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, clear_batch)

static gboolean
commit_staged (Batch *batch, TdadCandidate *candidate, GError **error)
{
  const char *worktree = batch->clean->slot->worktree;

  if (!tdad_commit_sparing_tests (batch->clean->repository->home, worktree, NULL,
                                  candidate->message, batch->options->cancel, error))
    return FALSE;

  g_autofree char *head = tdad_git_resolve (worktree, "HEAD");
  g_free (candidate->commit);
  candidate->commit = g_strcmp0 (head, batch->head) != 0 ? g_strdup (head) : NULL;
  g_free (batch->head);
  batch->head = g_steal_pointer (&head);
  return TRUE;
}

/* Hooks that pass an empty commit object to the change itself, which a fixer can mend. */
static gboolean
take_refusal (Batch *batch, TdadCandidate *candidate, const GError *refusal, GError **error)
{
  TdadSlot *slot = batch->clean->slot;

  if (!tdad_slot_tidy (slot, batch->head, NULL, error))
    return FALSE;
  if (g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || !tdad_worktree_try_hooks (slot->worktree, candidate->message, batch->options->cancel)) {
    tdad_candidate_decide_by_error (candidate, TDAD_GATE_REFUSED, refusal);
    return TRUE;
  }
  candidate->end = TDAD_GATE_FAILED;
  candidate->note = tdad_reason_new (N_("a commit hook refuses the change: %s"), refusal->message);
  candidate->failure = tdad_result_new ();
  tdad_result_set_end (candidate->failure, TDAD_RUN_APP_BROKEN,
                       _("the tests pass, but a commit hook refuses the change"),
                       refusal->message);
  return TRUE;
}

static void
take_conflicts (TdadCandidate *candidate, GPtrArray *conflicts)
{
  g_autofree char *list = tdad_text_list (conflicts);

  candidate->end = TDAD_GATE_OUTDATED;
  candidate->note
      = tdad_reason_new (N_("it conflicts with what has landed meanwhile, in %s"), list);
}

/* One that conflicts only with another member keeps waiting, for a try of its own. */
static gboolean
add_member (Batch *batch, TdadCandidate *candidate, GError **error)
{
  TdadSlot *slot = batch->clean->slot;
  const TdadWorkspaceRecord *record = candidate->workspace->record;
  g_autofree char *base = candidate->refactor != NULL ? g_strconcat (candidate->refactor, "^", NULL)
                                                      : g_strdup (record->base);
  g_autoptr (GPtrArray) conflicts = tdad_worktree_apply (
      slot->worktree, base, candidate->refactor != NULL ? candidate->refactor : record->head,
      error);
  g_autoptr (GError) refusal = NULL;

  if (conflicts == NULL)
    return FALSE;
  if (conflicts->len > 0 && batch->members->len == 0)
    take_conflicts (candidate, conflicts);
  else if (conflicts->len == 0 && commit_staged (batch, candidate, &refusal))
    g_ptr_array_add (batch->members, candidate);
  return (refusal == NULL || take_refusal (batch, candidate, refusal, error))
         && tdad_slot_tidy (slot, batch->head, NULL, error);
}

/* Commits each of @candidates that fits onto the tip, and lists the runs. It has no project if none
 * fits. */
static gboolean
assemble (Batch *batch, GPtrArray *candidates, GError **error)
{
  TdadCleanCheckout *clean = batch->clean;
  GCancellable *cancel = batch->options->cancel;

  if (!tdad_repository_commit_plan (clean->repository, cancel, error)
      || (batch->tip = tdad_repository_dup_tip (clean->repository, error)) == NULL)
    return FALSE;

  g_autoptr (TdadProject) at_tip = tdad_clean_checkout_open (clean, batch->tip, cancel, error);
  if (at_tip == NULL)
    return FALSE;
  batch->head = g_strdup (batch->tip);
  for (guint i = 0; i < candidates->len; i++)
    if (!add_member (batch, candidates->pdata[i], error))
      return FALSE;
  if (batch->members->len == 0)
    return TRUE;

  if ((batch->project = tdad_clean_checkout_open (clean, batch->head, cancel, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < batch->members->len; i++) {
    const TdadCandidate *member = batch->members->pdata[i];
    const TdadNode *feature
        = tdad_project_find_feature (batch->project, member->workspace->key, error);

    if (feature == NULL)
      return FALSE;
    tdad_feature_runs_add (batch->runs, feature, tdad_seal_copy (member->seal));
  }
  if (!tdad_regressions_add_proven (batch->runs, clean->repository->home, batch->project, error))
    return FALSE;
  tdad_clean_checkout_drop_built_by_hand (clean, batch->runs, batch->members->len);
  return TRUE;
}

/* A member's own seal must hold, and it must not be what breaks another's. */
static char *
find_broken_seal (const Batch *batch, GError **error)
{
  g_autoptr (GPtrArray) landing
      = tdad_git_list_difference (batch->project->root, batch->tip, batch->head, error);

  for (guint i = 0; landing != NULL && i < batch->runs->len; i++) {
    const TdadFeatureRun *run = batch->runs->pdata[i];
    g_autoptr (GPtrArray) broken
        = run->seal != NULL ? tdad_seal_list_broken (run->seal, batch->project, run->feature)
                            : g_ptr_array_new ();

    for (guint j = 0; j < broken->len; j++)
      if (i < batch->members->len
          || g_ptr_array_find_with_equal_func (landing, broken->pdata[j], g_str_equal, NULL))
        return tdad_reason_new (N_("on the branch's tip, %s differs from the seal of %s; does git "
                                   "ignore or filter it?"),
                                (char *)broken->pdata[j], run->feature->key);
  }
  return NULL;
}

static gboolean
enter_seals (const Batch *batch, GError **error)
{
  TdadSlot *slot = batch->clean->slot;

  if (!tdad_slot_tidy (slot, batch->head, NULL, error))
    return FALSE;
  for (guint i = 0; i < batch->members->len; i++) {
    const TdadCandidate *member = batch->members->pdata[i];
    if (!tdad_seal_book_enter (slot->repository->home, slot->root, member->workspace->key,
                               member->seal, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
run_tests (gpointer data, GPtrArray *runs, GError **error)
{
  const Batch *batch = data;

  return tdad_slot_run_tests (batch->clean->slot, batch->project, runs, batch->options, error)
         && !g_cancellable_set_error_if_cancelled (batch->options->cancel, error);
}

static GPtrArray *
run_checks (gpointer data, GError **error)
{
  const Batch *batch = data;

  return tdad_clean_checkout_run_checks (batch->clean, batch->project, batch->head, batch->options,
                                         error);
}

static gboolean
run_tests_on_tip (gpointer data, const char *const *keys, GHashTable *results, GError **error)
{
  const Batch *batch = data;
  g_autoptr (TdadProject) at_tip = NULL;
  g_autoptr (GPtrArray) runs
      = tdad_clean_checkout_run_at (batch->clean, batch->tip, keys, batch->options, &at_tip, error);

  if (runs == NULL || g_cancellable_set_error_if_cancelled (batch->options->cancel, error))
    return FALSE;
  tdad_feature_runs_count (batch->clean->repository->home, runs);
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (tdad_run_has_failed (run))
      g_hash_table_insert (results, g_strdup (run->feature->key), tdad_result_copy (run->result));
  }
  return TRUE;
}

static GPtrArray *
run_checks_on_tip (gpointer data, GError **error)
{
  const Batch *batch = data;

  return tdad_clean_checkout_check_at (batch->clean, batch->tip, batch->options, error);
}

static gboolean
land (const Batch *batch, const TdadJudgement *judgement, GError **error)
{
  TdadRepository *repository = batch->clean->repository;
  g_autoptr (GError) refusal = NULL;

  if (!tdad_repository_land (repository, batch->tip, batch->head, &refusal)) {
    g_autofree char *tip = tdad_git_resolve (repository->home, repository->branch);
    if (batch->members->len == 1 && g_strcmp0 (tip, batch->tip) == 0)
      tdad_candidate_decide_by_error (batch->members->pdata[0], TDAD_GATE_REFUSED, refusal);
    return TRUE;
  }
  g_free (batch->clean->last_landed);
  batch->clean->last_landed = g_strdup (batch->head);
  tdad_clean_checkout_keep_checks (batch->clean, batch->head, judgement->check_results);
  if (!enter_seals (batch, error)
      || !tdad_regressions_record (repository->home, batch->runs, error))
    return FALSE;
  for (guint i = 0; i < batch->members->len; i++)
    tdad_candidate_decide (batch->members->pdata[i], TDAD_GATE_LANDED,
                           tdad_judgement_describe (judgement, batch->runs->pdata[i]));
  return TRUE;
}

static char *
explain_own_failure (const TdadCandidate *candidate)
{
  if (candidate->refactor != NULL)
    return tdad_reason_new (N_("it breaks %s: %s"), candidate->workspace->key, candidate->note);
  return tdad_reason_new (
      N_("it passes in the agent's copy, but not in a clean checkout of the branch's tip, where "
         "ignored files and changes to installed packages are absent: %s"),
      candidate->note);
}

static gboolean
judge (Batch *batch, GError **error)
{
  static const TdadTestBed bed = { run_tests, run_checks, run_tests_on_tip, run_checks_on_tip };
  TdadCandidate *first = batch->members->pdata[0];
  g_auto (TdadJudgement) judgement = { 0 };

  if (!tdad_judge_landing (&judgement, batch->members, batch->runs, &bed, batch, error))
    return FALSE;
  if (first->end == TDAD_GATE_FAILED && first->failed_own)
    tdad_candidate_decide (first, TDAD_GATE_FAILED, explain_own_failure (first));
  else if (judgement.may_land && first->is_only_tried)
    tdad_candidate_decide (first, TDAD_GATE_PASSED, NULL);
  else if (judgement.may_land)
    return land (batch, &judgement, error);
  return TRUE;
}

void
tdad_merge_batch_try (TdadCleanCheckout *clean, GPtrArray *candidates,
                      const TdadRunOptions *options)
{
  g_auto (Batch) batch = { clean, options, g_ptr_array_new (), .runs = tdad_feature_runs_new () };
  g_autoptr (GError) error = NULL;
  gboolean is_assembled = assemble (&batch, candidates, &error) && batch.project != NULL;
  g_autofree char *broken_seal = is_assembled ? find_broken_seal (&batch, &error) : NULL;

  if (broken_seal != NULL && batch.members->len == 1) {
    TdadCandidate *alone = batch.members->pdata[0];
    gboolean is_on_tip
        = alone->refactor != NULL || g_str_equal (alone->workspace->record->base, batch.tip);

    tdad_candidate_decide (alone, is_on_tip ? TDAD_GATE_REFUSED : TDAD_GATE_OUTDATED,
                           g_strdup (broken_seal));
  } else if (is_assembled && error == NULL && broken_seal == NULL) {
    judge (&batch, &error);
  }
  if (error != NULL && candidates->len == 1
      && ((TdadCandidate *)candidates->pdata[0])->end == TDAD_GATE_WAITING)
    tdad_candidate_decide_by_error (candidates->pdata[0], TDAD_GATE_COULD_NOT_RUN, error);
}
