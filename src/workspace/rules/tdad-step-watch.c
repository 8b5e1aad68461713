#include "workspace/rules/tdad-step-watch.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-transaction.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-check-config.h"
#include "proof/tdad-snapshot-file.h"
#include "stack/compiled/tdad-rust-source.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-runner-section.h"

/* Copies the uncommitted files, so that they can be restored. git has all the others. */
static gboolean
keep_uncommitted (const TdadWorkspace *workspace, TdadOpenStep *step, GError **error)
{
  const TdadGitStatus *git = step->before->git;
  g_autoptr (GPtrArray) paths = git != NULL ? tdad_git_status_list_changed (git, error)
                                            : g_ptr_array_new_with_free_func (g_free);

  if (paths == NULL)
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    g_hash_table_add (step->uncommitted, g_strdup (paths->pdata[i]));
  g_ptr_array_extend_and_steal (paths, tdad_text_set_list (step->before->untracked));
  for (guint i = 0; i < paths->len; i++)
    if (!tdad_blob_store_keep (workspace->home, workspace->root, paths->pdata[i],
                               tdad_snapshot_get (step->before, paths->pdata[i]), error))
      return FALSE;
  return TRUE;
}

void
tdad_step_watch_drop_snapshots (const TdadWorkspace *workspace)
{
  tdad_snapshot_files_prune (workspace->home, workspace->record->id, G_MAXINT64);
}

static gboolean
store_snapshot (const TdadWorkspace *workspace, TdadOpenStep *step, GError **error)
{
  tdad_step_watch_drop_snapshots (workspace);

  g_autofree char *name
      = tdad_snapshot_file_write (workspace->home, workspace->record->id, step->before, error);
  if (name != NULL)
    step->stored_before = json_node_init_string (json_node_alloc (), name);
  return name != NULL;
}

gboolean
tdad_step_watch_open (TdadWorkspace *workspace, TdadStepScope *scope, const char *log_file,
                      GError **error)
{
  TdadSnapshot *before = tdad_snapshot_take (workspace->root, NULL, error);

  if (before == NULL) {
    tdad_step_scope_free (scope);
    return FALSE;
  }
  tdad_step_scope_add_runner (scope, workspace->project, before);

  TdadOpenStep *step = g_new0 (TdadOpenStep, 1);
  step->scope = scope;
  step->before = before;
  step->commit = before->git != NULL ? tdad_git_resolve (workspace->root, "HEAD") : NULL;
  step->uncommitted = tdad_text_set_new ();
  step->log_file = g_strdup (log_file);
  step->last_edit = (double)tdad_file_get_change_time (workspace->home, TDAD_EDIT_MARK);
  if (!keep_uncommitted (workspace, step, error) || !store_snapshot (workspace, step, error)) {
    tdad_open_step_free (step);
    return FALSE;
  }
  g_clear_pointer (&workspace->record->step, tdad_open_step_free);
  workspace->record->step = step;
  return TRUE;
}

void
tdad_step_watch_init (TdadStepWatch *self, TdadWorkspace *workspace)
{
  *self = (TdadStepWatch){ workspace, workspace->record->step, tdad_step_changes_new (),
                           .taken_back = g_ptr_array_new_with_free_func (g_free) };
}

void
tdad_step_watch_clear (TdadStepWatch *self)
{
  g_clear_pointer (&self->changes, tdad_step_changes_free);
  g_clear_pointer (&self->after, tdad_snapshot_free);
  g_clear_pointer (&self->runner_changes, g_ptr_array_unref);
  g_clear_pointer (&self->taken_back, g_ptr_array_unref);
}

/* Before a merge, files have conflict markers, so the earlier configuration tells nothing. */
static GPtrArray *
list_runner_changes (const TdadStepWatch *self)
{
  const TdadWorkspace *workspace = self->workspace;
  const TdadStepScope *scope = self->step->scope;

  if (scope->runner == NULL || scope->tip != NULL)
    return NULL;

  /* A step that a kill interrupted is judged before its workspace is opened. */
  g_autoptr (TdadProject) project = workspace->project != NULL
                                        ? tdad_project_ref (workspace->project)
                                        : tdad_project_load (workspace->root);
  g_autoptr (TdadRunnerConfig) now = tdad_runner_config_read (project, self->after);
  return tdad_runner_config_compare (scope->runner, now);
}

GPtrArray *
tdad_step_watch_look (TdadStepWatch *self, GError **error)
{
  g_clear_pointer (&self->after, tdad_snapshot_free);
  self->after = tdad_snapshot_take (self->workspace->root, self->step->before, error);
  if (self->after == NULL)
    return NULL;
  g_clear_pointer (&self->runner_changes, g_ptr_array_unref);
  self->runner_changes = list_runner_changes (self);
  return tdad_snapshot_compare (self->step->before, self->after);
}

gboolean
tdad_step_watch_fetch_before (TdadStepWatch *self, const char *path, GError **error)
{
  const TdadWorkspace *workspace = self->workspace;
  const char *version = tdad_snapshot_get (self->step->before, path);
  /* The agent has overwritten it, so our copy may be all that is left of the user's work. */
  gboolean was_users = workspace->form->is_shared
                       && (g_hash_table_contains (self->step->uncommitted, path)
                           || !tdad_git_is_tracked (workspace->root, path));

  return tdad_blob_store_fetch (workspace->home, workspace->root, self->step->commit, path, version,
                                error)
         && (!was_users || tdad_blob_store_pin (workspace->home, version, error));
}

