/* Bringing what has landed meanwhile into a job's worktree. */

#include "job/tdad-work-private.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "proof/tdad-blob-store.h"
#include "stack/tdad-file-role.h"
#include "workspace/tdad-change-set.h"

/* No agent merges tests, and a lockfile is made again by the next install: the tip's win. */
static gboolean
settle_conflicts (TdadWork *self, GPtrArray *conflicts, const char *tip, GError **error)
{
  TdadSlot *slot = self->place.slot;
  g_autoptr (GStrvBuilder) open = g_strv_builder_new ();

  for (guint i = 0; i < conflicts->len; i++) {
    const char *path = conflicts->pdata[i];
    const char *in_project
        = path
          + (g_str_has_prefix (path, slot->repository->prefix) ? strlen (slot->repository->prefix)
                                                               : 0);

    if (tdad_path_is_lockfile (path))
      g_clear_pointer (&slot->stamp, g_free);
    if (!tdad_path_is_lockfile (path) && !tdad_path_is_test_side (in_project)
        && !tdad_path_is_runner_config (in_project))
      g_strv_builder_add (open, path);
    else if (!tdad_worktree_take_file (slot->worktree, tip, path, error))
      return FALSE;
  }
  g_strfreev (self->record->conflicts);
  self->record->conflicts = g_strv_builder_end (open);
  return TRUE;
}

/* The job's change to such a file is now one on top of the tip's version. */
static gboolean
rebase_ledger (TdadWork *self, GPtrArray *incoming, const char *tip, GError **error)
{
  const char *home = self->home;
  const char *root = self->place.slot->root;

  for (guint i = 0; i < incoming->len; i++) {
    const char *path = incoming->pdata[i];

    if (tdad_change_set_get_before (self->record->files, path) == NULL)
      continue;

    g_autoptr (GBytes) content = tdad_git_read_file (root, tip, path);
    g_autofree char *before
        = content != NULL ? tdad_version_of_bytes (content) : g_strdup (TDAD_VERSION_ABSENT);
    g_autofree char *after = tdad_version_of_path (root, path);
    if (after == NULL)
      continue;
    if (!tdad_blob_store_fetch (home, root, tip, path, before, error)
        || !tdad_blob_store_keep (home, root, path, after, error))
      return FALSE;
    tdad_change_set_rebase (self->record->files, path, before, after);
  }
  return TRUE;
}

/* A shared helper that another job extended passed the gate already. Anything else that differs is
 * the user's edit, or a lost conflict, and the tests are vetted again. */
static gboolean
follow_seal (TdadWork *self, GPtrArray *conflicts, GError **error)
{
  TdadJobRecord *record = self->record;
  g_autoptr (GPtrArray) broken
      = record->seal != NULL ? tdad_seal_list_broken (record->seal, self->project, self->feature)
                             : g_ptr_array_new ();

  for (guint i = 0; i < broken->len; i++) {
    const char *path = broken->pdata[i];
    g_autofree char *from_top = g_strconcat (self->place.repository->prefix, path, NULL);
    gboolean is_own = tdad_graph_find_owner (self->project->graph, path) != NULL
                      || g_strcmp0 (path, self->feature->stored_test) == 0;
    gboolean is_lost
        = !is_own && g_ptr_array_find_with_equal_func (conflicts, from_top, g_str_equal, NULL);

    record->needs_vetting |= is_own || is_lost;
    record->has_lost_helper |= is_lost;
    if (is_lost)
      record->progress.attempts[TDAD_STEP_TESTS] = 0;
    else if (!is_own)
      tdad_seal_update_file (record->seal, self->project->root, path);
  }
  if (record->seal == NULL || record->needs_vetting)
    return TRUE;
  return tdad_work_write_proof (self, self->feature, record->seal, error)
         && tdad_work_reseal_sharers (self, error);
}

gboolean
tdad_work_catch_up (TdadWork *self, GError **error)
{
  TdadJobRecord *record = self->record;
  TdadSlot *slot = self->place.slot;
  g_autofree char *tip = tdad_repository_dup_tip (self->place.repository, error);

  if (tip == NULL || g_str_equal (tip, record->base))
    return tip != NULL;

  g_autoptr (GPtrArray) incoming = tdad_git_list_difference (slot->root, record->base, tip, error);
  g_autoptr (GPtrArray) conflicts
      = incoming != NULL ? tdad_worktree_catch_up (slot->worktree, record->base, tip, error) : NULL;
  if (conflicts == NULL || !settle_conflicts (self, conflicts, tip, error)
      || !rebase_ledger (self, incoming, tip, error) || !tdad_work_reload (self, error)
      || !follow_seal (self, conflicts, error) || !tdad_work_save (self, error))
    return FALSE;
  g_free (record->base);
  record->base = g_steal_pointer (&tip);
  return TRUE;
}
