#include "workspace/worktree/tdad-job-branch.h"

#include "base/tdad-error.h"
#include "base/tdad-path.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "proof/tdad-blob-store.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-damage.h"
#include "store/tdad-store.h"
#include "workspace/tdad-plan-files.h"
#include <glib/gi18n.h>

static char *
dup_subject (const char *key)
{
  return g_strconcat ("wip: ", key, NULL);
}

char *
tdad_job_branch_dup_grep (const char *key)
{
  g_autofree char *subject = dup_subject (key);
  g_autofree char *escaped = g_regex_escape_string (subject, -1);

  return g_strconcat ("--grep=^", escaped, "$", NULL);
}

/* The branch may also be ahead by commits of ours, if we were killed before storing its head.
 * Those may have merged in staged commits of other jobs. */
static gboolean
has_users_commits (const TdadRepository *repository, const char *key, const char *head,
                   const char *found)
{
  g_autofree char *ours = tdad_job_branch_dup_grep (key);
  g_autofree char *others = tdad_git_run (
      repository->home, NULL, "rev-list", "-1", "--extended-regexp", "--invert-grep", ours,
      "--grep=^Tdad-Job: ", found, "--not", head, repository->base, NULL);
  g_autofree char *ours_since
      = tdad_git_run (repository->home, NULL, "rev-list", "-1", "--invert-grep",
                      "--grep=^Tdad-Job: ", head, "--not", found, repository->base, NULL);

  /* One of ours that the user has amended keeps its subject. */
  return others == NULL || others[0] != '\0' || !tdad_text_is_blank (ours_since);
}

/* Takes @why. */
static gboolean
keep_aside (TdadWorkspace *workspace, const char *branch, const char *found, char *why,
            GError **error)
{
  g_autofree char *cause = why;
  g_autofree char *kept = g_strdup_printf ("%s-kept-%.7s", branch, found);
  g_autofree char *made = tdad_git_run (workspace->home, error, "update-ref", kept, found, NULL);

  if (made != NULL)
    tdad_workspace_remark (workspace, tdad_reason_new (N_("%s; they are kept on %s"), cause,
                                                       tdad_git_shorten_branch (kept)));
  return made != NULL;
}

/* The user may have merged their branch into the job's branch. Those commits are not part of the
 * job's change, even if the user has since dropped them, which only the reflog shows. */
static void
follow_merged_tip (const TdadRepository *repository, const char *found, TdadWorkspaceRecord *record)
{
  const char *home = repository->home;
  g_autofree char *merged
      = tdad_git_run (home, NULL, "merge-base", "--fork-point", repository->base, found, NULL);

  if (merged == NULL)
    merged = tdad_git_run (home, NULL, "merge-base", repository->base, found, NULL);
  if (merged != NULL && tdad_git_is_ancestor (home, record->base, merged)
      && !tdad_git_is_ancestor (home, merged, record->head)) {
    g_free (record->base);
    record->base = g_steal_pointer (&merged);
  }
}

gboolean
tdad_job_branch_take_back (TdadWorkspace *workspace, const char *branch, gboolean is_new,
                           gboolean *has_adopted, GError **error)
{
  TdadRepository *repository = workspace->repository;
  TdadWorkspaceRecord *record = workspace->record;
  g_autofree char *found = tdad_git_resolve (repository->home, branch);
  g_autofree char *checkout = tdad_git_find_checkout (repository->home, branch, NULL);

  if (!tdad_text_is_blank (checkout) && !tdad_path_is_within (checkout, repository->pool))
    return tdad_fail_cannot_run (
        error, _("the feature's branch %s is checked out in %s; switch to another branch there"),
        tdad_git_shorten_branch (branch), checkout);
  if (found == NULL || g_str_equal (found, record->head))
    return TRUE;
  if (is_new && tdad_damage_has_struck (repository->home, TDAD_STORE_FILE))
    return keep_aside (workspace, branch, found,
                       tdad_reason_new (N_("the branch had commits of an earlier job, whose "
                                           "record was lost when TDAD's database was damaged")),
                       error);
  if (!has_users_commits (repository, workspace->key, record->head, found))
    return TRUE;

  if (!tdad_git_is_ancestor (repository->home, record->head, found))
    return keep_aside (
        workspace, branch, found,
        tdad_reason_new (
            N_("your commits on the feature's branch were not on top of the agents' work")),
        error);
  follow_merged_tip (repository, found, record);
  g_free (record->head);
  record->head = g_steal_pointer (&found);
  tdad_workspace_remark (workspace, tdad_reason_new (N_("includes your commits on its branch")));
  return *has_adopted = TRUE;
}

gboolean
tdad_job_branch_save (TdadWorkspace *workspace, GError **error)
{
  g_autofree char *message = dup_subject (workspace->key);
  g_autofree char *head = tdad_slot_save (workspace->slot, message, error);

  if (head == NULL)
    return FALSE;
  g_free (workspace->record->head);
  workspace->record->head = g_steal_pointer (&head);
  return TRUE;
}

/* No agent merges what a seal covers, and a lockfile is made again by the next install. Tests that
 * two fixers have added to one of the project's own files are merged like code. */
