#include "edit/tdad-edit-move-files.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-remove.h"
#include "project/tdad-naming.h"
#include <glib/gi18n.h>

static void
collect_scripts (const char *root, const char *folder, GPtrArray *scripts)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *file = g_build_filename (root, path, NULL);

    if (g_file_test (file, G_FILE_TEST_IS_SYMLINK) || g_str_equal (names->pdata[i], "node_modules"))
      continue;
    if (g_file_test (file, G_FILE_TEST_IS_DIR))
      collect_scripts (root, path, scripts);
    else if (g_regex_match_simple ("\\.[cm]?[jt]sx?$", names->pdata[i], G_REGEX_RAW, 0))
      g_ptr_array_add (scripts, g_steal_pointer (&path));
  }
}

/* Any test may import any action, whether or not its feature says that it depends on it. */
static GPtrArray *
list_scripts (const TdadProject *project)
{
  GPtrArray *scripts = g_ptr_array_new_with_free_func (g_free);

  collect_scripts (project->root, TDAD_WORKFLOWS_FOLDER, scripts);
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    const char *stored[] = { node->stored_test, node->stored_action };

    for (guint j = 0; j < G_N_ELEMENTS (stored); j++)
      if (stored[j] != NULL && !tdad_path_is_within (stored[j], TDAD_WORKFLOWS_FOLDER)
          && !g_ptr_array_find_with_equal_func (scripts, stored[j], g_str_equal, NULL))
        g_ptr_array_add (scripts, g_strdup (stored[j]));
  }
  return scripts;
}

static gboolean
update_script (TdadJournal *journal, const char *root, const TdadRelocation *moves,
               const char *path, GError **error)
{
  g_autofree char *now = tdad_relocation_map (moves, path);
  g_autofree char *source = tdad_file_read_text (root, now, NULL);
  g_autofree char *mended
      = source != NULL ? tdad_relocation_mend_imports (moves, path, source) : NULL;

  return g_strcmp0 (source, mended) == 0 || tdad_journal_write (journal, now, mended, error);
}

/* A feature's files are named after its directory, and so is a folder's workflow file. */
static gboolean
rename_files (TdadJournal *journal, const char *root, TdadRelocation *moves, const char *old_stem,
              const char *new_stem, GError **error)
{
  g_autofree char *dir = g_path_get_dirname (old_stem);
  g_autoptr (GPtrArray) names = tdad_file_list (root, dir);

  tdad_relocation_add (moves, old_stem, new_stem);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (dir, names->pdata[i], NULL);

    if (g_str_has_prefix (path, old_stem)) {
      g_autofree char *renamed = g_strconcat (new_stem, path + strlen (old_stem), NULL);

      if (!tdad_journal_move (journal, path, renamed, error))
        return FALSE;
    }
  }
  return TRUE;
}

/* Files that were found by the feature's id are in a directory of that name. */
static char *
dup_own_dir (const TdadProject *project, const TdadNode *node)
{
  g_autoptr (JsonObject) json = json_object_new ();
  g_autofree char *home = g_path_get_dirname (node->dir);

  tdad_edit_pin_file_name (project, node, json);
  if (!json_object_has_member (json, "fileName"))
    return g_strdup (node->dir);

  g_autofree char *name
      = tdad_name_from_file_name (json_object_get_string_member (json, "fileName"));
  return g_build_filename (home, name, NULL);
}

TdadRelocation *
tdad_edit_move_files (TdadTransaction *edit, const TdadProject *before, const TdadNode *node,
                      const char *dir, const char *name, GError **error)
{
  TdadJournal *journal = tdad_transaction_get_journal (edit);
  g_autoptr (TdadRelocation) moves = tdad_relocation_new ();
  g_autoptr (GPtrArray) scripts = list_scripts (before);
  g_autofree char *old_dir = dup_own_dir (before, node);
  g_autofree char *old_name = g_path_get_basename (old_dir);
  g_autofree char *old_stem = g_strconcat (dir, "/", old_name, ".", NULL);
  g_autofree char *new_stem = g_strconcat (dir, "/", name, ".", NULL);

  if (tdad_edit_is_shared (before->graph, node, old_dir)) {
    tdad_fail_invalid (
        error, _("%s cannot be moved, because it also contains the files of another feature"),
        old_dir);
    return NULL;
  }
  tdad_relocation_add (moves, old_dir, dir);
  if (tdad_file_exists (before->root, old_dir) && !tdad_journal_move (journal, old_dir, dir, error))
    return NULL;
  if (!g_str_equal (old_stem, new_stem)
      && !rename_files (journal, before->root, moves, old_stem, new_stem, error))
    return NULL;
  for (guint i = 0; i < scripts->len; i++)
    if (!update_script (journal, before->root, moves, scripts->pdata[i], error))
      return NULL;
  return g_steal_pointer (&moves);
}
