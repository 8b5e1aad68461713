#include "workspace/tdad-workspace-forms.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "proof/tdad-blob-store.h"
#include "store/history/tdad-history.h"
#include "workspace/checkout/tdad-checkout-form.h"
#include "workspace/tdad-challenge-files.h"
#include "workspace/worktree/tdad-ignored-work.h"
#include "workspace/worktree/tdad-worktree-form.h"
#include <glib/gi18n.h>

static TdadWorkspace *
make (TdadRepository *repository, gboolean is_in_place, TdadSlot *slot, const char *key,
      TdadWorkspaceRecord *record)
{
  TdadWorkspace *self = g_new0 (TdadWorkspace, 1);

  self->form = is_in_place ? &tdad_checkout_form : &tdad_worktree_form;
  self->repository = repository;
  self->home = repository->home;
  self->root = slot != NULL ? slot->root : repository->home;
  self->key = g_strdup (key);
  self->slot = slot;

  tdad_workspace_set_record (self, record);
  return self;
}

TdadWorkspace *
tdad_workspace_new (TdadRepository *repository, TdadSlot *slot, const char *key)
{
  return make (repository, slot == NULL, slot, key, tdad_workspace_record_from_json (NULL));
}

gboolean
tdad_workspace_resume (TdadWorkspace *self, TdadWorkspaceRecord *record, GError **error)
{
  g_autoptr (TdadWorkspaceRecord) stored = record;

  if (stored->is_in_place == self->form->is_shared) {
    tdad_workspace_set_record (self, g_steal_pointer (&stored));
    return TRUE;
  }
  if (!tdad_workspace_record_has_work (stored))
    return FALSE;
  if (stored->is_in_place)
    return tdad_fail_cannot_run (
        error, "%s",
        _("the feature's work so far is in your checkout, but this Auto-Pilot run works in "
          "worktrees; start Auto-Pilot again"));
  return tdad_fail_cannot_run (
      error,
      _("the feature's work so far is on a branch, but this Auto-Pilot run works in your "
        "checkout, since %s; start a run with worktrees, or discard the work with `tdad reset`"),
      self->repository->in_place_reason);
}

static gboolean
end_killed_step (TdadWorkspace *self, GError **error)
{
  g_autoptr (TdadStepChanges) changes = self->form->end_step (self, TRUE, error);
  g_autofree char *list = changes != NULL ? tdad_text_list (changes->forbidden) : NULL;

  if (changes != NULL && changes->forbidden->len > 0)
    tdad_history_add_event (self->home,
                            &(TdadHistoryEvent){ TDAD_HISTORY_TAMPERING, self->key, .text = list });
  if (changes != NULL && self->record->obstacle == NULL)
    self->record->obstacle = g_steal_pointer (&changes->obstacle);
  return changes != NULL;
}

/* A worktree needs no such recovery, since it starts again from the last stored commit. */
static gboolean
end_killed_challenge (TdadRepository *repository, const char *key, TdadWorkspaceRecord *record,
                      GError **error)
{
  g_autoptr (TdadWorkspace) self = make (repository, TRUE, NULL, key, record);

  record->is_trying_challenge = FALSE;
  return tdad_challenge_files_recover (self, error)
         && tdad_workspace_record_update (record, self->home, key, error);
}

