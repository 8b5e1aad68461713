#include "workspace/checkout/tdad-checkout-form.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "process/tdad-confinement.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-seal-book.h"
#include "runner/tdad-check-command.h"
#include "runner/tdad-installed-runner.h"
#include "store/tdad-store-jobs.h"
#include "workspace/checkout/tdad-shared-edits.h"
#include "workspace/checkout/tdad-write-fence.h"
#include "workspace/rules/tdad-step-watch.h"
#include "workspace/tdad-rescue.h"
#include <glib/gi18n.h>

/* One job's unfinished edits must neither pass for another's, nor hold up its commit. */
static gboolean
shelve_other_jobs (TdadWorkspace *self, GError **error)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (self->home, error);

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    const char *key = keys->pdata[i];
    g_autoptr (TdadWorkspaceRecord) other
        = !g_str_equal (key, self->key) ? tdad_workspace_record_load (self->home, key) : NULL;

    if (other == NULL || !other->is_in_place)
      continue;
    if (!tdad_rescue_before_shelving (self, other->files, tdad_path_is_outside_tests, error))
      return FALSE;

    /* Stored even if only some are shelved, or those would be lost. */
    gboolean is_shelved = tdad_change_set_shelve (other->files, tdad_path_is_outside_tests,
                                                  self->home, self->home, error);
    if (!tdad_workspace_record_update (other, self->home, key, is_shelved ? error : NULL)
        || !is_shelved)
      return FALSE;
  }
  return keys != NULL;
}

/* In place, there is no clean copy of the branch to compare with later, so the checks run before
 * any agent. */
static gboolean
take_baseline (TdadWorkspace *self, const TdadRunOptions *options, GError **error)
{
  g_auto (GStrv) variables = tdad_workspace_dup_variables (self);
  TdadRunOptions in_slot = *options;

  in_slot.variables = (const char *const *)variables;
  self->record->baseline = tdad_checks_run (self->project, FALSE, &in_slot, error);
  return self->record->baseline != NULL;
}

static gboolean
is_not_app (const char *path)
{
  return !tdad_path_is_app (path);
}

static gboolean
open_checkout (TdadWorkspace *self, const TdadOpening *opening, gboolean *has_users_commits,
               GError **error)
{
  return tdad_repository_commit_plan_for (self->repository, self->key, opening->options->cancel,
                                          error)
         && shelve_other_jobs (self, error)
         && tdad_change_set_unshelve (self->record->files, opening->hides_fixes ? is_not_app : NULL,
                                      self->home, self->home, error)
                >= 0
         && tdad_workspace_reload (self, error)
         && (self->record->baseline != NULL || take_baseline (self, opening->options, error));
}

static gboolean
begin_step (TdadWorkspace *self, TdadTask *task, GError **error)
{
  if (tdad_confinement_is_on ())
    tdad_write_fence_find (self, &task->read_only, &task->writable);
  self->record->step->runner = tdad_installed_runner_dup_stamp (self->root);
  return TRUE;
}

static TdadStepChanges *
end_step (TdadWorkspace *self, gboolean was_killed, GError **error)
{
  g_autofree char *runner = tdad_installed_runner_dup_stamp (self->root);
  gboolean touched_runner = tdad_installed_runner_was_patched (self->record->step->runner, runner);
  TdadStepChanges *changes = tdad_shared_edits_sort_out (self, was_killed, error);

  if (changes != NULL && touched_runner) {
    changes->touched_runner = TRUE;
    changes->obstacle = tdad_reason_new (
        N_("the agent changed the installed test runner, so no test run in your checkout can be "
           "trusted; delete the installed packages and install them again, then retry"));
  }
  return changes;
}

