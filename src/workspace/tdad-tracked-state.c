#include "workspace/tdad-tracked-state.h"

#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"

/* A database or lock that is in use must not be replaced. */
static gboolean
is_rewritten (const char *path)
{
  return tdad_own_files_is_local (path) && !g_str_has_prefix (path, TDAD_STATE_FOLDER "/");
}

/* Each task and log gets a new file, so TDAD may delete an old one but never edits it. An edit is
 * therefore the user's. */
static gboolean
is_edited_by_user (const char *home, const char *path)
{
  return (g_str_has_prefix (path, TDAD_FOLDER "/tasks/")
          || g_str_has_prefix (path, TDAD_FOLDER "/logs/"))
         && tdad_file_exists (home, path);
}

static GPtrArray *
keep_by_change (const char *home, GPtrArray *paths, gboolean is_changed)
{
  g_autoptr (GPtrArray) changed
      = paths != NULL && paths->len > 0 ? tdad_git_list_changed (home, NULL) : NULL;
  GPtrArray *kept = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; changed != NULL && i < paths->len; i++)
    if (g_ptr_array_find_with_equal_func (changed, paths->pdata[i], g_str_equal, NULL)
        == is_changed)
      g_ptr_array_add (kept, g_strdup (paths->pdata[i]));
  return kept;
}

GPtrArray *
tdad_tracked_state_list (const char *home)
{
  g_autoptr (GPtrArray) tracked = tdad_git_list_tracked (home, is_rewritten, NULL);

  return keep_by_change (home, tracked, FALSE);
}

void
tdad_tracked_state_restore (const char *home, GPtrArray *paths)
{
  g_autoptr (GPtrArray) changed = keep_by_change (home, paths, TRUE);

  for (guint i = 0; i < changed->len; i++)
    if (!is_edited_by_user (home, changed->pdata[i]))
      g_free (tdad_git_run (home, NULL, "checkout-index", "--force", "--index", "--",
                            changed->pdata[i], NULL));
}
