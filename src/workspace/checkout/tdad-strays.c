#include "workspace/checkout/tdad-strays.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "proof/tdad-blob-store.h"
#include "stack/tdad-file-role.h"
#include "workspace/tdad-committable.h"
#include "workspace/worktree/tdad-slot.h"
#include <glib/gi18n.h>

#define STRAYS_FILE TDAD_STATE_FOLDER "/strays.json"

/* Adds @added, which may be NULL, to the stored strays, and drops those that are no longer
 * uncommitted. */
static GHashTable *
update (const char *home, GPtrArray *added, GError **error)
{
  g_autoptr (JsonObject) stored = tdad_json_read (home, STRAYS_FILE, NULL);
  g_autoptr (GHashTable) strays = tdad_text_set_new ();

  if (added == NULL && (stored == NULL || json_object_get_size (stored) == 0))
    return g_steal_pointer (&strays);

  g_autoptr (GPtrArray) changed = tdad_git_list_changed (home, error);
  g_autoptr (JsonObject) kept = json_object_new ();
  for (guint i = 0; changed != NULL && i < changed->len; i++) {
    const char *path = changed->pdata[i];
    /* A path need not be UTF-8, and JSON must be. */
    g_autofree char *name = g_uri_escape_string (path, "/ ", FALSE);

    if (tdad_json_get_boolean (stored, name)
        || (added != NULL && g_ptr_array_find_with_equal_func (added, path, g_str_equal, NULL))) {
      json_object_set_boolean_member (kept, name, TRUE);
      g_hash_table_add (strays, g_strdup (path));
    }
  }

  g_autofree char *text = tdad_json_format (kept);
  return changed != NULL && tdad_file_write_text (home, STRAYS_FILE, text, error)
             ? g_steal_pointer (&strays)
             : NULL;
}

gboolean
tdad_strays_add (const char *home, GPtrArray *paths, GError **error)
{
  g_autoptr (GHashTable) strays = update (home, paths, error);

  return strays != NULL;
}

GHashTable *
tdad_strays_read (const char *home, GError **error)
{
  return update (home, NULL, error);
}

/* A worktree gets copies of ignored files that the app needs. A stray .gitignore may be all that
 * hides some of them, and then they are strays too. */
static gboolean
remove_unignored_copies (TdadSlot *slot, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_git_list_changed (slot->worktree, error);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (!tdad_path_holds_secrets (paths->pdata[i]))
      tdad_file_remove_tree (slot->worktree, paths->pdata[i]);
  return paths != NULL;
}

static gboolean
is_ignore_file (gpointer path, gpointer value, gpointer data)
{
  return g_str_has_suffix (path, ".gitignore");
}

static gboolean
fill_worktree (TdadSlot *slot, const TdadProject *project, GHashTable *without, GError **error)
{
  const char *home = project->root;
  g_autofree char *tip = tdad_repository_dup_tip (slot->repository, error);
  g_autoptr (GPtrArray) paths = tip != NULL ? tdad_list_committable (home, NULL, error) : NULL;

  if (paths == NULL || !tdad_slot_check_out (slot, project->config, tip, NULL, error)
      || (g_hash_table_find (without, is_ignore_file, NULL) != NULL
          && !remove_unignored_copies (slot, error)))
    return FALSE;
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autofree char *version = tdad_version_of_path (home, path);

    if (version != NULL && !g_hash_table_contains (without, path)
        && !(tdad_blob_store_keep (home, home, path, version, error)
             && tdad_blob_store_restore (home, slot->root, path, version, error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
run_again (TdadSlot *slot, GPtrArray *earlier, const char *list, const TdadRunOptions *options,
           GError **error)
{
  g_autoptr (TdadProject) copy = tdad_project_load (slot->root);
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  for (guint i = 0; i < earlier->len; i++) {
    const TdadFeatureRun *run = earlier->pdata[i];
    const TdadNode *feature = tdad_graph_get_feature (copy->graph, run->feature->key);

    if (feature != NULL && run->verdict->state == TDAD_STATE_GREEN)
      tdad_feature_runs_add (runs, feature, run->seal != NULL ? tdad_seal_copy (run->seal) : NULL);
  }
  if (!tdad_slot_install (slot, copy->config, options->cancel, error)
      || !tdad_slot_run_tests (slot, copy, runs, options, error)
      || g_cancellable_set_error_if_cancelled (options->cancel, error))
    return FALSE;
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (run->verdict->state != TDAD_STATE_GREEN)
      return tdad_fail_cannot_run (error,
                                   _("the tests of %s pass only with uncommitted changes that are "
                                     "not part of this feature's commit: %s. Commit or undo those "
                                     "changes, then run Auto-Pilot again. Without them: %s"),
                                   run->feature->key, list, run->verdict->reason);
  }
  return TRUE;
}

gboolean
tdad_strays_prove_unneeded (const TdadProject *project, GHashTable *without, GPtrArray *runs,
                            const TdadRunOptions *options, GError **error)
{
  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);
  g_autoptr (GPtrArray) paths = tdad_text_set_list (without);
  g_autofree char *list = tdad_text_list (paths);

  if (repository == NULL)
    return FALSE;
  if (repository->in_place_reason != NULL)
    return tdad_fail_cannot_run (
        error,
        _("the tests may depend on uncommitted changes that are not part of this feature's "
          "commit: %s. TDAD cannot run the tests without those changes, since %s. Commit or undo "
          "the changes, then run Auto-Pilot again"),
        list, repository->in_place_reason);

  g_autoptr (TdadSlot) slot = tdad_slot_new (repository, 1);
  gboolean is_proven = fill_worktree (slot, project, without, error)
                       && run_again (slot, runs, list, options, error);
  tdad_slot_remove (slot);
  return is_proven;
}
