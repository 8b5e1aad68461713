#include "proof/mutation/tdad-scratch-place.h"

#include "base/tdad-file.h"

char *
tdad_scratch_place_dup (void)
{
  g_autofree char *place = g_build_filename (g_get_user_data_dir (), "tdad", "mutants", NULL);

  return tdad_file_follow_links (place, NULL, NULL);
}

char *
tdad_scratch_place_find_top (const char *folder)
{
  g_autofree char *place = tdad_scratch_place_dup ();
  gsize length = strlen (place) + 1;

  if (!tdad_path_is_within (folder, place) || strlen (folder) <= length)
    return NULL;
  return g_strndup (folder, length + strcspn (folder + length, "/"));
}
