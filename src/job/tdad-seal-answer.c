#include "job/tdad-seal-answer.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-runner-change.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-verdict.h"
#include <glib/gi18n.h>

typedef struct {
  const TdadStatus *status;
  const TdadNode *feature;
  const TdadSeal *seal;
  GPtrArray *broken; /* the feature's files that differ */
  TdadRunnerChange *runner;
  GPtrArray *reconfigured; /* the files in which the runner configuration differs */
} Differences;

/* A feature in review has passed with just the files that are approved, so that run counts. */
static gboolean
write_approved_state (const Differences *self, const TdadNode *feature, const TdadResult *result,
                      GError **error)
{
  TdadState state = tdad_status_get (self->status, feature)->state;
  /* No fingerprint covers test.command, so it may have changed again since that run. */
  gboolean counts = result != NULL
                    && !g_ptr_array_find_with_equal_func (self->reconfigured, TDAD_CONFIG_FILE,
                                                          g_str_equal, NULL);
  g_autoptr (TdadVerdict) verdict
      = counts
            ? tdad_verdict_judge (result)
            : tdad_verdict_new (
                  state == TDAD_STATE_RED || state == TDAD_STATE_ERROR ? state : TDAD_STATE_STALE,
                  _("its tests were accepted, and have not run since"));

  return tdad_store_write_state (self->status->project->root, feature->key, verdict->state,
                                 verdict->reason, error);
}

static gboolean
write_restored_state (const char *root, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadRecord) record = tdad_store_read_record (root, feature->key, error);

  return record != NULL
         && tdad_store_write_state (
             root, feature->key, record->is_proven ? TDAD_STATE_STALE : TDAD_STATE_RED,
             _("its sealed tests were restored, and have not run since"), error);
}

/* The last result of a feature that is in review, else NULL. */
static TdadResult *
read_reviewed_result (const TdadStatus *status, const TdadNode *feature)
{
  return tdad_status_get (status, feature)->state == TDAD_STATE_REVIEW
             ? tdad_store_read_result (status->project->root, feature->key, NULL)
             : NULL;
}

/* Releases the other features that only the runner configuration kept in review. */
static gboolean
answer_for_others (const Differences *self, TdadReply reply, GError **error)
{
  const TdadProject *project = self->status->project;

  for (guint i = 0; self->reconfigured->len > 0 && i < project->graph->nodes->len; i++) {
    const TdadNode *other = project->graph->nodes->pdata[i];
    g_autoptr (TdadResult) result = other->kind == TDAD_NODE_FEATURE && other != self->feature
                                        ? read_reviewed_result (self->status, other)
                                        : NULL;
    g_autoptr (TdadSeal) seal
        = result != NULL ? tdad_seal_book_find (project->root, project, other, NULL) : NULL;
    g_autoptr (GPtrArray) broken
        = seal != NULL ? tdad_seal_list_broken (seal, project, other) : NULL;
    g_autoptr (GPtrArray) missing = seal != NULL ? tdad_seal_list_missing (seal, result) : NULL;

    if (seal != NULL && broken->len + missing->len == 0
        && !(reply == TDAD_REPLY_APPROVE ? write_approved_state (self, other, result, error)
                                         : write_restored_state (project->root, other, error)))
      return FALSE;
  }
  return TRUE;
}

static char *
approve (const Differences *self, GError **error)
{
  const TdadProject *project = self->status->project;
  const TdadNode *feature = self->feature;
  g_autoptr (GPtrArray) sealed = tdad_text_set_list (self->seal->files);
  g_autoptr (TdadSeal) seal = tdad_seal_new (project, feature, sealed);
  g_autoptr (TdadResult) result = read_reviewed_result (self->status, feature);

  if (!tdad_status_get (self->status, feature)->has_tests) {
    tdad_fail_invalid (error, _("“%s” has no tests to accept; reject the change to get them back"),
                       feature->key);
    return NULL;
  }
  seal->seen_red = self->seal->seen_red;
  seal->runner = tdad_runner_config_copy (self->seal->runner);
  if (self->reconfigured->len > 0)
    tdad_runner_change_record (self->runner, seal, TRUE);
  if (self->reconfigured->len > 0 && self->broken->len == 0) {
    seal->tests = g_strdupv (self->seal->tests);
    seal->challenge = self->seal->challenge;
  }
  if (result != NULL)
    tdad_seal_take_result (seal, result);
  if (!tdad_seal_book_enter (project->root, project->root, feature->key, seal, error)
      || !tdad_proof_write (project->root, feature, seal, error)
      || !write_approved_state (self, feature, result, error)
      || !answer_for_others (self, TDAD_REPLY_APPROVE, error))
    return NULL;
  return g_strdup (self->reconfigured->len > 0
                       ? _("The test runner's configuration is approved for all features.")
                       : _("The tests are sealed as they are now."));
}

