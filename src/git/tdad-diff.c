#include "git/tdad-diff.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "base/tdad-visible-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include "process/tdad-command.h"
#include <glib/gstdio.h>

/* Runs @argv in a scratch folder, where @contents are the files `a`, `b` and so on. */
static TdadCommand *
run_on_files (GBytes *const *contents, guint count, const char *const *argv, GError **error)
{
  g_autofree char *made = g_dir_make_tmp ("tdad-diff-XXXXXX", error);
  g_autofree char *folder = made != NULL ? realpath (made, NULL) : NULL;
  g_autoptr (GBytes) nothing = g_bytes_new ("", 0);
  gboolean has_files = folder != NULL;

  for (guint i = 0; has_files && i < count; i++)
    has_files = tdad_file_write (folder, (char[]){ (char)('a' + i), '\0' },
                                 contents[i] != NULL ? contents[i] : nothing, error);

  TdadCommand *git = has_files ? tdad_command_run (folder, argv, NULL, error) : NULL;
  for (guint i = 0; folder != NULL && i < count; i++)
    tdad_file_remove_tree (folder, (char[]){ (char)('a' + i), '\0' });
  if (folder != NULL)
    g_rmdir (folder);
  return git;
}

/* NULL for NULL. Nothing is dropped, since code could hide in what a terminal would not show. */
static char *
dup_output (const TdadCommand *git)
{
  return git != NULL ? tdad_visible_text_new_printable (g_bytes_get_data (git->output, NULL),
                                                        g_bytes_get_size (git->output))
                     : NULL;
}

/* Quoted as git does it, if the name would otherwise end early or be more than a line. */
static char *
name_side (const char *prefix, const char *path)
{
  if (path == NULL)
    return g_strdup ("/dev/null");

  g_autofree char *printable = tdad_visible_text_new_printable (path, strlen (path));
  g_autofree char *escaped = g_strescape (path, NULL);
  return g_str_equal (printable, path) && strpbrk (path, "\t\n") == NULL
             ? g_strconcat (prefix, path, NULL)
             : g_strconcat ("\"", prefix, escaped, "\"", NULL);
}

/* The two sides of the file at index 7 are `a/7` and `b/7` in a scratch folder. */
struct TdadDiffBatch {
  char *folder;
  GPtrArray *names; /* two for each file */
  GError *error;    /* the first */
};

TdadDiffBatch *
tdad_diff_batch_new (void)
{
  TdadDiffBatch *self = g_new0 (TdadDiffBatch, 1);
  g_autofree char *made = g_dir_make_tmp ("tdad-diff-XXXXXX", &self->error);

  self->folder = made != NULL ? realpath (made, NULL) : NULL;
  self->names = g_ptr_array_new_with_free_func (g_free);
  if (self->folder != NULL && tdad_file_make_folder (self->folder, "a", &self->error))
    tdad_file_make_folder (self->folder, "b", &self->error);
  return self;
}

void
tdad_diff_batch_free (TdadDiffBatch *self)
{
  if (self->folder != NULL) {
    tdad_file_remove_tree (self->folder, "a");
    tdad_file_remove_tree (self->folder, "b");
    g_rmdir (self->folder);
  }
  g_free (self->folder);
  g_ptr_array_unref (self->names);
  g_clear_error (&self->error);
  g_free (self);
}

static void
add_side (TdadDiffBatch *self, const char *prefix, const char *path, GBytes *content)
{
  guint index = self->names->len / 2;

  g_ptr_array_add (self->names, name_side (prefix, content != NULL ? path : NULL));
  if (self->error != NULL || content == NULL || g_bytes_get_size (content) == 0)
    return;

  g_autofree char *file = g_strdup_printf ("%s/%s%u", self->folder, prefix, index);
  g_file_set_contents_full (file, g_bytes_get_data (content, NULL),
                            (gssize)g_bytes_get_size (content), G_FILE_SET_CONTENTS_NONE, 0600,
                            &self->error);
}

void
tdad_diff_batch_add (TdadDiffBatch *self, const char *path, GBytes *before, GBytes *after)
{
  add_side (self, "a/", path, before);
  add_side (self, "b/", path, after);
}

