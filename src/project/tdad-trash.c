#include "project/tdad-trash.h"

#include "base/tdad-file.h"
#include "project/tdad-project.h"

gboolean
tdad_trash_move (const char *root, const char *path, char **kept_in, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (root, path, NULL);
  g_autofree char *above = g_path_get_dirname (path);

  *kept_in = NULL;
  if (!tdad_file_check_inside (root, above, error))
    return FALSE;
  if (g_file_trash (file, NULL, NULL))
    return TRUE;

  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *folder = g_date_time_format (now, TDAD_STATE_FOLDER "/trash/%F-%H%M%S-%f");
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GFile) place = g_file_new_build_filename (root, folder, name, NULL);
  if (!tdad_file_make_folder (root, folder, error)
      || !g_file_move (file, place, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error))
    return FALSE;
  *kept_in = g_steal_pointer (&folder);
  return TRUE;
}
