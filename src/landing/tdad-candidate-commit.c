#include "landing/tdad-candidate-commit.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-hooked-commit.h"
#include "git/tdad-worktree.h"
#include "workspace/tdad-commits.h"
#include <glib/gi18n.h>

void
tdad_candidate_advise_on_message (TdadCandidate *self, const char *home)
{
  if (self->end == TDAD_GATE_REFUSED && tdad_hooks_judge_messages (home))
    self->note = tdad_reason_join (
        self->note,
        tdad_reason_new (N_("if a hook objects to the message, set landing.subject, or "
                            "approve it with a message of your own")));
}

/* If @parent is the plan's draft, the next commit takes its place, and holds the plan too. */
static gboolean
absorb_draft (const TdadSlot *slot, const char *parent, GError **error)
{
  g_autofree char *beneath = tdad_plan_draft_dup_beneath (slot->repository->draft, parent);

  if (g_str_equal (beneath, parent))
    return TRUE;

  g_autofree char *moved
      = tdad_git_run (slot->worktree, error, "update-ref", "--no-deref", "HEAD", beneath, NULL);
  return moved != NULL;
}

/* If the hooks accept an empty commit, they object to the change itself, so a fixer can do
 * something about it. Otherwise the user is asked. */
static gboolean
take_refusal (TdadCandidate *self, TdadSlot *slot, const char *parent, const GError *refusal,
              GCancellable *cancel, GError **error)
{
  if (!tdad_slot_tidy (slot, parent, NULL, error) || !absorb_draft (slot, parent, error))
    return FALSE;
  if (g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || !tdad_worktree_try_hooks (slot->worktree, self->message, cancel)) {
    tdad_candidate_decide_by_error (self, TDAD_GATE_REFUSED, refusal);
    tdad_candidate_advise_on_message (self, slot->repository->home);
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
  if (!absorb_draft (slot, parent, error))
    return FALSE;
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

  g_autoptr (GPtrArray) conflicts
      = tdad_clean_checkout_reset (clean, parent, NULL)
            ? tdad_worktree_apply (worktree, self->parent, self->commit, NULL)
            : NULL;
  if (conflicts == NULL || conflicts->len > 0 || !absorb_draft (clean->slot, parent, NULL))
    return FALSE;

  /* A commit that has become empty fails here too. Its job is then reopened, and finds that nothing
   * is left to commit. */
  g_autofree char *made
      = tdad_git_run (worktree, NULL, "commit", "--quiet", "-C", self->commit, NULL);
  return made != NULL && take_head (self, clean->slot, parent, NULL);
}
