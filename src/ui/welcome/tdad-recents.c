#include "ui/welcome/tdad-recents.h"
#include "base/tdad-path.h"
#include "ui/model/tdad-window-state.h"

#define KEY "recent-projects"
#define MOST_KEPT 12

GStrv
tdad_recents_dup (void)
{
  g_autoptr (GSettings) state = tdad_window_state_open ();

  return state ? g_settings_get_strv (state, KEY) : g_new0 (char *, 1);
}

static void
store (const char *root, gboolean is_in)
{
  g_autoptr (GSettings) state = tdad_window_state_open ();
  g_autoptr (GPtrArray) roots = g_ptr_array_new_null_terminated (MOST_KEPT, NULL, TRUE);
  g_auto (GStrv) before = tdad_recents_dup ();

  if (!state || !g_utf8_validate (root, -1, NULL))
    return;
  if (is_in)
    g_ptr_array_add (roots, (char *)root);
  for (guint i = 0; before[i] && roots->len < MOST_KEPT; i++)
    if (!g_str_equal (before[i], root))
      g_ptr_array_add (roots, before[i]);
  g_settings_set_strv (state, KEY, (const char *const *)roots->pdata);
}

void
tdad_recents_add (const char *root)
{
  store (root, TRUE);
}

void
tdad_recents_remove (const char *root)
{
  store (root, FALSE);
}

char *
tdad_recents_dup_short_path (const char *path)
{
  const char *home = g_get_home_dir ();
  g_autofree char *shorter = tdad_path_is_within (path, home) && !g_str_equal (path, home)
                                 ? g_strconcat ("~", path + strlen (home), NULL)
                                 : g_strdup (path);

  return g_filename_display_name (shorter);
}
