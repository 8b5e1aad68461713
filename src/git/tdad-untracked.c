#include "git/tdad-untracked.h"

#include "base/tdad-text.h"
#include "git/tdad-git-command.h"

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

GPtrArray *
tdad_git_list_ignored (const char *top, GError **error)
{
  return list (top, WORDS ("--directory", "--exclude-standard"), error);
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
