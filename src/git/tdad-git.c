#include "git/tdad-git.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* Per path and not by --literal-pathspecs, which the user's hooks would inherit. */
#define LITERAL ":(literal)"
#define PATHS_ON_STDIN "--pathspec-from-file=-", "--pathspec-file-nul"

char *
tdad_git_run (const char *root, GError **error, ...)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  va_list args;

  va_start (args, error);
  for (char *argument; (argument = va_arg (args, char *)) != NULL;)
    g_ptr_array_add (arguments, argument);
  va_end (args);

  g_autoptr (TdadCommand) git
      = tdad_git_command (root, NULL, (const char *const *)arguments->pdata, error);
  return git != NULL ? tdad_command_dup_text (git) : NULL;
}

gboolean
tdad_git_is_repository (const char *root)
{
  g_autofree char *place
      = tdad_git_run (root, NULL, "rev-parse", "--is-inside-work-tree", "--show-prefix", NULL);

  if (place == NULL || !g_str_has_prefix (place, "true"))
    return FALSE;
  /* A project in an ignored folder of some other repository is not in that one. */
  return g_str_equal (place, "true")
         || !tdad_git_do (root, NULL, WORDS ("check-ignore", "."), NULL);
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

char *
tdad_git_resolve (const char *root, const char *name)
{
  g_autofree char *commit = g_strconcat (name, "^{commit}", NULL);

  return tdad_git_run (root, NULL, "rev-parse", "--quiet", "--verify", commit, NULL);
}

char *
tdad_git_dup_branch (const char *root)
{
  return tdad_git_run (root, NULL, "symbolic-ref", "--quiet", "HEAD", NULL);
}

gboolean
tdad_git_list_files (const char *root, GHashTable *tracked, GHashTable *untracked, GError **error)
{
  g_autoptr (GHashTable) tagged = tdad_text_set_new ();
  GHashTableIter iter;
  gpointer line = NULL;

  if (!tdad_git_list (root, tagged, WORDS ("ls-files", "-z", "-t", "--cached", UNTRACKED), error))
    return FALSE;
  for (g_hash_table_iter_init (&iter, tagged); g_hash_table_iter_next (&iter, &line, NULL);)
    g_hash_table_add (g_str_has_prefix (line, "? ") ? untracked : tracked,
                      g_strdup ((char *)line + strlen ("? ")));
  return TRUE;
}

GPtrArray *
tdad_git_list_changed (const char *root, GError **error)
{
  g_autoptr (GHashTable) paths = tdad_text_set_new ();

  if (!tdad_git_list (root, paths, WORDS ("ls-files", "-z", "--modified", UNTRACKED), error)
      || !tdad_git_list (
          root, paths,
          WORDS ("diff", "-z", "--cached", "--name-only", "--no-renames", "--relative"), error))
    return NULL;
  return tdad_text_set_list (paths);
}

GPtrArray *
tdad_git_list_difference (const char *root, const char *from, const char *to, GError **error)
{
  g_autoptr (GHashTable) paths = tdad_text_set_new ();

  if (!tdad_git_list (root, paths,
                      WORDS ("diff", "-z", "--name-only", "--no-renames", "--relative", from, to),
                      error))
    return NULL;
  return tdad_text_set_list (paths);
}

GBytes *
tdad_git_read_file (const char *root, const char *commit, const char *path)
{
  g_autofree char *object = g_strconcat (commit, ":./", path, NULL);
  g_autoptr (TdadCommand) git
      = tdad_git_command (root, NULL, WORDS ("cat-file", "--filters", object), NULL);

  return git != NULL ? g_bytes_ref (git->output) : NULL;
}

static gboolean
commit_known_paths (const char *root, GPtrArray *paths, const char *message, GCancellable *cancel,
                    GError **error)
{
  g_autoptr (GBytes) input = tdad_git_join_paths (paths, LITERAL);
  g_autofree char *list = NULL;
  int fd = g_file_open_tmp ("tdad-paths-XXXXXX", &list, error);

  if (fd < 0)
    return FALSE;
  g_close (fd, NULL);

  gboolean is_committed
      = g_file_set_contents_full (list, g_bytes_get_data (input, NULL), g_bytes_get_size (input),
                                  G_FILE_SET_CONTENTS_NONE, 0600, error)
        && tdad_git_do_with_hooks (
            root, list, WORDS ("commit", "--quiet", "--only", "-m", message, PATHS_ON_STDIN),
            cancel, error);
  g_unlink (list);
  return is_committed;
}

gboolean
tdad_git_commit_paths (const char *root, GPtrArray *paths, const char *message,
                       GCancellable *cancel, GError **error)
{
  g_autoptr (GHashTable) untracked = tdad_text_set_new ();
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();

  g_return_val_if_fail (paths->len > 0, FALSE);
  if (!tdad_git_list (root, untracked, WORDS ("ls-files", "-z", UNTRACKED), error))
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    if (g_hash_table_contains (untracked, paths->pdata[i]))
      g_ptr_array_add (unknown, paths->pdata[i]);

  /* git commits only paths that it knows. */
  g_autoptr (GBytes) input = tdad_git_join_paths (unknown, LITERAL);
  if (unknown->len > 0
      && !tdad_git_do (root, input, WORDS ("add", "--intent-to-add", PATHS_ON_STDIN), error))
    return FALSE;
  if (commit_known_paths (root, paths, message, cancel, error))
    return TRUE;
  if (unknown->len > 0)
    tdad_git_do (root, input, WORDS ("rm", "--cached", "--quiet", PATHS_ON_STDIN), NULL);
  return FALSE;
}