/* Adds to @paths and @contents the configuration files that can be restored. */
static gboolean
read_earlier_config (const Differences *self, GPtrArray *paths, GPtrArray *contents, GError **error)
{
  for (guint i = 0; i < self->reconfigured->len; i++) {
    const char *path = self->reconfigured->pdata[i];
    g_autoptr (GBytes) before = NULL;
    g_autoptr (GBytes) after = NULL;

    if (!tdad_runner_change_can_restore (self->runner, self->seal, path))
      continue;
    if (!tdad_runner_change_read (self->runner, self->feature, self->seal, path, &before, &after,
                                  error))
      return FALSE;
    g_ptr_array_add (paths, (gpointer)path);
    g_ptr_array_add (contents, g_steal_pointer (&before));
  }
  return TRUE;
}

/* All files are read first, so that a missing copy changes nothing. */
static gboolean
restore_files (const Differences *self, const char *aside, GError **error)
{
  const char *root = self->status->project->root;
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func ((GDestroyNotify)g_bytes_unref);
  g_autoptr (GError) cause = NULL;

  g_ptr_array_extend (paths, self->broken, NULL, NULL);
  for (guint i = 0; cause == NULL && i < paths->len; i++)
    g_ptr_array_add (contents, tdad_seal_book_read_file (root, self->feature, self->seal,
                                                         paths->pdata[i], &cause));
  if (cause != NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  if (!read_earlier_config (self, paths, contents, error))
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    if (!tdad_blob_store_set_aside (root, aside, root, paths->pdata[i], error)
        || (contents->pdata[i] != NULL
            && !tdad_file_write (root, paths->pdata[i], contents->pdata[i], error)))
      return FALSE;
  return TRUE;
}

static char *
reject (const Differences *self, GError **error)
{
  const TdadProject *project = self->status->project;
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();

  if (!restore_files (self, aside, error)
      || !tdad_proof_write (project->root, self->feature, self->seal, error)
      || !write_restored_state (project->root, self->feature, error)
      || !answer_for_others (self, TDAD_REPLY_REJECT, error))
    return NULL;
  if (self->reconfigured->len == 0)
    return g_strdup_printf (_("The sealed tests are back. What they replaced is in %s."), aside);

  g_autoptr (TdadRunnerChange) runner = tdad_runner_change_new (project->root, project);
  g_autoptr (GPtrArray) left = tdad_runner_change_list (runner, self->seal);
  g_autofree char *list = tdad_text_list (left);
  return left->len > 0
             ? g_strdup_printf (_("Undo the change to the test runner's settings in %s yourself. "
                                  "TDAD does not restore a file that also has other settings."),
                                list)
             : g_strdup_printf (
                   _("The test runner's configuration is restored. The changed files are in %s."),
                   aside);
}

static gboolean
lacks_sealed_tests (const char *root, const TdadNode *feature, const TdadSeal *seal)
{
  g_autoptr (TdadResult) result = tdad_store_read_result (root, feature->key, NULL);
  g_autoptr (GPtrArray) missing = result != NULL && result->end == TDAD_RUN_COMPLETE
                                      ? tdad_seal_list_missing (seal, result)
                                      : NULL;

  return missing != NULL && missing->len > 0;
}

char *
tdad_seal_answer (const TdadStatus *status, const TdadNode *feature, TdadReply reply,
                  GError **error)
{
  const TdadProject *project = status->project;
  g_autoptr (GError) cause = NULL;
  g_autoptr (TdadSeal) seal = tdad_seal_book_find (project->root, project, feature, &cause);
  g_autoptr (TdadRecord) record
      = seal != NULL ? tdad_store_read_record (project->root, feature->key, &cause) : NULL;

  if (cause != NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return NULL;
  }
  if (seal != NULL) {
    g_autoptr (GPtrArray) broken = tdad_seal_list_broken (seal, project, feature);
    g_autoptr (TdadRunnerChange) runner = tdad_runner_change_new (project->root, project);
    g_autoptr (GPtrArray) reconfigured = tdad_runner_change_concerns (record)
                                             ? tdad_runner_change_list (runner, seal)
                                             : g_ptr_array_new ();
    Differences self = { status, feature, seal, broken, runner, reconfigured };

    if (broken->len + reconfigured->len > 0)
      return reply == TDAD_REPLY_APPROVE ? approve (&self, error) : reject (&self, error);
    if (reply == TDAD_REPLY_APPROVE && lacks_sealed_tests (project->root, feature, seal))
      return approve (&self, error);
  }
  tdad_fail_invalid (error, _("“%s” is not waiting for an answer"), feature->key);
  return NULL;
}
