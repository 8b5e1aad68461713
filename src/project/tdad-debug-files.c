#include "project/tdad-debug-files.h"

#include "base/tdad-file.h"
#include "project/tdad-own-files.h"
#include "project/tdad-project.h"

#define DEBUG_FOLDER TDAD_FOLDER "/debug"

char *
tdad_debug_files_dup_folder (const TdadNode *feature)
{
  gboolean is_usual = g_str_has_prefix (feature->dir, TDAD_WORKFLOWS_FOLDER "/");

  return g_build_filename (DEBUG_FOLDER,
                           feature->dir + (is_usual ? strlen (TDAD_WORKFLOWS_FOLDER) : 0), NULL);
}

void
tdad_debug_files_clear (const char *root, const TdadNode *feature)
{
  g_autofree char *folder = tdad_debug_files_dup_folder (feature);
  g_autofree char *traces = g_build_filename (folder, "trace-files", NULL);
  g_autofree char *screenshots = g_build_filename (folder, "screenshots", NULL);

  tdad_file_remove_tree (root, traces);
  tdad_file_remove_tree (root, screenshots);
}

void
tdad_debug_files_copy (const char *from_root, const char *to_root, const char *path)
{
  g_autofree char *normal = path != NULL ? tdad_path_normalize (path) : NULL;

  if (normal == NULL || !tdad_path_is_within (normal, DEBUG_FOLDER)
      || g_str_equal (from_root, to_root))
    return;

  g_autoptr (GBytes) content = tdad_file_read (from_root, normal, NULL);
  if (content != NULL && tdad_own_files_ignore_local (to_root, NULL))
    tdad_file_write (to_root, normal, content, NULL);
}

void
tdad_debug_files_keep_prompt (const char *root, TdadStep step, const char *prompt)
{
  g_autofree char *path
      = g_strdup_printf (DEBUG_FOLDER "/last-%s-prompt.md", tdad_step_get_id (step));

  if (prompt != NULL && tdad_own_files_ignore_local (root, NULL))
    tdad_file_write_text (root, path, prompt, NULL);
}
