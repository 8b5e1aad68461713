#include "workspace/tdad-rescue.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/tdad-copies.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-skeleton.h"
#include "proof/tdad-blob-store.h"
#include "workspace/tdad-withheld.h"
#include <glib/gi18n.h>

gboolean
tdad_rescue_before_shelving (TdadWorkspace *workspace, const TdadChangeSet *files,
                             TdadPathFilter filter, GError **error)
{
  const char *home = workspace->home;
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, filter);
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();

  for (guint i = paths->len; i-- > 0;) {
    g_autofree char *version = tdad_version_of_path (home, paths->pdata[i]);

    if (g_strcmp0 (version, tdad_change_set_get (files, paths->pdata[i])->after) != 0)
      g_ptr_array_remove_index (paths, i);
    else if (!tdad_blob_store_export (home, aside, paths->pdata[i], version, error))
      return FALSE;
  }

  g_autofree char *list = tdad_text_list (paths);
  if (paths->len > 0)
    tdad_workspace_remark (
        workspace,
        tdad_reason_new (
            N_("an unfinished fix was set aside until its job continues; a copy is in %s: %s"),
            aside, list));
  return TRUE;
}

char *
tdad_rescue_withheld (TdadWorkspace *workspace)
{
  const TdadChangeSet *files = workspace->record->files;
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, NULL);

  for (guint i = paths->len; i-- > 0;)
    if (!workspace->repository->has_git
        || !tdad_change_set_is_own (files, workspace->root, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (workspace->home, workspace->root, paths);
  g_autofree char *folder = g_build_filename (TDAD_STATE_FOLDER, "left-out", workspace->key, NULL);
  g_autofree char *left_out = tdad_withheld_describe_left_out (withheld);
  g_autofree char *pasted = tdad_withheld_describe_pasted (withheld);
  gboolean is_kept = TRUE;
  for (guint i = 0; i < withheld->len; i++) {
    const char *path = ((TdadWithheld *)withheld->pdata[i])->path;

    is_kept &= tdad_blob_store_export (workspace->home, folder, path,
                                       tdad_change_set_get (files, path)->after, NULL);
  }
  if (left_out != NULL)
    tdad_workspace_remark (
        workspace, is_kept ? tdad_reason_new (N_("left out of the commit, and kept in %s: %s"),
                                              folder, left_out)
                           : tdad_reason_new (N_("left out of the commit: %s"), left_out));
  return pasted != NULL ? tdad_reason_new (N_("secrets must not be committed, so read them from "
                                              "the environment instead: %s"),
                                           pasted)
                        : NULL;
}

static void
rescue_typed_lines_of (TdadWorkspace *workspace, TdadFeatureFile role)
{
  const TdadNode *feature = workspace->feature;
  g_autofree char *path = tdad_feature_find_file (workspace->project, feature, role);
  const TdadChangedFile *file = tdad_change_set_get (workspace->record->files, path);
  g_autoptr (GBytes) content
      = file != NULL ? tdad_blob_store_read (workspace->home, file->before) : NULL;

  if (content == NULL || g_bytes_get_size (content) == 0)
    return;

  g_autofree char *before
      = tdad_text_from_output (g_bytes_get_data (content, NULL), g_bytes_get_size (content));
  g_autofree char *now = tdad_file_read_text (workspace->root, path, NULL);
  g_autofree char *folder
      = g_build_filename (TDAD_STATE_FOLDER, "notes", workspace->record->id, NULL);
  g_autofree char *copy = tdad_copies_dup_path (path);
  if (tdad_skeleton_is_unwritten (feature, role, before)
      && !tdad_skeleton_is_kept_in (feature, before, now != NULL ? now : "")
      && tdad_blob_store_export (workspace->home, folder, path, file->before, NULL))
    tdad_workspace_remark (
        workspace,
        tdad_reason_new (
            N_("an agent dropped or changed lines that you typed; your version is in %s/%s"),
            folder, copy));
}

void
tdad_rescue_typed_lines (TdadWorkspace *workspace)
{
  for (TdadFeatureFile role = 0; workspace->feature != NULL && role < TDAD_N_FEATURE_FILES; role++)
    rescue_typed_lines_of (workspace, role);
}

char *
tdad_rescue_describe_uncommitted (const TdadWorkspace *workspace, const char *named)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (workspace->record->files, NULL);

  for (guint i = paths->len; i-- > 0;) {
    const TdadChangedFile *file = tdad_change_set_get (workspace->record->files, paths->pdata[i]);

    if (file->after[0] == '\0' || file->is_shelved
        || (named != NULL && strstr (named, paths->pdata[i]) != NULL)
        || tdad_file_exists (workspace->root, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  }

  g_autofree char *list = tdad_text_list (paths);
  return paths->len > 0 && !workspace->form->is_shared
             ? tdad_reason_new (N_("these files look like logs, data or local settings, so they "
                                   "were not committed: %s"),
                                list)
             : NULL;
}
