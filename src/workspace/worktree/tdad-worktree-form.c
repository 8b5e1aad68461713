#include "workspace/worktree/tdad-worktree-form.h"

#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "project/tdad-feature-files.h"
#include "workspace/rules/tdad-step-watch.h"
#include "workspace/tdad-withheld.h"
#include "workspace/worktree/tdad-job-branch.h"
#include "workspace/worktree/tdad-job-files.h"
#include "workspace/worktree/tdad-submodule-edits.h"

/* Restoring a .gitignore, or removing a nested .git, reveals more changed files, so this takes
 * several rounds. */
#define MAX_ROUNDS 5

/* No commit takes such a file, so a job could neither start from it nor land it. */
static gboolean
check_for_secrets (const TdadProject *home, const TdadNode *feature, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++)
    g_ptr_array_add (paths, tdad_feature_find_file (home, feature, role));

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (home->root, home->root, paths);
  return tdad_withheld_check_pasted (withheld, error);
}

static gboolean
open_worktree (TdadWorkspace *self, const TdadOpening *opening, gboolean *has_users_commits,
               GError **error)
{
  TdadWorkspaceRecord *record = self->record;
  GCancellable *cancel = opening->options->cancel;
  g_autoptr (TdadProject) home = tdad_project_load (self->home);
  const TdadNode *feature = tdad_project_find_feature (home, self->key, error);

  if (feature == NULL
      || !(opening->is_throwaway ? tdad_repository_commit_plan (self->repository, cancel, error)
                                 : check_for_secrets (home, feature, error)
                                       && tdad_repository_commit_plan_for (
                                           self->repository, self->key, cancel, error)))
    return FALSE;
  if (record->head == NULL) {
    record->base = opening->is_throwaway
                       ? tdad_repository_dup_tip (self->repository, error)
                       : tdad_repository_dup_start (self->repository, self->key, error);
    record->head = g_strdup (record->base);
  }

  g_autofree char *branch
      = opening->is_throwaway ? NULL : tdad_repository_dup_job_branch (self->repository, feature);
  if (record->head == NULL
      || (branch != NULL
          && !tdad_job_branch_take_back (self, branch, opening->is_new, has_users_commits, error))
      || !tdad_slot_check_out (self->slot, home->config, record->head, branch, error))
    return FALSE;
  self->branch = g_steal_pointer (&branch);
  return tdad_workspace_reload (self, error);
}

static gboolean
begin_step (TdadWorkspace *self, TdadTask *task, GError **error)
{
  return tdad_slot_begin_step (self->slot, &task->variables, error);
}

/* A .gitignore, a link or a nested repository is restored first and alone, because it makes other
 * files look changed. */
static gboolean
is_disguise (const TdadSnapshot *after, const char *path)
{
  const char *version = tdad_snapshot_get (after, path);

  return g_str_has_suffix (path, ".gitignore") || g_str_has_prefix (version, TDAD_VERSION_LINK)
         || g_str_equal (version, TDAD_VERSION_REPOSITORY);
}

/* Leaves in @changed only what it did not put back. Returns how many it put back, or -1. */
static int
put_back_round (TdadStepWatch *watch, GPtrArray *changed, gboolean only_disguises, GError **error)
{
  int count = 0;

  for (guint i = 0; i < changed->len;) {
    const char *path = changed->pdata[i];
    TdadRuling ruling = only_disguises && !is_disguise (watch->after, path)
                            ? TDAD_RULING_KEEP
                            : tdad_step_watch_judge (watch, path);

    if (ruling == TDAD_RULING_KEEP) {
      i++;
      continue;
    }
    if (!tdad_step_watch_put_back (watch, path, ruling, error))
      return -1;
    g_ptr_array_remove_index (changed, i);
    count++;
  }
  return count;
}

static TdadStepChanges *
apply_rules (TdadWorkspace *self, GError **error)
{
  g_auto (TdadStepWatch) watch = { 0 };

  tdad_step_watch_init (&watch, self);
  for (guint round = 1;; round++) {
    g_autoptr (GPtrArray) changed = tdad_step_watch_look (&watch, error);

    if (changed == NULL)
      return NULL;

    int count = round < MAX_ROUNDS ? put_back_round (&watch, changed, TRUE, error) : 0;
    if (count <= 0)
      return count == 0 && put_back_round (&watch, changed, FALSE, error) >= 0
                 ? tdad_step_watch_close (&watch, changed, error)
                 : NULL;
  }
}

static TdadStepChanges *
end_step (TdadWorkspace *self, gboolean was_killed, GError **error)
{
  /* Whatever the agent committed, staged or switched to, only its files count. */
  g_autoptr (TdadStepChanges) changes
      = tdad_worktree_reclaim (self->slot->worktree, self->record->head, self->branch, error)
            ? apply_rules (self, error)
            : NULL;
  gboolean is_saved = changes != NULL && tdad_job_branch_save (self, error);

  if (is_saved)
    changes->obstacle
        = tdad_submodule_edits_set_aside (self->slot, self->record->files, changes->kept);
  return tdad_slot_end_step (self->slot, self->record->id, is_saved ? error : NULL) && is_saved
             ? g_steal_pointer (&changes)
             : NULL;
}

static gboolean
install (TdadWorkspace *self, GCancellable *cancel, const char **output, GError **error)
{
  gboolean is_installed = tdad_slot_install (self->slot, self->project->config, cancel, error);

  *output = self->slot->generator_output;
  return is_installed;
}

static gboolean
tidy (TdadWorkspace *self, GError **error)
{
  return tdad_slot_tidy (self->slot, self->record->head, self->branch, error);
}

static gboolean
clean (TdadWorkspace *self, gboolean reinstalls, GError **error)
{
  if (reinstalls)
    tdad_slot_remove (self->slot);
  return tdad_slot_check_out (self->slot, self->project->config, self->record->head, self->branch,
                              error);
}

static void
close_worktree (TdadWorkspace *self, gboolean is_finished)
{
  tdad_step_watch_drop_snapshots (self);
  if (self->branch == NULL)
    return;
  /* So that the user can check the job's branch out. */
  g_free (tdad_git_run (self->slot->worktree, NULL, "update-ref", "--no-deref", "HEAD",
                        self->record->head, NULL));
  if (is_finished)
    g_free (tdad_git_run (self->home, NULL, "update-ref", "-d", self->branch, NULL));
}

static char *
discard (TdadWorkspace *self, const char *spec, gboolean wrote_tests, GError **error)
{
  g_autofree char *path = tdad_feature_find_file (self->project, self->feature, TDAD_FILE_SPEC);

  if (spec != NULL && !tdad_feature_has_real (self->project, self->feature, TDAD_FILE_SPEC)
      && !tdad_file_write_text (self->home, path, spec, error))
    return NULL;
  return tdad_job_branch_drop (self, error);
}

const TdadWorkspaceForm tdad_worktree_form = {
  .open = open_worktree,
  .begin_step = begin_step,
  .end_step = end_step,
  .save = tdad_job_branch_save,
  .install = install,
  .tidy = tidy,
  .clean = clean,
  .catch_up = tdad_job_branch_catch_up,
  .close = close_worktree,
  .discard = discard,
  .bring_home = tdad_job_files_bring_home,
};