static gboolean
does_tip_win (const TdadWorkspace *workspace, const char *path)
{
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (workspace->project);
  gboolean is_projects_test = tdad_path_is_test_file (path) && !tdad_is_plan_file (owners, path);

  return tdad_path_is_lockfile (path) || tdad_path_is_runner_config (path)
         || (tdad_path_is_test_side (path) && !is_projects_test);
}

static gboolean
settle_conflicts (TdadWorkspace *workspace, GPtrArray *conflicts, const char *tip,
                  TdadCatchUp *merged, GError **error)
{
  const char *prefix = workspace->repository->prefix;

  for (guint i = 0; i < conflicts->len; i++) {
    const char *path = conflicts->pdata[i];
    const char *in_project = path + (g_str_has_prefix (path, prefix) ? strlen (prefix) : 0);

    if (tdad_path_is_lockfile (path))
      g_clear_pointer (&workspace->slot->stamp, g_free);
    if (!does_tip_win (workspace, in_project))
      g_ptr_array_add (merged->conflicts, g_strdup (path));
    else if (tdad_worktree_take_file (workspace->slot->worktree, tip, path, error))
      g_ptr_array_add (merged->replaced, g_strdup (in_project));
    else
      return FALSE;
  }
  return TRUE;
}

/* The job's change to such a file is now one on top of the tip's version. */
static gboolean
rebase_change_set (TdadWorkspace *workspace, GPtrArray *incoming, const char *tip, GError **error)
{
  const char *home = workspace->home;
  const char *root = workspace->root;

  for (guint i = 0; i < incoming->len; i++) {
    const char *path = incoming->pdata[i];

    if (tdad_change_set_get (workspace->record->files, path) == NULL)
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
    tdad_change_set_rebase (workspace->record->files, path, before, after);
  }
  return TRUE;
}

gboolean
tdad_job_branch_catch_up (TdadWorkspace *workspace, TdadCatchUp *merged, GError **error)
{
  TdadWorkspaceRecord *record = workspace->record;
  g_autofree char *tip = tdad_repository_dup_start (workspace->repository, workspace->key, error);

  if (tip == NULL || g_str_equal (tip, record->base))
    return tip != NULL;

  g_autoptr (GPtrArray) incoming
      = tdad_git_list_difference (workspace->root, record->base, tip, error);
  g_autoptr (GPtrArray) conflicts
      = incoming != NULL
            ? tdad_worktree_catch_up (workspace->slot->worktree, record->base, tip, error)
            : NULL;
  if (conflicts == NULL || !settle_conflicts (workspace, conflicts, tip, merged, error)
      || !rebase_change_set (workspace, incoming, tip, error)
      || !tdad_workspace_reload (workspace, error) || !tdad_job_branch_save (workspace, error))
    return FALSE;
  g_free (record->base);
  record->base = g_steal_pointer (&tip);
  return merged->has_moved = TRUE;
}

char *
tdad_job_branch_dup_last_commit (const TdadRepository *repository, const TdadNode *feature,
                                 const TdadWorkspaceRecord *record)
{
  g_autofree char *branch = tdad_repository_dup_job_branch (repository, feature);
  /* A job that has saved nothing shares its head with the earlier jobs that were taken over. */
  g_autofree char *taken = g_strcmp0 (record->head, record->base) != 0
                               ? g_strconcat (branch, "-" TDAD_TAKEN_OVER "-*", NULL)
                               : NULL;
  g_autofree char *found
      = tdad_git_run (repository->home, NULL, "for-each-ref", "--count=1", "--format=%(objectname)",
                      "--contains", record->head, branch, taken, NULL);

  return g_strdup (tdad_text_is_blank (found) ? record->head : found);
}

char *
tdad_job_branch_set_aside (TdadWorkspace *workspace, const char *why, GError **error)
{
  const char *home = workspace->home;
  g_autofree char *head = tdad_job_branch_dup_last_commit (workspace->repository,
                                                           workspace->feature, workspace->record);

  /* Renamed where it exists: the user may have added to it, or have it checked out. */
  g_autofree char *branch
      = tdad_repository_dup_job_branch (workspace->repository, workspace->feature);
  g_autofree char *found = tdad_git_resolve (home, branch);
  g_autofree char *kept = g_strdup_printf ("%s-%s-%.7s", branch, why, found != NULL ? found : head);
  g_autofree char *made
      = found != NULL ? tdad_git_run (home, error, "branch", "-M", tdad_git_shorten_branch (branch),
                                      tdad_git_shorten_branch (kept), NULL)
                      : tdad_git_run (home, error, "update-ref", kept, head, NULL);
  return made != NULL ? g_strdup (tdad_git_shorten_branch (kept)) : NULL;
}

char *
tdad_job_branch_drop (TdadWorkspace *workspace, GError **error)
{
  if (!workspace->repository->has_git || workspace->record->head == NULL)
    return g_strdup (_("The agents had written nothing."));

  g_autofree char *kept = tdad_job_branch_set_aside (workspace, "dropped", error);
  return kept != NULL ? g_strdup_printf (_("The agents' work is on the branch %s."), kept) : NULL;
}
