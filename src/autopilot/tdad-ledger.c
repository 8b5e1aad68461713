#include "autopilot/tdad-ledger.h"

#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "git/tdad-git.h"
#include "proof/tdad-store.h"

/* In place of a hash: no content is ever the agents' alone again, until it is committed. */
#define MIXED "mixed"

/* Stored as {"files": {path: hash as the agents left it}, "step": {"before": {path: hash},
 * "foreign": {path: true}}}. */
struct TdadLedger {
  char *root;
  char *key;
  JsonObject *job;
};

static JsonObject *
get_files (TdadLedger *self)
{
  return tdad_json_ensure_object (self->job, "files");
}

TdadLedger *
tdad_ledger_load (const char *root, const char *key, GError **error)
{
  g_autoptr (TdadLedger) self = g_new0 (TdadLedger, 1);
  g_autoptr (GError) cause = NULL;

  self->root = g_strdup (root);
  self->key = g_strdup (key);
  self->job = tdad_store_read_job (root, key, &cause);
  if (self->job == NULL)
    self->job = json_object_new ();

  G_GNUC_UNUSED g_autoptr (GPtrArray) changed
      = json_object_has_member (self->job, "step") ? tdad_ledger_close_step (self, &cause) : NULL;
  if (cause == NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

void
tdad_ledger_free (TdadLedger *self)
{
  g_free (self->root);
  g_free (self->key);
  json_object_unref (self->job);
  g_free (self);
}

/* The plan's files are committed for the user anyway, so edits to those are nobody else's. */
static gboolean
is_foreign (TdadLedger *self, const TdadSnapshot *now, const char *path)
{
  return !tdad_path_is_within (path, TDAD_FOLDER)
         && g_strcmp0 (tdad_json_get_string (get_files (self), path),
                       tdad_snapshot_get_hash (now, path))
                != 0;
}

gboolean
tdad_ledger_open_step (TdadLedger *self, GError **error)
{
  g_autoptr (TdadSnapshot) before = tdad_snapshot_take (self->root, error);
  g_autoptr (GPtrArray) uncommitted = NULL;

  if (before == NULL)
    return FALSE;
  uncommitted = tdad_git_is_repository (self->root) ? tdad_git_list_changed (self->root, error)
                                                    : g_ptr_array_new ();
  if (uncommitted == NULL)
    return FALSE;

  JsonObject *step = tdad_json_ensure_object (self->job, "step");
  json_object_set_object_member (step, "before", tdad_snapshot_to_json (before));
  for (guint i = 0; i < uncommitted->len; i++)
    if (is_foreign (self, before, uncommitted->pdata[i]))
      json_object_set_boolean_member (tdad_json_ensure_object (step, "foreign"),
                                      uncommitted->pdata[i], TRUE);
  return tdad_store_write_job (self->root, self->key, self->job, error);
}

GPtrArray *
tdad_ledger_close_step (TdadLedger *self, GError **error)
{
  JsonObject *step = tdad_json_get_object (self->job, "step");
  g_autoptr (TdadSnapshot) before = tdad_snapshot_from_json (tdad_json_get_object (step, "before"));
  g_autoptr (TdadSnapshot) after = tdad_snapshot_take (self->root, error);

  if (after == NULL)
    return NULL;

  g_autoptr (GPtrArray) changed = tdad_snapshot_compare (before, after);
  for (guint i = 0; i < changed->len; i++) {
    const char *path = changed->pdata[i];
    gboolean is_mixed = tdad_json_get_boolean (tdad_json_get_object (step, "foreign"), path);

    json_object_set_string_member (get_files (self), path,
                                   is_mixed ? MIXED : tdad_snapshot_get_hash (after, path));
  }
  json_object_remove_member (self->job, "step");
  return tdad_store_write_job (self->root, self->key, self->job, error) ? g_steal_pointer (&changed)
                                                                        : NULL;
}

gboolean
tdad_ledger_sort_out (TdadLedger *self, GPtrArray *uncommitted, GPtrArray *own, GPtrArray *mixed,
                      GError **error)
{
  g_autoptr (TdadSnapshot) now = tdad_snapshot_take (self->root, error);

  for (guint i = 0; now != NULL && i < uncommitted->len; i++)
    if (json_object_has_member (get_files (self), uncommitted->pdata[i]))
      g_ptr_array_add (is_foreign (self, now, uncommitted->pdata[i]) ? mixed : own,
                       uncommitted->pdata[i]);
  return now != NULL;
}

gboolean
tdad_ledger_clear (TdadLedger *self, GError **error)
{
  json_object_remove_member (self->job, "files");
  return tdad_store_write_job (self->root, self->key, NULL, error);
}
