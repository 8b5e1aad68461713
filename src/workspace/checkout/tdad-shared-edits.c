#include "workspace/checkout/tdad-shared-edits.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-skeleton.h"
#include "project/tdad-transaction.h"
#include "proof/tdad-blob-store.h"
#include "stack/tdad-file-role.h"
#include "workspace/checkout/tdad-strays.h"
#include "workspace/rules/tdad-step-watch.h"
#include <glib/gi18n.h>

/* How long an agent may go on writing after its last sign of life, once TDAD is killed. */
#define AFTERLIFE (10 * G_TIME_SPAN_SECOND)

static gboolean
is_spec (const char *path)
{
  return g_str_has_suffix (path, ".feature") || g_str_has_suffix (path, ".feature.md");
}

/* The fix and the tests that it passed have to land as they were, so they are put back even though
 * they may hold older work of the user's. */
static gboolean
is_under_challenge (TdadStepWatch *watch, const char *path)
{
  const TdadStepScope *scope = watch->step->scope;

  return scope->access == TDAD_MAY_ADD_TESTS && !is_spec (path)
         && (tdad_step_scope_covers (scope, TDAD_SCOPE_WRITABLE, path)
             || tdad_change_set_get (watch->workspace->record->files, path) != NULL);
}

static void
drop_users_changes (TdadStepWatch *watch, GPtrArray *changed, gboolean was_killed)
{
  const char *home = watch->workspace->home;
  gint64 last_sign = MAX (tdad_file_get_change_time (home, watch->step->log_file), 1);
  gboolean has_edited_graph
      = (double)tdad_file_get_change_time (home, TDAD_EDIT_MARK) != watch->step->last_edit;

  for (guint i = changed->len; i-- > 0;) {
    const char *path = changed->pdata[i];
    gint64 changed_at = tdad_file_get_change_time (home, path);
    gint64 agents_end = last_sign + (is_under_challenge (watch, path) ? AFTERLIFE : 0);
    gboolean came_or_went = tdad_snapshot_get (watch->step->before, path)[0] == '\0'
                            || tdad_snapshot_get (watch->after, path)[0] == '\0';

    if ((was_killed && (changed_at == 0 || changed_at > agents_end))
        || (has_edited_graph && tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER)
            && (tdad_path_is_workflow (path) || came_or_went)
            && tdad_step_watch_judge (watch, path) != TDAD_RULING_KEEP))
      g_ptr_array_remove_index (changed, i);
  }
}

static gboolean
was_skeleton (TdadStepWatch *watch, const char *path, const char *version)
{
  g_autoptr (GBytes) content = tdad_blob_store_read (watch->workspace->home, version);
  g_autofree char *text = content != NULL && g_bytes_get_size (content) > 0
                              ? g_utf8_make_valid (g_bytes_get_data (content, NULL),
                                                   (gssize)g_bytes_get_size (content))
                              : NULL;
  g_autofree char *plain = text != NULL ? tdad_text_with_lf (text) : NULL;
  TdadFeatureFile role = is_spec (path)                  ? TDAD_FILE_SPEC
                         : tdad_path_is_test_file (path) ? TDAD_FILE_TEST
                                                         : TDAD_FILE_ACTION;

  return plain != NULL && tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER)
         && tdad_skeleton_is_unwritten (&(TdadNode){ .description = (char *)"" }, role, plain);
}

/* Users often write the next feature's spec while a job runs. No seal covers that spec yet. */
static gboolean
fills_unsealed_skeleton (TdadStepWatch *watch, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GPtrArray) names = tdad_file_list (watch->workspace->root, folder);

  for (guint i = 0; i < names->len; i++)
    if (tdad_path_is_proof (names->pdata[i]))
      return FALSE;
  return tdad_version_is_plain_file (tdad_snapshot_get (watch->after, path))
         && tdad_step_watch_fetch_before (watch, path, NULL)
         && was_skeleton (watch, path, tdad_snapshot_get (watch->step->before, path));
}

/* A spec is the user's to edit, even if an agent drafted it. */
static gboolean
was_written_by_job (TdadStepWatch *watch, const char *path)
{
  const TdadChangedFile *file = tdad_change_set_get (watch->workspace->record->files, path);

  return file != NULL && !is_spec (path)
         && g_str_equal (file->after, tdad_snapshot_get (watch->step->before, path))
         && (file->before[0] == '\0' || was_skeleton (watch, path, file->before));
}

