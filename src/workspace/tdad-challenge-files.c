#include "workspace/tdad-challenge-files.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "proof/tdad-blob-store.h"
#include <glib/gi18n.h>

/* Without its .gitignore, a commit would take the files that the fix generates. */
static gboolean
is_fix (const char *path)
{
  return tdad_path_is_app (path) && !g_str_has_suffix (path, ".gitignore");
}

int
tdad_challenge_files_bring_in (TdadWorkspace *workspace, GError **error)
{
  return tdad_change_set_unshelve (workspace->record->challenge, NULL, workspace->home,
                                   workspace->root, error);
}

gboolean
tdad_challenge_files_hide_fix (TdadWorkspace *workspace, GError **error)
{
  return tdad_change_set_shelve (workspace->record->files, is_fix, workspace->home, workspace->root,
                                 error);
}

/* The user may have saved a file while it was without the fix. Their version then stays. */
static gboolean
rescue_overwritten (TdadWorkspace *workspace, const TdadChangeSet *hidden, gboolean was_killed,
                    GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (hidden, is_fix);
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();

  for (guint i = paths->len; i-- > 0;) {
    const char *path = paths->pdata[i];
    const TdadChangedFile *file = tdad_change_set_get (hidden, path);
    /* A file that was saved after the kill could not be shelved again. */
    gboolean was_saved = tdad_change_set_get (workspace->record->files, path) == NULL
                         || (was_killed && !file->is_shelved);

    if (!was_saved)
      g_ptr_array_remove_index (paths, i);
    else if (!tdad_blob_store_export (workspace->home, aside, path, file->after, error))
      return FALSE;
  }

  g_autofree char *list = tdad_text_list (paths);
  if (paths->len > 0)
    tdad_workspace_remark (
        workspace, tdad_reason_new (N_("some files were saved while the challenge had removed the "
                                       "fix; the fix's versions of them are in %s: %s"),
                                    aside, list));
  return TRUE;
}

static gboolean
show_fix (TdadWorkspace *workspace, gboolean was_killed, GError **error)
{
  g_autoptr (JsonObject) json = tdad_change_set_to_json (workspace->record->files);
  g_autoptr (TdadChangeSet) hidden = tdad_change_set_from_json (json);

  return tdad_change_set_unshelve (workspace->record->files, is_fix, workspace->home,
                                   workspace->root, error)
             >= 0
         && rescue_overwritten (workspace, hidden, was_killed, error);
}

gboolean
tdad_challenge_files_show_fix (TdadWorkspace *workspace, GError **error)
{
  return show_fix (workspace, FALSE, error);
}

void
tdad_challenge_files_accept (TdadWorkspace *workspace)
{
  TdadWorkspaceRecord *record = workspace->record;
  g_autoptr (GPtrArray) paths = tdad_change_set_list (record->challenge, NULL);

  for (guint i = 0; i < paths->len; i++) {
    const TdadChangedFile *file = tdad_change_set_get (record->challenge, paths->pdata[i]);

    tdad_change_set_enter (record->files, paths->pdata[i], file->before, file->after,
                           file->is_mixed);
  }
}

gboolean
tdad_challenge_files_put_back (TdadWorkspace *workspace, GError **error)
{
  TdadWorkspaceRecord *record = workspace->record;
  g_autoptr (GPtrArray) paths = tdad_change_set_list (record->challenge, NULL);
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();

  if (!tdad_change_set_shelve (record->challenge, NULL, workspace->home, workspace->root, error))
    return FALSE;
  for (guint i = 0; i < paths->len; i++) {
    const TdadChangedFile *file = tdad_change_set_get (record->challenge, paths->pdata[i]);
    const TdadChangedFile *accepted = tdad_change_set_get (record->files, paths->pdata[i]);

    /* In the user's checkout, they may hold what the user saved during the step. */
    if (!tdad_blob_store_export (workspace->home, aside, paths->pdata[i], file->after, error))
      return FALSE;
    if (file->is_shelved && accepted != NULL && g_str_equal (accepted->after, file->after))
      tdad_change_set_enter (record->files, paths->pdata[i], file->after, file->before, FALSE);
  }
  return TRUE;
}

gboolean
tdad_challenge_files_recover (TdadWorkspace *workspace, GError **error)
{
  /* The stored record does not say which files were shelved. Shelving again finds that out. */
  return tdad_challenge_files_put_back (workspace, error)
         && tdad_challenge_files_hide_fix (workspace, error) && show_fix (workspace, TRUE, error);
}

static GStrv
read_lines (const char *home, const char *version)
{
  g_autoptr (GBytes) content = tdad_blob_store_read (home, version);
  gsize size = content != NULL ? g_bytes_get_size (content) : 0;
  g_autofree char *text
      = tdad_text_from_output (size > 0 ? g_bytes_get_data (content, NULL) : "", size);

  return g_strsplit (text, "\n", -1);
}

char *
tdad_challenge_files_dup_additions (const TdadWorkspace *workspace)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (workspace->record->challenge, NULL);

  if (paths->len == 0)
    return NULL;

  const TdadChangedFile *file = tdad_change_set_get (workspace->record->challenge, paths->pdata[0]);
  g_auto (GStrv) before = read_lines (workspace->home, file->before);
  g_auto (GStrv) after = read_lines (workspace->home, file->after);
  GString *added = g_string_new (NULL);
  char **old = before;

  /* Old lines that were laid out anew make this quote too much, which does no harm. */
  for (char **line = after; *line != NULL; line++) {
    if (g_strcmp0 (*old, *line) == 0)
      old++;
    else
      g_string_append_printf (added, "%s\n", *line);
  }
  return g_string_free (added, FALSE);
}
