#include "workspace/tdad-workspace.h"

#include "process/tdad-confinement.h"
#include "workspace/tdad-env-databases.h"

TdadStepChanges *
tdad_step_changes_new (void)
{
  TdadStepChanges *self = g_new0 (TdadStepChanges, 1);

  self->kept = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->forbidden = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

void
tdad_step_changes_free (TdadStepChanges *self)
{
  g_ptr_array_unref (self->kept);
  g_ptr_array_unref (self->forbidden);
  g_free (self->aside);
  g_free (self->obstacle);
  g_free (self);
}

void
tdad_workspace_free (TdadWorkspace *self)
{
  g_free (self->key);
  g_free (self->branch);
  g_clear_pointer (&self->outside, tdad_outside_watch_free);
  tdad_workspace_record_free (self->record);

  g_clear_pointer (&self->project, tdad_project_unref);
  g_free (self);
}

void
tdad_workspace_set_record (TdadWorkspace *self, TdadWorkspaceRecord *record)
{
  g_clear_pointer (&self->record, tdad_workspace_record_free);
  self->record = record;
  record->is_in_place = self->form->is_shared;
  record->slot = self->slot != NULL ? self->slot->number : 1;
}

gboolean
tdad_workspace_reload (TdadWorkspace *self, GError **error)
{
  g_clear_pointer (&self->project, tdad_project_unref);
  self->project = tdad_project_load (self->root);
  self->feature = tdad_project_find_feature (self->project, self->key, error);
  return self->feature != NULL
         && tdad_problems_check (self->project->problems, TDAD_CONFIG_FILE, error);
}

gboolean
tdad_workspace_begin_step (TdadWorkspace *self, TdadTask *task, GError **error)
{
  g_clear_pointer (&self->outside, tdad_outside_watch_free);
  if (!tdad_confinement_is_on () && self->repository->has_git)
    self->outside = tdad_outside_watch_begin (self->repository, task);
  return self->form->begin_step (self, task, error);
}

TdadStepChanges *
tdad_workspace_end_step (TdadWorkspace *self, GError **error)
{
  g_autoptr (TdadOutsideWatch) outside = g_steal_pointer (&self->outside);
  g_autofree char *obstacle
      = outside != NULL ? tdad_outside_watch_end (outside, self->record->remarks) : NULL;
  TdadStepChanges *changes = self->form->end_step (self, FALSE, error);

  if (changes != NULL && obstacle != NULL) {
    g_free (changes->obstacle);
    changes->obstacle = g_steal_pointer (&obstacle);
  }
  return changes;
}

void
tdad_workspace_remark (TdadWorkspace *self, char *remark)
{
  g_ptr_array_add (self->record->remarks, remark);
}

GStrv
tdad_workspace_dup_variables (const TdadWorkspace *self)
{
  const TdadConfig *config = self->project->config;

  return self->slot != NULL ? tdad_slot_dup_environment (self->slot, config)
                            : tdad_env_databases_redirect (
                                  self->home, tdad_slot_dup_variables (self->record->slot, config));
}
