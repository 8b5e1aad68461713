#include "project/tdad-copies.h"

#include "base/tdad-file.h"
#include "stack/tdad-file-role.h"
#include <glib/gstdio.h>

#define ENDING ".txt"

/* `a.js.txt` needs the ending too. Otherwise its copy would get the same name as that of `a.js`. */
static gboolean
needs_ending (const char *path)
{
  g_autofree char *bare = g_strdup (path);

  while (g_str_has_suffix (bare, ENDING))
    bare[strlen (bare) - strlen (ENDING)] = '\0';
  return tdad_path_is_code (bare) || tdad_path_is_test_file (bare)
         || g_regex_match_simple ("\\.(json[c5]?|ya?ml|toml|mdx?|snap|pyi)$", bare, G_REGEX_RAW, 0);
}

char *
tdad_copies_dup_path (const char *path)
{
  return g_strconcat (path, needs_ending (path) ? ENDING : NULL, NULL);
}

static char *
dup_original_path (const char *path)
{
  gboolean was_renamed = g_str_has_suffix (path, ENDING) && needs_ending (path);

  return g_strndup (path, strlen (path) - (was_renamed ? strlen (ENDING) : 0));
}

static void
rename_below (const char *folder, gboolean back)
{
  g_autoptr (GPtrArray) names = tdad_file_list (folder, "");

  for (guint i = 0; i < names->len; i++) {
    /* In this order, `a.js.txt` has made room before `a.js` takes its name. */
    const char *name = names->pdata[back ? i : names->len - 1 - i];
    g_autofree char *file = g_build_filename (folder, name, NULL);
    g_autofree char *renamed = back ? dup_original_path (file) : tdad_copies_dup_path (file);

    if (tdad_file_is_folder (folder, name))
      rename_below (file, back);
    else if (!g_str_equal (file, renamed))
      g_rename (file, renamed);
  }
}

void
tdad_copies_rename_below (const char *folder)
{
  rename_below (folder, FALSE);
}

void
tdad_copies_rename_back_below (const char *folder)
{
  rename_below (folder, TRUE);
}
