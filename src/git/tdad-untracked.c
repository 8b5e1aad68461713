#include "git/tdad-untracked.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include "git/tdad-others.h"

static GPtrArray *
list (const char *top, const char *const *options, GError **error)
{
  g_autoptr (GHashTable) found = tdad_text_set_new ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, "ls-files", "-z", "--others", "--ignored", NULL);
  g_strv_builder_addv (builder, (const char **)options);

  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  if (!tdad_git_list (top, found, (const char *const *)arguments, error))
    return NULL;

  GPtrArray *paths = tdad_text_set_list (found);
  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_suffix (paths->pdata[i], "/"))
      *strrchr (paths->pdata[i], '/') = '\0';
  return paths;
}

static char *
dup_without_slash (const char *path)
{
  return g_strndup (path, strlen (path) - g_str_has_suffix (path, "/"));
}

GPtrArray *
tdad_git_list_untracked (const char *root, gboolean with_ignored, GError **error)
{
  g_autoptr (TdadGitPlace) place = NULL;
  g_autoptr (TdadOthers) others = tdad_others_find_around (root, &place, error);
  g_autoptr (GHashTable) paths = tdad_text_set_new ();

  if (others == NULL)
    return NULL;
  for (guint i = 0; i < others->untracked->len; i++)
    g_hash_table_add (paths, dup_without_slash (others->untracked->pdata[i]));
  for (guint i = 0; with_ignored && i < others->ignored->len; i++)
    g_hash_table_add (paths, dup_without_slash (others->ignored->pdata[i]));
  return tdad_git_place_list_relative (place, paths);
}

/* The untracked folders that hold no file but ignored ones. */
static GHashTable *
collect_idle_folders (const TdadOthers *others)
{
  GHashTable *idle = tdad_text_set_new ();

  for (guint i = others->n_tracked_folders; i < others->folders->len; i++)
    g_hash_table_add (idle, dup_without_slash (others->folders->pdata[i]));
  for (guint i = 0; i < others->untracked->len; i++) {
    g_autofree char *folder = g_strdup (others->untracked->pdata[i]);

    for (char *slash; (slash = strrchr (folder, '/')) != NULL;) {
      *slash = '\0';
      g_hash_table_remove (idle, folder);
    }
  }
  return idle;
}

GPtrArray *
tdad_git_list_ignored (const char *top, GError **error)
{
  g_autoptr (TdadGitPlace) place = NULL;
  g_autoptr (TdadOthers) others = tdad_others_find_around (top, &place, error);

  if (others == NULL)
    return NULL;

  g_autoptr (GHashTable) idle = collect_idle_folders (others);
  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  for (guint i = 0; i < others->ignored->len; i++) {
    char *path = dup_without_slash (others->ignored->pdata[i]);

    for (char *slash; (slash = strrchr (path, '/')) != NULL;) {
      *slash = '\0';
      if (!g_hash_table_contains (idle, path)) {
        *slash = '/';
        break;
      }
    }
    g_hash_table_add (paths, path);
  }
  return tdad_git_place_list_relative (place, paths);
}

/* Inside a submodule, the submodule's own ignore rules apply. */
static gboolean
is_in_submodule (const char *root, const char *path)
{
  g_autofree char *folder = g_strdup (path);

  for (char *slash; (slash = strrchr (folder, '/')) != NULL;) {
    *slash = '\0';

    g_autofree char *mark = g_build_filename (folder, ".git", NULL);
    if (tdad_file_exists (root, mark))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_git_ignores_all (const char *root, GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    if (tdad_git_is_tracked (root, paths->pdata[i]) || is_in_submodule (root, paths->pdata[i]))
      return FALSE;
  if (!tdad_git_is_repository (root))
    return FALSE;

  /* It repeats the ignored ones. `./` keeps a leading colon from starting a pattern. */
  g_autoptr (GBytes) input = tdad_git_join_paths (paths, "./");
  g_autoptr (TdadCommand) git
      = tdad_git_query (root, input, WORDS ("check-ignore", "--no-index", "-z", "--stdin"), NULL);
  return git != NULL && g_bytes_equal (git->output, input);
}

GPtrArray *
tdad_git_list_matching_file (const char *top, const char *name, GError **error)
{
  g_autofree char *option = g_strconcat ("--exclude-per-directory=", name, NULL);

  return list (top, WORDS ("--directory", option), error);
}

GPtrArray *
tdad_git_list_matching (const char *top, const char *const *patterns, GError **error)
{
  g_auto (GStrv) options = g_new0 (char *, g_strv_length ((GStrv)patterns) + 1);

  for (guint i = 0; patterns[i] != NULL; i++)
    options[i] = g_strconcat ("--exclude=", patterns[i], NULL);
  return list (top, (const char *const *)options, error);
}
