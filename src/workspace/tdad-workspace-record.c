#include "workspace/tdad-workspace-record.h"

#include "base/tdad-json.h"
#include "proof/tdad-snapshot-file.h"
#include "runner/tdad-check-command.h"
#include "store/tdad-store-jobs.h"

void
tdad_open_step_free (TdadOpenStep *self)
{
  tdad_step_scope_free (self->scope);
  g_clear_pointer (&self->before, tdad_snapshot_free);
  g_clear_pointer (&self->stored_before, json_node_unref);
  g_free (self->commit);
  g_hash_table_unref (self->uncommitted);
  g_free (self->log_file);
  g_free (self->runner);
  g_free (self);
}

gboolean
tdad_open_step_load (TdadOpenStep *self, const char *home)
{
  if (JSON_NODE_HOLDS_OBJECT (self->stored_before))
    self->before = tdad_snapshot_from_json (json_node_get_object (self->stored_before));
  else if (json_node_get_value_type (self->stored_before) == G_TYPE_STRING)
    self->before = tdad_snapshot_file_read (home, json_node_get_string (self->stored_before));
  return self->before != NULL;
}

static TdadOpenStep *
read_step (JsonObject *json)
{
  TdadOpenStep *step = g_new0 (TdadOpenStep, 1);

  step->scope = tdad_step_scope_from_json (tdad_json_get_object (json, "scope"));
  step->stored_before = json_object_has_member (json, "before")
                            ? json_object_dup_member (json, "before")
                            : json_node_new (JSON_NODE_NULL);
  step->commit = g_strdup (tdad_json_get_string (json, "commit"));
  step->uncommitted = tdad_json_dup_set (json, "uncommitted");
  step->log_file = g_strdup (tdad_json_get_string (json, "log"));
  step->runner = g_strdup (tdad_json_get_string (json, "runner"));
  step->last_edit = tdad_json_get_number (json, "lastEdit", 0);
  return step;
}

static void
write_step (const TdadOpenStep *step, JsonObject *json)
{
  json_object_set_object_member (json, "scope", tdad_step_scope_to_json (step->scope));
  json_object_set_member (json, "before", json_node_copy (step->stored_before));
  json_object_set_string_member (json, "commit", step->commit);
  tdad_json_set_set (json, "uncommitted", step->uncommitted);
  json_object_set_string_member (json, "log", step->log_file);
  json_object_set_string_member (json, "runner", step->runner);
  json_object_set_int_member (json, "lastEdit", (gint64)step->last_edit);
}

TdadWorkspaceRecord *
tdad_workspace_record_from_json (JsonObject *job)
{
  TdadWorkspaceRecord *self = g_new0 (TdadWorkspaceRecord, 1);
  const char *id = tdad_json_get_string (job, "id");
  JsonObject *step = tdad_json_get_object (job, "step");
  JsonObject *baseline = tdad_json_get_object (job, "baseline");
  g_auto (GStrv) remarks = tdad_json_dup_strings (job, "newRemarks");

  self->id = id != NULL ? g_strdup (id) : g_uuid_string_random ();
  self->is_in_place = tdad_json_get_number (job, "inPlace", 0) != 0;
  self->slot = (guint)CLAMP (tdad_json_get_number (job, "slot", 1), 1, G_MAXINT);
  self->base = g_strdup (tdad_json_get_string (job, "base"));
  self->head = g_strdup (tdad_json_get_string (job, "head"));
  self->files = tdad_change_set_from_json (tdad_json_get_object (job, "files"));
  self->contested = tdad_change_set_from_json (tdad_json_get_object (job, "contested"));
  self->challenge = tdad_change_set_from_json (tdad_json_get_object (job, "challenge"));
  self->is_trying_challenge = tdad_json_get_boolean (job, "tryingChallenge");
  self->step = step != NULL ? read_step (step) : NULL;
  self->baseline = baseline != NULL ? tdad_check_results_from_json (baseline) : NULL;
  self->remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  for (guint i = 0; remarks[i] != NULL; i++)
    g_ptr_array_add (self->remarks, g_strdup (remarks[i]));
  self->obstacle = g_strdup (tdad_json_get_string (job, "obstacle"));
  return self;
}

void
tdad_workspace_record_write (const TdadWorkspaceRecord *self, JsonObject *job)
{
  json_object_set_string_member (job, "id", self->id);
  json_object_set_int_member (job, "inPlace", self->is_in_place);
  json_object_set_int_member (job, "slot", self->slot);
  json_object_set_string_member (job, "base", self->base);
  json_object_set_string_member (job, "head", self->head);
  json_object_set_object_member (job, "files", tdad_change_set_to_json (self->files));
  json_object_set_object_member (job, "contested", tdad_change_set_to_json (self->contested));
  json_object_set_object_member (job, "challenge", tdad_change_set_to_json (self->challenge));
  json_object_set_boolean_member (job, "tryingChallenge", self->is_trying_challenge);
  tdad_json_set_strings (job, "newRemarks", (const char *const *)self->remarks->pdata);
  json_object_set_string_member (job, "obstacle", self->obstacle);
  json_object_remove_member (job, "step");
  if (self->step != NULL)
    write_step (self->step, tdad_json_ensure_object (job, "step"));
  if (self->baseline != NULL)
    json_object_set_object_member (job, "baseline", tdad_check_results_to_json (self->baseline));
}

void
tdad_workspace_record_free (TdadWorkspaceRecord *self)
{
  g_free (self->id);
  g_free (self->base);
  g_free (self->head);
  tdad_change_set_free (self->files);
  tdad_change_set_free (self->contested);
  tdad_change_set_free (self->challenge);
  g_clear_pointer (&self->step, tdad_open_step_free);
  g_clear_pointer (&self->baseline, g_ptr_array_unref);
  g_ptr_array_unref (self->remarks);
  g_free (self->obstacle);
  g_free (self);
}

gboolean
tdad_workspace_record_has_work (const TdadWorkspaceRecord *self)
{
  return self->step != NULL || self->obstacle != NULL || !tdad_change_set_is_empty (self->files)
         || !tdad_change_set_is_empty (self->contested);
}

TdadWorkspaceRecord *
tdad_workspace_record_load (const char *home, const char *key)
{
  g_autoptr (JsonObject) job = tdad_store_read_job (home, key, NULL);

  return job != NULL ? tdad_workspace_record_from_json (job) : NULL;
}

gboolean
tdad_workspace_record_update (const TdadWorkspaceRecord *self, const char *home, const char *key,
                              GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (JsonObject) job = tdad_store_read_job (home, key, &cause);

  if (cause != NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  if (job != NULL)
    tdad_workspace_record_write (self, job);
  return job == NULL || tdad_store_update_job (home, key, job, error);
}
