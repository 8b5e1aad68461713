/* Putting candidates on the branch's tip, a commit each. */

#include "landing/tdad-gate-private.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "landing/tdad-gate-by-hand.h"
#include "landing/tdad-regressions.h"
#include "workspace/tdad-commits.h"
#include <glib/gi18n.h>

static gboolean
commit_staged (TdadTrial *trial, TdadCandidate *candidate, GError **error)
{
  const char *worktree = trial->gate->slot->worktree;

  if (!tdad_commit_sparing_tests (trial->gate->repository->home, worktree, NULL, candidate->message,
                                  trial->options->cancel, error))
    return FALSE;

  g_autofree char *head = tdad_git_resolve (worktree, "HEAD");
  g_free (candidate->commit);
  candidate->commit = g_strcmp0 (head, trial->head) != 0 ? g_strdup (head) : NULL;
  g_free (trial->head);
  trial->head = g_steal_pointer (&head);
  return TRUE;
}

/* Hooks that pass an empty commit object to the change itself, which a fixer can mend. */
static gboolean
take_refusal (TdadTrial *trial, TdadCandidate *candidate, const GError *refusal, GError **error)
{
  TdadSlot *slot = trial->gate->slot;

  if (!tdad_slot_tidy (slot, trial->head, NULL, error))
    return FALSE;
  if (g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || !tdad_worktree_try_hooks (slot->worktree, candidate->message, trial->options->cancel)) {
    tdad_candidate_decide_by_error (candidate, TDAD_GATE_REFUSED, refusal);
    return TRUE;
  }
  candidate->end = TDAD_GATE_FAILED;
  candidate->note = g_strdup_printf (_("a commit hook refuses the change: %s"), refusal->message);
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
      = g_strdup_printf (_("it conflicts with what has landed meanwhile, in %s"), list);
}

/* One that conflicts only with another member keeps waiting, for a try of its own. */
static gboolean
add_member (TdadTrial *trial, TdadCandidate *candidate, GError **error)
{
  TdadSlot *slot = trial->gate->slot;
  g_autofree char *base = candidate->is_refactor ? g_strconcat (candidate->head, "^", NULL)
                                                 : g_strdup (candidate->base);
  g_autoptr (GPtrArray) conflicts
      = tdad_worktree_apply (slot->worktree, base, candidate->head, error);
  g_autoptr (GError) refusal = NULL;

  if (conflicts == NULL)
    return FALSE;
  if (conflicts->len > 0 && trial->members->len == 0)
    take_conflicts (candidate, conflicts);
  else if (conflicts->len == 0 && commit_staged (trial, candidate, &refusal))
    g_ptr_array_add (trial->members, candidate);
  return (refusal == NULL || take_refusal (trial, candidate, refusal, error))
         && tdad_slot_tidy (slot, trial->head, NULL, error);
}

gboolean
tdad_trial_assemble (TdadTrial *trial, GPtrArray *candidates, GError **error)
{
  TdadGate *gate = trial->gate;
  GCancellable *cancel = trial->options->cancel;

  if (!tdad_repository_commit_plan (gate->repository, cancel, error)
      || (trial->tip = tdad_repository_dup_tip (gate->repository, error)) == NULL)
    return FALSE;

  g_autoptr (TdadProject) at_tip = tdad_gate_open_commit (gate, trial->tip, cancel, error);
  if (at_tip == NULL)
    return FALSE;
  trial->head = g_strdup (trial->tip);
  for (guint i = 0; i < candidates->len; i++)
    if (!add_member (trial, candidates->pdata[i], error))
      return FALSE;
  if (trial->members->len == 0)
    return TRUE;

  if ((trial->project = tdad_gate_open_commit (gate, trial->head, cancel, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    const TdadCandidate *member = trial->members->pdata[i];
    const TdadNode *feature = tdad_project_find_feature (trial->project, member->key, error);

    if (feature == NULL)
      return FALSE;
    tdad_feature_runs_add (trial->runs, feature, tdad_seal_copy (member->seal));
  }
  if (!tdad_regressions_add_proven (trial->runs, gate->repository->home, trial->project, error))
    return FALSE;
  tdad_gate_drop_built_by_hand (gate, trial->runs, trial->members->len);
  return TRUE;
}
