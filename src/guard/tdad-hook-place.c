#include "guard/tdad-hook-place.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-own-files.h"

/* A .tdad folder alone is not enough, because a package has one while its tests run. */
static gboolean
is_root (const char *folder)
{
  if (tdad_file_exists (folder, TDAD_GUARD_FOLDER) || tdad_file_exists (folder, TDAD_CONFIG_FILE)
      || tdad_file_exists (folder, TDAD_WORKFLOWS_FOLDER))
    return TRUE;
  if (!tdad_file_exists (folder, ".git"))
    return FALSE;

  g_autofree char *pointer = tdad_file_read_text (folder, ".git", NULL);
  gboolean is_submodule = pointer != NULL && strstr (pointer, "/modules/") != NULL;
  return !is_submodule;
}

/* A home folder may be a checkout of dotfiles, and its agents' settings are for every project. */
static gboolean
is_only_home (const char *folder)
{
  g_autofree char *home = tdad_file_follow_links (g_get_home_dir (), NULL, NULL);

  return g_str_equal (folder, home) && !tdad_file_exists (folder, TDAD_CONFIG_FILE);
}

char *
tdad_guard_find_root (const char *start)
{
  g_autofree char *real = tdad_file_follow_links (start, NULL, NULL);

  for (g_autofree char *folder = g_strdup (real); strlen (folder) > 1;
       *strrchr (folder, '/') = '\0')
    if (is_root (folder) && !is_only_home (folder))
      return g_steal_pointer (&folder);
  return g_steal_pointer (&real);
}

static const char *
get_starting_folder (const TdadHookCall *call)
{
  const char *variable = call->dialect->project_variable;
  const char *started_in = variable != NULL ? g_getenv (variable) : NULL;

  return started_in != NULL && g_path_is_absolute (started_in) ? started_in : call->folder;
}

char *
tdad_hook_call_find_home (const TdadHookCall *call)
{
  return tdad_guard_find_root (get_starting_folder (call));
}

char *
tdad_hook_call_find_root (const TdadHookCall *call, const char *home)
{
  /* In these usual cases, a second search upwards could only find the same folder. */
  if (g_str_equal (call->folder, home) || get_starting_folder (call) == call->folder)
    return g_strdup (home);

  g_autofree char *here = tdad_guard_find_root (call->folder);

  return g_strdup (tdad_path_is_within (here, home) && is_root (here) ? here : home);
}

GPtrArray *
tdad_hook_call_list_targets (const TdadHookCall *call)
{
  g_autoptr (GHashTable) paths = tdad_text_set_new ();

  for (guint i = 0; i < call->files->len; i++) {
    const char *file = call->files->pdata[i];
    g_autofree char *absolute
        = g_str_has_prefix (file, "~/")
              ? g_build_filename (g_get_home_dir (), file + 1, NULL)
              : g_build_filename (file[0] == '/' ? "/" : call->folder, file, NULL);
    g_autofree char *tidied = g_canonicalize_filename (absolute, NULL);

    /* The kernel takes `link/..` from where the link leads; an agent may drop both first. */
    g_hash_table_add (paths, tdad_file_follow_links (absolute, NULL, NULL));
    if (!g_str_equal (absolute, tidied))
      g_hash_table_add (paths, tdad_file_follow_links (tidied, NULL, NULL));
  }
  return tdad_text_set_list (paths);
}

char *
tdad_hook_target_dup_from (const char *root, const char *target)
{
  return tdad_path_is_within (target, root) && !g_str_equal (target, root)
             ? g_utf8_make_valid (target + strlen (root) + 1, -1)
             : NULL;
}

GPtrArray *
tdad_hook_call_list_files (const TdadHookCall *call, const char *root)
{
  g_autoptr (GPtrArray) targets = tdad_hook_call_list_targets (call);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < targets->len; i++) {
    char *path = tdad_hook_target_dup_from (root, targets->pdata[i]);

    if (path != NULL)
      g_ptr_array_add (paths, path);
  }
  return paths;
}

gboolean
tdad_guard_make_folder (const char *root, GError **error)
{
  return tdad_file_exists (root, TDAD_GUARD_FOLDER)
         || ((tdad_file_exists (root, TDAD_IGNORE_FILE)
              || tdad_file_write_text (root, TDAD_STATE_FOLDER "/.gitignore", "*\n", error))
             && tdad_file_make_folder (root, TDAD_GUARD_FOLDER, error));
}