/* Whether @feature's proof file no longer fits a file among @restored, or the job's own is gone. */
static gboolean
has_lost_seal (const TdadWorkspace *self, const TdadNode *feature, GPtrArray *restored)
{
  g_autoptr (TdadSeal) seal = tdad_proof_read (self->home, feature, NULL);
  g_autoptr (GPtrArray) broken
      = seal != NULL ? tdad_seal_list_broken (seal, self->project, feature) : NULL;

  for (guint i = 0; broken != NULL && i < broken->len; i++)
    if (g_ptr_array_find_with_equal_func (restored, broken->pdata[i], g_str_equal, NULL))
      return TRUE;
  return seal == NULL && feature == self->feature;
}

/* Features that were built before the job get their committed seals back. */
static gboolean
restore_seals (TdadWorkspace *self, GPtrArray *restored, GError **error)
{
  GPtrArray *nodes = self->project->graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];
    g_autoptr (TdadSeal) seal
        = node->kind == TDAD_NODE_FEATURE && has_lost_seal (self, node, restored)
              ? tdad_seal_book_read_committed (self->home, node, "HEAD")
              : NULL;

    if (seal != NULL
        && !(tdad_proof_write (self->home, node, seal, error)
             && tdad_seal_book_enter (self->home, self->home, node->key, seal, error)))
      return FALSE;
  }
  return TRUE;
}

/* A revised spec is undone together with the tests. Otherwise the old tests would seem to prove the
 * new spec. */
static char *
discard (TdadWorkspace *self, const char *spec, gboolean wrote_tests, GError **error)
{
  const char *home = self->home;
  TdadChangeSet *files = self->record->files;
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();
  g_autofree char *spec_path
      = tdad_feature_find_file (self->project, self->feature, TDAD_FILE_SPEC);
  g_autofree char *proof = tdad_proof_dup_path (self->feature);

  if (tdad_change_set_unshelve (files, NULL, home, home, error) < 0)
    return NULL;

  g_autofree char *written = tdad_feature_has_real (self->project, self->feature, TDAD_FILE_SPEC)
                                 ? tdad_file_read_text (home, spec_path, NULL)
                                 : NULL;
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, NULL);
  for (guint i = 0; i < paths->len; i++)
    if (tdad_change_set_is_own (files, home, paths->pdata[i])
        && !(tdad_blob_store_set_aside (home, aside, home, paths->pdata[i], error)
             && tdad_blob_store_restore (home, home, paths->pdata[i],
                                         tdad_change_set_get (files, paths->pdata[i])->before,
                                         error)))
      return NULL;
  if (written != NULL && !tdad_feature_has_real (self->project, self->feature, TDAD_FILE_SPEC)
      && !tdad_file_write_text (home, spec_path, written, error))
    return NULL;
  if (wrote_tests
      && !(tdad_blob_store_set_aside (home, aside, home, proof, error)
           && tdad_seal_book_forget (home, self->key, error)))
    return NULL;
  return restore_seals (self, paths, error)
             ? g_strdup_printf (_("The files that the agents wrote are in %s."), aside)
             : NULL;
}

/* In place, the files, packages and branch belong to the user, so these operations do nothing. */

static gboolean
leave_files (TdadWorkspace *self, GError **error)
{
  return TRUE;
}

static gboolean
leave_packages (TdadWorkspace *self, GCancellable *cancel, const char **output, GError **error)
{
  return TRUE;
}

static gboolean
leave_unsaved (TdadWorkspace *self, gboolean reinstalls, GError **error)
{
  return TRUE;
}

static gboolean
stay_at_tip (TdadWorkspace *self, TdadCatchUp *merged, GError **error)
{
  return TRUE;
}

static void
close_checkout (TdadWorkspace *self, gboolean is_finished)
{
  tdad_step_watch_drop_snapshots (self);
}

const TdadWorkspaceForm tdad_checkout_form = {
  .is_shared = TRUE,
  .open = open_checkout,
  .begin_step = begin_step,
  .end_step = end_step,
  .save = leave_files,
  .install = leave_packages,
  .tidy = leave_files,
  .clean = leave_unsaved,
  .catch_up = stay_at_tip,
  .close = close_checkout,
  .discard = discard,
};
