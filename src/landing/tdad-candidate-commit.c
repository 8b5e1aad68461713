#include "landing/tdad-candidate-commit.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "workspace/tdad-commits.h"
#include <glib/gi18n.h>

/* Hooks that pass an empty commit object to the change itself, which a fixer can mend. */
static gboolean
take_refusal (TdadCandidate *self, TdadSlot *slot, const char *parent, const GError *refusal,
              GCancellable *cancel, GError **error)
{
  if (!tdad_slot_tidy (slot, parent, NULL, error))
    return FALSE;
  if (g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || !tdad_worktree_try_hooks (slot->worktree, self->message, cancel)) {
    tdad_candidate_decide_by_error (self, TDAD_GATE_REFUSED, refusal);
    return TRUE;
  }
  tdad_candidate_decide (
      self, TDAD_GATE_FAILED,
      tdad_reason_new (N_("a commit hook refuses the change: %s"), refusal->message));
  self->failure = tdad_result_new ();
  tdad_result_set_end (self->failure, TDAD_RUN_APP_BROKEN,
                       _("the tests pass, but a commit hook refuses the change"),
                       refusal->message);
  return TRUE;
}

static gboolean
take_head (TdadCandidate *self, const TdadSlot *slot, const char *parent, GError **error)
{
  g_autofree char *head = tdad_git_run (slot->worktree, error, "rev-parse", "HEAD", NULL);

  if (head != NULL)
    tdad_candidate_set_top (self, parent, head);
  return head != NULL;
}

gboolean
tdad_candidate_commit (TdadCandidate *self, TdadCleanCheckout *clean, const char *parent,
                       GCancellable *cancel, GError **error)
{
  TdadSlot *slot = clean->slot;
  /* Hooks may need the project's packages. */
  g_autoptr (TdadProject) project = tdad_clean_checkout_open (clean, parent, cancel, error);
  g_autoptr (GPtrArray) conflicts
      = project != NULL ? tdad_worktree_apply (slot->worktree, self->base, self->head, error)
                        : NULL;
  g_autoptr (GError) refusal = NULL;

  if (conflicts == NULL)
    return FALSE;
  if (conflicts->len > 0) {
    g_autofree char *list = tdad_text_list (conflicts);

    tdad_candidate_decide (
        self, TDAD_GATE_OUTDATED,
        tdad_reason_new (N_("it conflicts with what has landed meanwhile, in %s"), list));
    return TRUE;
  }
  return tdad_commit_sparing_tests (clean->repository->home, slot->worktree, NULL, self->message,
                                    cancel, &refusal)
             ? take_head (self, slot, parent, error)
             : take_refusal (self, slot, parent, refusal, cancel, error);
}

gboolean
tdad_candidate_move_commit (TdadCandidate *self, TdadCleanCheckout *clean, const char *parent)
{
  const char *worktree = clean->slot->worktree;

  if (self->commit == NULL) {
    tdad_candidate_set_top (self, parent, parent);
    return TRUE;
  }

  g_autofree char *before = g_strconcat (self->commit, "^", NULL);
  g_autoptr (GPtrArray) conflicts = tdad_clean_checkout_reset (clean, parent, NULL)
                                        ? tdad_worktree_apply (worktree, before, self->commit, NULL)
                                        : NULL;
  if (conflicts == NULL || conflicts->len > 0)
    return FALSE;

  /* One that has become empty fails too, and its job finds that out. */
  g_autofree char *made
      = tdad_git_run (worktree, NULL, "commit", "--quiet", "-C", self->commit, NULL);
  return made != NULL && take_head (self, clean->slot, parent, NULL);
}
