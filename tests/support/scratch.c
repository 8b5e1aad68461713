#include "scratch.h"

const char *
scratch_root (void)
{
  const char *root = g_get_home_dir ();

  g_assert_cmpint (g_mkdir_with_parents (root, 0700), ==, 0);
  return root;
}

void
scratch_write (const char *path, const char *text)
{
  g_autofree char *file = g_build_filename (scratch_root (), path, NULL);
  g_autofree char *folder = g_path_get_dirname (file);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  /* Without the flags, GLib 2.74 leaves the end of a longer file in place. */
  g_assert_true (g_file_set_contents_full (
      file, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
      NULL));
}

char *
scratch_read (const char *path)
{
  g_autofree char *file = g_build_filename (scratch_root (), path, NULL);
  char *text = NULL;

  g_file_get_contents (file, &text, NULL, NULL);
  return text;
}

void
scratch_write_json (const char *path, const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  scratch_write (path, json);
}
