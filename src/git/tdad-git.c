#include "git/tdad-git.h"

#include "base/tdad-command.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define MAX_COMPLAINT_CHARS 600

/* Installed packages are never the project's own, even where nobody told git to ignore them. */
#define UNTRACKED "--others", "--exclude-standard", "--exclude=node_modules"
#define PATHS_ON_STDIN "--pathspec-from-file=-", "--pathspec-file-nul"

#define GIT(root, input, error, ...) run (root, input, error, (const char *[]){ __VA_ARGS__, NULL })

static TdadCommand *
run (const char *root, GBytes *input, GError **error, const char *const *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  /* A file system monitor is a command from the project, and looking at one must run none. */
  g_strv_builder_add_many (builder, "git", "-c", "core.fsmonitor=false", NULL);
  g_strv_builder_addv (builder, (const char **)arguments);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autoptr (TdadCommand) git = tdad_command_run (root, (const char *const *)argv, input, error);
  if (git == NULL || git->exit_code == 0)
    return g_steal_pointer (&git);

  const char *said
      = git->complaint[0] != '\0' ? git->complaint : g_bytes_get_data (git->output, NULL);
  g_autofree char *line = tdad_text_to_line (said, MAX_COMPLAINT_CHARS);
  tdad_fail_cannot_run (error, _("git %s failed: %s"), arguments[0], line);
  return NULL;
}

char *
tdad_git_run (const char *root, GError **error, ...)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  va_list args;

  va_start (args, error);
  for (char *argument; (argument = va_arg (args, char *)) != NULL;)
    g_ptr_array_add (arguments, argument);
  va_end (args);

  g_autoptr (TdadCommand) git = run (root, NULL, error, (const char *const *)arguments->pdata);
  return git != NULL ? tdad_command_dup_text (git) : NULL;
}

gboolean
tdad_git_is_repository (const char *root)
{
  g_autofree char *inside = tdad_git_run (root, NULL, "rev-parse", "--is-inside-work-tree", NULL);

  if (g_strcmp0 (inside, "true") != 0)
    return FALSE;

  /* A project in an ignored folder of some other repository is not in that one. */
  g_autofree char *prefix = tdad_git_run (root, NULL, "rev-parse", "--show-prefix", NULL);
  g_autofree char *ignored
      = tdad_text_is_blank (prefix) ? NULL : tdad_git_run (root, NULL, "check-ignore", ".", NULL);
  return ignored == NULL;
}

gboolean
tdad_git_check_can_commit (const char *root, GError **error)
{
  g_autofree char *author = tdad_git_run (root, NULL, "var", "GIT_AUTHOR_IDENT", NULL);
  g_autofree char *committer = tdad_git_run (root, NULL, "var", "GIT_COMMITTER_IDENT", NULL);
  g_autofree char *lock = tdad_git_run (root, error, "rev-parse", "--git-path", "index.lock", NULL);
  g_autofree char *lock_file = lock != NULL ? g_canonicalize_filename (lock, root) : NULL;

  if (lock == NULL)
    return FALSE;
  if (author == NULL || committer == NULL)
    return tdad_fail_cannot_run (error, "%s",
                                 _("git does not know who you are, so it cannot commit; set "
                                   "user.name and user.email with `git config --global`"));
  if (g_file_test (lock_file, G_FILE_TEST_EXISTS))
    return tdad_fail_cannot_run (
        error, _("%s exists, so git cannot commit; if no git is running, delete it"), lock_file);
  return TRUE;
}

/* Takes a command whose output is paths that each end with a NUL. */
static gboolean
add_paths (GHashTable *paths, TdadCommand *listing)
{
  g_autoptr (TdadCommand) git = listing;
  gsize length = 0;

  if (git == NULL)
    return FALSE;

  const char *output = g_bytes_get_data (git->output, &length);
  for (const char *path = output; path < output + length; path += strlen (path) + 1)
    g_hash_table_add (paths, g_strdup (path));
  return TRUE;
}

static GPtrArray *
sort_paths (GHashTable *paths)
{
  g_autoptr (GList) keys = g_hash_table_get_keys (paths);
  GPtrArray *sorted = g_ptr_array_new_with_free_func (g_free);

  for (GList *key = keys; key != NULL; key = key->next)
    g_ptr_array_add (sorted, g_strdup (key->data));
  g_ptr_array_sort (sorted, tdad_text_compare);
  return sorted;
}

GPtrArray *
tdad_git_list_files (const char *root, GError **error)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!add_paths (paths, GIT (root, NULL, error, "ls-files", "-z", "--cached", UNTRACKED)))
    return NULL;
  return sort_paths (paths);
}

GPtrArray *
tdad_git_list_changed (const char *root, GError **error)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!add_paths (paths, GIT (root, NULL, error, "ls-files", "-z", "--modified", UNTRACKED))
      || !add_paths (paths, GIT (root, NULL, error, "diff", "-z", "--cached", "--name-only",
                                 "--no-renames", "--relative")))
    return NULL;
  return sort_paths (paths);
}

/* Per path and not by --literal-pathspecs, which the user's hooks would inherit. */
static void
add_pathspec (GString *pathspecs, const char *path)
{
  g_string_append (pathspecs, ":(literal)");
  g_string_append_len (pathspecs, path, strlen (path) + 1);
}

char *
tdad_git_commit_paths (const char *root, GPtrArray *paths, const char *message, GError **error)
{
  g_autoptr (GHashTable) untracked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) all = g_string_new (NULL);
  g_autoptr (GString) new = g_string_new (NULL);

  g_return_val_if_fail (paths->len > 0, NULL);
  if (!add_paths (untracked, GIT (root, NULL, error, "ls-files", "-z", UNTRACKED)))
    return NULL;
  for (guint i = 0; i < paths->len; i++) {
    add_pathspec (all, paths->pdata[i]);
    if (g_hash_table_contains (untracked, paths->pdata[i]))
      add_pathspec (new, paths->pdata[i]);
  }

  /* git commits only paths that it knows. */
  g_autoptr (GBytes) all_input = g_bytes_new (all->str, all->len);
  g_autoptr (GBytes) new_input = g_bytes_new (new->str, new->len);
  g_autoptr (TdadCommand) added
      = new->len > 0 ? GIT (root, new_input, error, "add", "--intent-to-add", PATHS_ON_STDIN)
                     : NULL;
  if (new->len > 0 && added == NULL)
    return NULL;

  g_autoptr (TdadCommand) committed
      = GIT (root, all_input, error, "commit", "--quiet", "--only", "-m", message, PATHS_ON_STDIN);
  if (committed != NULL)
    return tdad_git_run (root, error, "rev-parse", "--short", "HEAD", NULL);

  G_GNUC_UNUSED g_autoptr (TdadCommand) forgotten
      = added != NULL ? GIT (root, new_input, NULL, "rm", "--cached", "--quiet", PATHS_ON_STDIN)
                      : NULL;
  return NULL;
}