/* A file with conflict markers tells nothing, so a merge is compared with the branch's tip. */
static GBytes *
read_before (TdadStepWatch *self, const char *path)
{
  if (self->step->scope->tip != NULL)
    return tdad_git_read_file (self->workspace->root, self->step->scope->tip, path);
  return tdad_step_watch_fetch_before (self, path, NULL)
             ? tdad_blob_store_read (self->workspace->home,
                                     tdad_snapshot_get (self->step->before, path))
             : NULL;
}

static GBytes *
read_now (TdadStepWatch *self, const char *path)
{
  g_autofree char *root = tdad_path_climb (self->workspace->root, &path);

  return tdad_file_read (root, path, NULL);
}

static gboolean
drops_tested_module (TdadStepWatch *self, const char *path, GBytes *earlier)
{
  if (earlier == NULL || !g_str_has_suffix (path, ".rs"))
    return FALSE;

  g_autofree char *root = tdad_path_climb (self->workspace->root, &path);
  gsize size = 0;
  const char *bytes = g_bytes_get_data (earlier, &size);
  g_autofree char *before = g_utf8_make_valid (size > 0 ? bytes : "", (gssize)size);
  g_autofree char *after = tdad_file_read_text (root, path, NULL);
  return tdad_rust_drops_tested_module (root, path, before, after);
}

TdadRuling
tdad_step_watch_judge (TdadStepWatch *self, const char *path)
{
  const char *before = tdad_snapshot_get (self->step->before, path);
  const char *after = tdad_snapshot_get (self->after, path);
  gboolean needs_content = tdad_path_is_test_side (path) || tdad_path_is_manifest (path)
                           || tdad_path_has_runner_section (path)
                           || tdad_check_config_needs_content (path)
                           || tdad_step_scope_covers (self->step->scope, TDAD_SCOPE_WRITABLE, path);
  g_autoptr (GBytes) earlier = needs_content ? read_before (self, path) : NULL;
  g_autoptr (GBytes) now
      = needs_content && tdad_version_is_plain_file (after) ? read_now (self, path) : NULL;
  gboolean alters_runner
      = self->runner_changes != NULL
        && g_ptr_array_find_with_equal_func (self->runner_changes, path, g_str_equal, NULL);

  return tdad_step_rules_judge (self->step->scope,
                                &(TdadChange){ path, before, after, earlier, now, alters_runner,
                                               drops_tested_module (self, path, earlier) });
}

gboolean
tdad_step_watch_put_back (TdadStepWatch *self, const char *path, TdadRuling ruling, GError **error)
{
  const TdadWorkspace *workspace = self->workspace;
  TdadStepChanges *changes = self->changes;

  if (changes->aside == NULL)
    changes->aside = tdad_blob_store_dup_aside_folder ();
  g_ptr_array_add (ruling == TDAD_RULING_FORBID ? changes->forbidden : self->taken_back,
                   g_strdup (path));
  return tdad_step_watch_fetch_before (self, path, error)
         && tdad_blob_store_set_aside (workspace->home, changes->aside, workspace->root, path,
                                       error)
         && tdad_blob_store_restore (workspace->home, workspace->root, path,
                                     tdad_snapshot_get (self->step->before, path), error);
}

gboolean
tdad_step_watch_enter (TdadStepWatch *self, TdadChangeSet *set, const char *path, GError **error)
{
  const char *version = tdad_snapshot_get (self->after, path);

  if (!tdad_step_watch_fetch_before (self, path, error)
      || !tdad_blob_store_keep (self->workspace->home, self->workspace->root, path, version, error))
    return FALSE;
  tdad_change_set_enter (set, path, tdad_snapshot_get (self->step->before, path), version,
                         g_hash_table_contains (self->step->uncommitted, path)
                             && !tdad_path_is_within (path, TDAD_FOLDER));
  return TRUE;
}

TdadStepChanges *
tdad_step_watch_close (TdadStepWatch *self, GPtrArray *kept, GError **error)
{
  const TdadWorkspace *workspace = self->workspace;
  TdadWorkspaceRecord *record = workspace->record;
  gboolean is_challenge = self->step->scope->access == TDAD_MAY_ADD_TESTS;

  if (is_challenge) {
    tdad_change_set_free (record->challenge);
    record->challenge = tdad_change_set_from_json (NULL);
  }
  for (guint i = 0; i < kept->len; i++) {
    if (!tdad_step_watch_enter (self, is_challenge ? record->challenge : record->files,
                                kept->pdata[i], error))
      return NULL;
    g_ptr_array_add (self->changes->kept, g_strdup (kept->pdata[i]));
  }
  if (is_challenge
      && !tdad_change_set_shelve (record->challenge, NULL, workspace->home, workspace->root, error))
    return NULL;
  self->step = NULL;
  g_clear_pointer (&record->step, tdad_open_step_free);
  return g_steal_pointer (&self->changes);
}