/* For a spec writer or test writer, some changes to protected files are merely undone. In the
 * user's checkout they cannot be undone, so they are judged by the stricter rules for a fixer. */
static gboolean
is_protected (TdadStepWatch *watch, const char *path, TdadRuling ruling)
{
  if (fills_unsealed_skeleton (watch, path))
    return FALSE;
  if (ruling == TDAD_RULING_FORBID)
    return TRUE;
  if (g_str_has_prefix (path, "../")
      || (tdad_snapshot_get (watch->step->before, path)[0] == '\0'
          && !tdad_path_is_runner_config (path)))
    return FALSE;

  TdadStepScope *scope = watch->step->scope;
  TdadStepAccess access = scope->access;
  scope->access = TDAD_MAY_CHANGE_APP;
  gboolean is_forbidden = tdad_step_watch_judge (watch, path) == TDAD_RULING_FORBID;
  scope->access = access;
  return is_forbidden;
}

/* Leaves in @changed only what the job keeps. */
static gboolean
sort_out (TdadStepWatch *watch, GPtrArray *changed, GPtrArray *strays, gboolean was_killed,
          GError **error)
{
  const TdadWorkspace *workspace = watch->workspace;
  TdadChangeSet *contested = workspace->record->contested;
  g_autoptr (GPtrArray) own = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) left = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < changed->len;) {
    TdadRuling ruling = tdad_step_watch_judge (watch, changed->pdata[i]);

    /* A killed challenger starts again. */
    if (ruling == TDAD_RULING_KEEP
        && !(was_killed && is_under_challenge (watch, changed->pdata[i]))) {
      i++;
      continue;
    }

    g_autofree char *path = g_ptr_array_steal_index (changed, i);
    gboolean is_settled = TRUE;
    if (tdad_path_is_proof (path)) {
      is_settled = tdad_step_watch_put_back (watch, path, ruling, error);
    } else if (was_written_by_job (watch, path) || is_under_challenge (watch, path)) {
      g_ptr_array_add (own, g_strdup (path));
    } else {
      g_ptr_array_add (left, g_strdup (path));
      if (is_protected (watch, path, ruling))
        is_settled = tdad_step_watch_enter (watch, contested, path, error);
      else
        g_ptr_array_add (strays, g_strdup (path));
    }
    if (!is_settled)
      return FALSE;
  }
  /* Whoever changed a spec may have changed its test to match, so the user decides on both. */
  for (guint i = 0; i < own->len; i++)
    if (tdad_change_set_is_empty (contested)
            ? !tdad_step_watch_put_back (watch, own->pdata[i],
                                         tdad_step_watch_judge (watch, own->pdata[i]), error)
            : !tdad_step_watch_enter (watch, contested, own->pdata[i], error))
      return FALSE;
  return left->len == 0 || !workspace->repository->has_git
         || tdad_strays_add (workspace->home, left, error);
}

TdadStepChanges *
tdad_shared_edits_sort_out (TdadWorkspace *workspace, gboolean was_killed, GError **error)
{
  g_auto (TdadStepWatch) watch = { 0 };
  g_autoptr (GPtrArray) strays = g_ptr_array_new_with_free_func (g_free);

  tdad_step_watch_init (&watch, workspace);

  g_autoptr (GPtrArray) changed = tdad_step_watch_look (&watch, error);
  if (changed == NULL)
    return NULL;
  /* Whatever becomes of a change, it may have replaced work of the user's that no commit has. */
  for (guint i = 0; i < changed->len; i++)
    tdad_step_watch_fetch_before (&watch, changed->pdata[i], NULL);
  drop_users_changes (&watch, changed, was_killed);
  if (!sort_out (&watch, changed, strays, was_killed, error))
    return NULL;

  g_autofree char *moved = tdad_text_list (watch.taken_back);
  g_autofree char *left = tdad_text_list (strays);
  if (watch.taken_back->len > 0)
    tdad_workspace_remark (
        workspace,
        tdad_reason_new (N_("changes that were not part of the step were moved to %s: %s"),
                         watch.changes->aside, moved));
  if (strays->len > 0)
    tdad_workspace_remark (workspace,
                           tdad_reason_new (N_("these files changed while the agent worked, and "
                                               "stay uncommitted in your checkout: %s"),
                                            left));
  return tdad_step_watch_close (&watch, changed, error);
}
