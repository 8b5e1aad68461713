#include "workspace/checkout/tdad-contested.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-seal-book.h"
#include <glib/gi18n.h>

static GPtrArray *
list_still_changed (TdadWorkspace *workspace)
{
  TdadWorkspaceRecord *record = workspace->record;
  const char *home = workspace->home;
  GPtrArray *paths = tdad_change_set_list (record->contested, NULL);

  for (guint i = paths->len; i-- > 0;) {
    g_autofree char *now = tdad_version_of_path (home, paths->pdata[i]);

    if (g_str_equal (now != NULL ? now : TDAD_VERSION_ABSENT,
                     tdad_change_set_get (record->contested, paths->pdata[i])->before)) {
      tdad_change_set_remove (record->contested, paths->pdata[i]);
      g_ptr_array_remove_index (paths, i);
    }
  }
  return paths;
}

char *
tdad_contested_dup_question (TdadWorkspace *workspace)
{
  g_autoptr (GPtrArray) paths = list_still_changed (workspace);
  g_autofree char *list = tdad_text_list (paths);

  return paths->len > 0
             ? tdad_reason_new (N_("protected files changed while the agent worked: %s; "
                                   "approve to keep the changes, or reject to restore "
                                   "the files"),
                                list)
             : NULL;
}

static gboolean
renew_seal (const TdadChangeSet *contested, const TdadProject *project, const TdadNode *feature,
            GError **error)
{
  const char *home = project->root;
  g_autoptr (TdadSeal) seal = tdad_seal_book_find (home, project, feature, NULL);

  if (seal == NULL)
    return TRUE;

  g_autoptr (GPtrArray) broken = tdad_seal_list_broken (seal, project, feature);
  g_autofree char *spec = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autofree char *test = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < broken->len; i++) {
    const char *path = broken->pdata[i];

    if (tdad_change_set_get (contested, path) == NULL || g_str_equal (path, spec))
      continue;
    tdad_seal_update_file (seal, home, path);
    /* The next run lists the titles again. */
    if (g_str_equal (path, test))
      g_clear_pointer (&seal->tests, g_strfreev);
    has_changed = TRUE;
  }
  return !has_changed
         || (tdad_seal_book_enter (home, home, feature->key, seal, error)
             && tdad_proof_write (home, feature, seal, error));
}

/* Takes @remark. */
static void
close_question (TdadWorkspace *workspace, char *remark)
{
  tdad_workspace_remark (workspace, remark);
  tdad_change_set_free (workspace->record->contested);
  workspace->record->contested = tdad_change_set_from_json (NULL);
}

gboolean
tdad_contested_accept (TdadWorkspace *workspace, GError **error)
{
  TdadWorkspaceRecord *record = workspace->record;
  const char *home = workspace->home;
  g_autoptr (GPtrArray) paths = list_still_changed (workspace);
  g_autoptr (TdadProject) project = tdad_project_load (home);
  g_autofree char *list = tdad_text_list (paths);
  g_autofree char *remark = tdad_reason_new (N_("you accepted changes to %s"), list);

  if (paths->len == 0)
    return TRUE;
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE && !renew_seal (record->contested, project, node, error))
      return FALSE;
  }
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    const TdadChangedFile *file = tdad_change_set_get (record->contested, path);
    g_autofree char *now = tdad_version_of_path (home, path);

    if (now == NULL)
      continue;
    if (!tdad_blob_store_keep (home, home, path, now, error))
      return FALSE;
    tdad_change_set_enter (record->files, path, file->before, now, file->is_mixed);
  }
  close_question (workspace, g_steal_pointer (&remark));
  return TRUE;
}

gboolean
tdad_contested_restore (TdadWorkspace *workspace, GError **error)
{
  TdadWorkspaceRecord *record = workspace->record;
  const char *home = workspace->home;
  g_autoptr (GPtrArray) paths = list_still_changed (workspace);
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();
  g_autofree char *list = tdad_text_list (paths);
  g_autofree char *remark = tdad_reason_new (
      N_("%s was restored at your request; the changed versions are in %s"), list, aside);

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];

    if (!tdad_blob_store_set_aside (home, aside, home, path, error)
        || !tdad_blob_store_restore (home, home, path,
                                     tdad_change_set_get (record->contested, path)->before, error))
      return FALSE;
  }
  if (paths->len > 0)
    close_question (workspace, g_steal_pointer (&remark));
  return TRUE;
}
