#include "workspace/worktree/tdad-job-files.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-checkout.h"
#include "git/tdad-git.h"
#include "stack/tdad-file-role.h"
#include "workspace/worktree/tdad-job-branch.h"
#include <glib/gi18n.h>

static gboolean
is_as_job_found_it (const TdadWorkspace *workspace, const char *path)
{
  g_autoptr (GBytes) then = tdad_git_read_file (workspace->home, workspace->record->base, path);
  g_autoptr (GBytes) now = tdad_file_read (workspace->home, path, NULL);

  return then != NULL && now != NULL && g_bytes_equal (then, now);
}

/* HEAD, with the uncommitted files of the plan from which the job started. Those may be replaced,
 * since the job's branch keeps them. */
static char *
dup_start (const TdadWorkspace *workspace, const char *last, GError **error)
{
  const char *home = workspace->home;
  g_autoptr (GPtrArray) written
      = tdad_git_list_difference (home, workspace->record->base, last, error);
  g_autoptr (GPtrArray) uncommitted = written != NULL ? tdad_git_list_changed (home, error) : NULL;
  g_autoptr (GHashTable) is_written = g_hash_table_new (g_str_hash, g_str_equal);

  if (uncommitted == NULL)
    return NULL;
  for (guint i = 0; i < written->len; i++)
    g_hash_table_add (is_written, written->pdata[i]);
  for (guint i = uncommitted->len; i-- > 0;)
    if (!g_hash_table_contains (is_written, uncommitted->pdata[i])
        || !is_as_job_found_it (workspace, uncommitted->pdata[i]))
      g_ptr_array_remove_index_fast (uncommitted, i);
  return uncommitted->len > 0 ? tdad_checkout_draft_commit (home, uncommitted, error)
                              : tdad_git_run (home, error, "rev-parse", "--verify", "HEAD", NULL);
}

static gboolean
write_files (TdadWorkspace *workspace, GPtrArray *conflicts, GError **error)
{
  g_autofree char *last = tdad_job_branch_dup_last_commit (workspace->repository,
                                                           workspace->feature, workspace->record);
  g_autofree char *start = dup_start (workspace, last, error);
  TdadDraftChange change = { workspace->record->base, last, .conflicts = conflicts };
  g_autofree char *merged
      = start != NULL ? tdad_draft_apply (workspace->home, start, &change, error) : NULL;
  g_autoptr (GPtrArray) in_the_way = g_ptr_array_new_with_free_func (g_free);

  if (merged != NULL
      && tdad_repository_write_files (workspace->repository, start, merged, in_the_way, error))
    return TRUE;
  if (in_the_way->len == 0)
    return FALSE;

  g_autofree char *paths = tdad_text_list (in_the_way);
  g_clear_error (error);
  return tdad_fail_cannot_run (
      error,
      _("the feature's work would overwrite your uncommitted changes to %s; commit "
        "or stash them, then try again"),
      paths);
}

gboolean
tdad_job_files_bring_home (TdadWorkspace *workspace, GPtrArray *warnings, GError **error)
{
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);

  if (workspace->record->head == NULL)
    return TRUE;
  if (!write_files (workspace, conflicts, error))
    return FALSE;

  g_autofree char *paths = tdad_text_list (conflicts);
  if ((workspace->branch = tdad_job_branch_set_aside (workspace, TDAD_TAKEN_OVER, error)) == NULL)
    return FALSE;
  if (conflicts->len > 0)
    g_ptr_array_add (
        warnings, g_strdup_printf (
                      _("Your branch has changed too, so resolve the conflicts in %s."), paths));
  if (tdad_change_set_has_any (workspace->record->files, tdad_path_lists_packages))
    g_ptr_array_add (
        warnings,
        g_strdup (_("The feature changed the list of packages, so install them again.")));
  return TRUE;
}