/* @part is what git has to say about the file, or NULL. */
static char *
format_file (const char *old_name, const char *new_name, const char *part)
{
  const char *hunks = part != NULL ? strstr (part, "\n@@ ") : NULL;

  if (hunks == NULL && part != NULL && strstr (part, "\nBinary files ") != NULL)
    return g_strdup_printf ("--- %s\n+++ %s\nBinary files %s and %s differ\n", old_name, new_name,
                            old_name, new_name);
  return g_strdup_printf ("--- %s\n+++ %s%s\n", old_name, new_name, hunks != NULL ? hunks : "");
}

GPtrArray *
tdad_diff_batch_run (TdadDiffBatch *self, GError **error)
{
  if (self->names->len == 0)
    return g_ptr_array_new ();
  if (self->error != NULL) {
    g_propagate_error (error, g_error_copy (self->error));
    return NULL;
  }

  g_autoptr (TdadCommand) git
      = tdad_command_run (self->folder,
                          WORDS ("git", "diff", "--no-index", "--no-color", "--no-ext-diff",
                                 "--no-renames", "--ignore-cr-at-eol", "a", "b"),
                          NULL, error);
  if (git == NULL)
    return NULL;

  g_autofree char *printable = dup_output (git);
  g_autofree char *output = tdad_text_with_lf (printable);
  guint n_files = self->names->len / 2;
  g_autofree char **parts = g_new0 (char *, n_files);

  /* Each part loses its last line end. Its first line ends with the file's index. */
  for (char *part = output, *end; *part != '\0'; part = end + 1) {
    const char *slash = memrchr (part, '/', strcspn (part, "\n"));
    guint64 index = slash != NULL ? g_ascii_strtoull (slash + 1, NULL, 10) : n_files;

    if ((end = strstr (part, "\ndiff --git ")) == NULL)
      end = part + strlen (part) - 1;
    *end = '\0';
    if (index < n_files)
      parts[index] = part;
  }

  GPtrArray *diffs = g_ptr_array_new_with_free_func (g_free);
  for (gsize i = 0; i < n_files; i++)
    g_ptr_array_add (
        diffs, format_file (self->names->pdata[2 * i], self->names->pdata[2 * i + 1], parts[i]));
  return diffs;
}

char *
tdad_diff_file (const char *path, GBytes *before, GBytes *after, GError **error)
{
  g_autoptr (TdadDiffBatch) batch = tdad_diff_batch_new ();

  tdad_diff_batch_add (batch, path, before, after);

  g_autoptr (GPtrArray) diffs = tdad_diff_batch_run (batch, error);
  return diffs != NULL ? g_ptr_array_steal_index (diffs, 0) : NULL;
}

char *
tdad_diff_commit (const char *root, const char *commit, GError **error)
{
  g_autoptr (TdadCommand) git = tdad_git_command (
      root, NULL,
      WORDS ("-c", "core.quotePath=false", "diff-tree", "--patch", "--root", "--find-renames",
             "--no-commit-id", "--relative", "--end-of-options", commit),
      error);

  return dup_output (git);
}

char *
tdad_diff_commits (const char *root, const char *from, const char *to, GError **error)
{
  g_autoptr (TdadCommand) git
      = tdad_git_command (root, NULL,
                          WORDS ("-c", "core.quotePath=false", "diff-tree", "--patch",
                                 "--find-renames", "--relative", "--end-of-options", from, to),
                          error);

  return dup_output (git);
}

GBytes *
tdad_diff_merge (GBytes *base, GBytes *yours, GBytes *incoming, gboolean *has_conflicts)
{
  g_autoptr (TdadCommand) git
      = run_on_files ((GBytes *[]){ yours, base, incoming }, 3,
                      (const char *[]){ "git", "merge-file", "--stdout", "-L", "yours", "-L",
                                        "base", "-L", "incoming", "a", "b", "c", NULL },
                      NULL);

  /* Up to 127, the exit code counts the conflicts. */
  if (git == NULL || git->exit_code < 0 || git->exit_code > G_MAXINT8)
    return NULL;
  *has_conflicts = git->exit_code > 0;
  return g_bytes_ref (git->output);
}

GBytes *
tdad_diff_carry_over (GBytes *before, GBytes *after, GBytes *onto)
{
  g_autoptr (TdadCommand) git = run_on_files (
      (GBytes *[]){ onto, before, after }, 3,
      (const char *[]){ "git", "merge-file", "--stdout", "--ours", "a", "b", "c", NULL }, NULL);

  return git != NULL && git->exit_code == 0 ? g_bytes_ref (git->output) : NULL;
}