gboolean
tdad_workspace_recover (TdadRepository *repository, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadWorkspaceRecord) record
      = tdad_workspace_record_load (repository->home, feature->key);

  if (record != NULL && record->is_in_place && record->is_trying_challenge)
    return end_killed_challenge (repository, feature->key, g_steal_pointer (&record), error);
  if (record == NULL || record->step == NULL || (!record->is_in_place && !repository->has_git))
    return TRUE;

  g_autoptr (TdadSlot) slot = record->is_in_place ? NULL : tdad_slot_new (repository, record->slot);
  g_autoptr (TdadWorkspace) self
      = make (repository, slot == NULL, slot, feature->key, g_steal_pointer (&record));

  if (slot != NULL)
    self->branch = tdad_repository_dup_job_branch (repository, feature);

  gboolean can_judge = (slot == NULL || tdad_file_exists (slot->worktree, ".git"))
                       && tdad_open_step_load (self->record->step, self->home);
  if (can_judge && !end_killed_step (self, error))
    return FALSE;
  if (!can_judge && slot == NULL && self->record->obstacle == NULL)
    self->record->obstacle = tdad_reason_new (
        N_("the record of the interrupted step is lost, so TDAD could not check what the agent "
           "changed in your checkout; look at `git status`, then retry"));
  g_clear_pointer (&self->record->step, tdad_open_step_free);
  return tdad_workspace_record_update (self->record, self->home, self->key, error);
}

/* A fix is shelved while new tests are yet to be seen red, or while another job has the checkout.
 * Where the user has changed the file since, the job's version goes beside it. */
static gboolean
bring_back_shelved (TdadWorkspace *self, GPtrArray *warnings, GError **error)
{
  g_autoptr (JsonObject) json = tdad_change_set_to_json (self->record->files);
  g_autoptr (TdadChangeSet) before = tdad_change_set_from_json (json);
  g_autoptr (GPtrArray) paths = tdad_change_set_list (before, NULL);
  g_autoptr (GPtrArray) left_out = g_ptr_array_new ();
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();

  if (tdad_change_set_unshelve (self->record->files, NULL, self->home, self->home, error) < 0)
    return FALSE;
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    const char *version = tdad_change_set_get (before, path)->after;

    if (tdad_change_set_get (self->record->files, path) != NULL
        || !tdad_version_is_plain_file (version))
      continue;
    if (!tdad_blob_store_export (self->home, aside, path, version, error))
      return FALSE;
    g_ptr_array_add (left_out, (char *)path);
  }

  g_autofree char *list = tdad_text_list (left_out);
  if (left_out->len > 0)
    g_ptr_array_add (warnings,
                     g_strdup_printf (_("Your version of %s stays; the agents' version is in %s."),
                                      list, aside));
  return TRUE;
}

gboolean
tdad_workspace_bring_home (TdadProject *project, const TdadNode *feature, char **branch,
                           GPtrArray *warnings, GError **error)
{
  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);

  /* What the agent of a killed run has left must first pass its step's rules. */
  if (repository == NULL || !tdad_workspace_recover (repository, feature, error))
    return FALSE;

  TdadWorkspaceRecord *record = tdad_workspace_record_load (repository->home, feature->key);
  if (record == NULL)
    return tdad_fail_cannot_run (error, _("the job of “%s” cannot be read"), feature->key);

  g_autoptr (TdadWorkspace) self
      = make (repository, record->is_in_place, NULL, feature->key, record);
  self->project = tdad_project_ref (project);
  self->feature = feature;
  if ((self->form->bring_home != NULL && !self->form->bring_home (self, warnings, error))
      || !bring_back_shelved (self, warnings, error))
    return FALSE;

  *branch = g_strdup (self->branch);

  g_autofree char *ignored = tdad_ignored_work_describe (self->home, record->id);
  if (ignored != NULL)
    g_ptr_array_add (warnings, tdad_reason_word (ignored));
  return TRUE;
}

char *
tdad_workspace_discard (TdadProject *project, const TdadNode *feature, TdadWorkspaceRecord *record,
                        const char *spec, gboolean wrote_tests, GError **error)
{
  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);

  if (repository == NULL) {
    tdad_workspace_record_free (record);
    return NULL;
  }

  g_autoptr (TdadWorkspace) self
      = make (repository, record->is_in_place, NULL, feature->key, record);
  self->project = tdad_project_ref (project);
  self->feature = feature;
  return self->form->discard (self, spec, wrote_tests, error);
}
