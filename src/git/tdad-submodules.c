#include "git/tdad-submodules.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include "git/tdad-index.h"
#include <glib/gi18n.h>

gboolean
tdad_submodules_exist (const char *worktree)
{
  return tdad_file_exists (worktree, ".gitmodules");
}

static gboolean
is_plain_entry (gpointer path, gpointer entry, gpointer unused)
{
  return !tdad_entry_is_submodule (entry);
}

/* Path → entry. */
static GHashTable *
read_submodules (const char *worktree, GError **error)
{
  GHashTable *entries = tdad_submodules_exist (worktree)
                            ? tdad_index_read (worktree, NULL, NULL, error)
                            : tdad_text_set_new ();

  if (entries != NULL)
    g_hash_table_foreach_remove (entries, is_plain_entry, NULL);
  return entries;
}

GPtrArray *
tdad_submodules_list (const char *worktree, GError **error)
{
  g_autoptr (GHashTable) entries = read_submodules (worktree, error);

  return entries != NULL ? tdad_text_set_list (entries) : NULL;
}

/* A clone would have the user's copy as its remote, where an agent could push. */
static gboolean
borrow_objects (const char *folder, const char *source, GError **error)
{
  g_autofree char *common = tdad_git_run (source, error, "rev-parse", "--path-format=absolute",
                                          "--git-common-dir", NULL);
  g_autofree char *format
      = common != NULL ? tdad_git_run (source, error, "rev-parse", "--show-object-format", NULL)
                       : NULL;

  if (format == NULL)
    return FALSE;

  g_autofree char *objects = g_strconcat (common, "/objects\n", NULL);
  g_autoptr (GBytes) shallow = tdad_file_read (common, "shallow", NULL);
  return GIT (folder, error, "init", "--quiet", "--template=", "--object-format", format)
         && (shallow == NULL || tdad_file_write (folder, ".git/shallow", shallow, error))
         && tdad_file_write_text (folder, ".git/objects/info/alternates", objects, error);
}

static gboolean
fill_one (const char *worktree, const char *source, const char *path, const char *commit,
          GError **error)
{
  g_autofree char *folder = g_build_filename (worktree, path, NULL);
  g_autofree char *origin = g_build_filename (source, path, NULL);

  if (!tdad_file_make_folder (worktree, path, error)
      || (!tdad_file_exists (folder, ".git/objects/info/alternates")
          && !borrow_objects (folder, origin, error)))
    return FALSE;
  if (!GIT (folder, NULL, "cat-file", "-e", commit))
    return tdad_fail_cannot_run (error,
                                 _("your copy of the submodule %s lacks commit %.7s; run `git "
                                   "submodule update --init --recursive`"),
                                 path, commit);
  return GIT (folder, error, "update-ref", "--no-deref", "HEAD", commit)
         && GIT (folder, error, "reset", "--quiet", "--hard");
}

GPtrArray *
tdad_submodules_fill (const char *worktree, const char *source, GError **error)
{
  g_autoptr (GPtrArray) filled = g_ptr_array_new_with_free_func (g_free);

  /* The top comes first, then each submodule that has been filled, for those nested in it. */
  for (guint next = 0; next <= filled->len; next++) {
    const char *parent = next > 0 ? filled->pdata[next - 1] : "";
    g_autofree char *folder = g_build_filename (worktree, parent, NULL);
    g_autoptr (GHashTable) entries = read_submodules (folder, error);

    if (entries == NULL)
      return NULL;

    g_autoptr (GPtrArray) names = tdad_text_set_list (entries);
    for (guint i = 0; i < names->len; i++) {
      g_autofree char *path = g_build_filename (parent, names->pdata[i], NULL);
      g_autofree char *mark = g_build_filename (path, ".git", NULL);
      const char *commit = strchr (tdad_index_get_entry (entries, names->pdata[i]), ' ') + 1;

      if (!tdad_file_exists (source, mark))
        continue;
      if (!fill_one (worktree, source, path, commit, error))
        return NULL;
      g_ptr_array_add (filled, g_steal_pointer (&path));
    }
  }
  return g_steal_pointer (&filled);
}
