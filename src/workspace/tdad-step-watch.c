#include "workspace/tdad-step-watch.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-skeleton.h"
#include "project/tdad-transaction.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-check-config.h"
#include "proof/tdad-snapshot.h"
#include "runner/tdad-installed-runner.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-runner-section.h"
#include "workspace/tdad-change-set.h"
#include "workspace/tdad-step-rules.h"
#include "workspace/tdad-strays.h"

/* Putting back a .gitignore or a repository's .git shows files that it hid. */
#define MAX_ROUNDS 5

typedef struct {
  TdadJobRecord *record;
  const char *home;
  const char *root;
  TdadSnapshot *before;
  gint64 others_since; /* changes from then on are not the agent's; 0 if all are */
  gboolean user_edited_graph;
  TdadStepOutcome *outcome;
} Watch;

/* Git has the others. */
static gboolean
keep_uncommitted (TdadJobRecord *record, const char *home, const char *root,
                  const TdadSnapshot *before, gboolean has_git, GError **error)
{
  g_autoptr (GPtrArray) paths
      = has_git ? tdad_git_list_changed (root, error) : g_ptr_array_new_with_free_func (g_free);

  if (paths == NULL)
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    if (g_utf8_validate (paths->pdata[i], -1, NULL))
      json_object_set_boolean_member (tdad_json_ensure_object (record->step, "uncommitted"),
                                      paths->pdata[i], TRUE);
  g_ptr_array_extend_and_steal (paths, tdad_text_set_list (before->untracked));
  for (guint i = 0; i < paths->len; i++)
    if (!tdad_blob_store_keep (home, root, paths->pdata[i],
                               tdad_snapshot_get (before, paths->pdata[i]), error))
      return FALSE;
  return TRUE;
}

gboolean
tdad_step_watch_open (TdadJobRecord *record, const char *home, const char *root, JsonObject *scope,
                      const char *log_file, GError **error)
{
  g_autoptr (JsonObject) owned_scope = scope;
  g_autoptr (TdadSnapshot) before = tdad_snapshot_take (root, NULL, error);
  gboolean has_git = before != NULL && tdad_git_is_repository (root);
  g_autofree char *commit = has_git ? tdad_git_resolve (root, "HEAD") : NULL;
  g_autofree char *runner = record->is_in_place ? tdad_installed_runner_dup_stamp (root) : NULL;

  if (before == NULL)
    return FALSE;
  record->step = json_object_new ();
  json_object_set_object_member (record->step, "scope", g_steal_pointer (&owned_scope));
  json_object_set_object_member (record->step, "before", tdad_snapshot_to_json (before));
  json_object_set_string_member (record->step, "commit", commit);
  json_object_set_string_member (record->step, "log", log_file);
  json_object_set_string_member (record->step, "runner", runner);
  json_object_set_int_member (record->step, "lastEdit",
                              tdad_file_get_change_time (home, TDAD_EDIT_MARK));
  if (keep_uncommitted (record, home, root, before, has_git, error))
    return TRUE;
  g_clear_pointer (&record->step, json_object_unref);
  return FALSE;
}

static gboolean
fetch_before (Watch *watch, const char *path, GError **error)
{
  return tdad_blob_store_fetch (watch->home, watch->root,
                                tdad_json_get_string (watch->record->step, "commit"), path,
                                tdad_snapshot_get (watch->before, path), error);
}

/* A file with conflict markers tells nothing, so a merge is compared with the branch's tip. */
static GBytes *
read_before (Watch *watch, const char *path)
{
  const char *tip
      = tdad_json_get_string (tdad_json_get_object (watch->record->step, "scope"), "tip");

  if (tip != NULL)
    return tdad_git_read_file (watch->root, tip, path);
  return fetch_before (watch, path, NULL)
             ? tdad_blob_store_read (watch->home, tdad_snapshot_get (watch->before, path))
             : NULL;
}

static GBytes *
read_now (Watch *watch, const char *path)
{
  g_autofree char *root = tdad_path_climb (watch->root, &path);

  return tdad_file_read (root, path, NULL);
}

static TdadRuling
judge (Watch *watch, const TdadSnapshot *after, const char *path)
{
  TdadChange change = { path, tdad_snapshot_get (watch->before, path),
                        tdad_snapshot_get (after, path), NULL, NULL };
  gboolean needs_content = tdad_path_is_test_side (path) || tdad_path_is_manifest (path)
                           || tdad_path_has_runner_section (path)
                           || tdad_check_config_needs_content (path);
  g_autoptr (GBytes) old = needs_content ? read_before (watch, path) : NULL;
  g_autoptr (GBytes) new
      = needs_content &&tdad_version_is_plain_file (change.after) ? read_now (watch, path) : NULL;

  change.old_content = old;
  change.new_content = new;
  return tdad_step_rules_judge (tdad_json_get_object (watch->record->step, "scope"), &change);
}

/* In the user's checkout, the user is at work too. */
static gboolean
is_someone_elses (Watch *watch, const TdadSnapshot *after, const char *path)
{
  gboolean came_or_went = tdad_snapshot_get (watch->before, path)[0] == '\0'
                          || tdad_snapshot_get (after, path)[0] == '\0';
  gint64 changed_at = tdad_file_get_change_time (watch->root, path);

  if (watch->others_since != 0 && (changed_at == 0 || changed_at > watch->others_since))
    return TRUE;
  return watch->user_edited_graph && tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER)
         && (tdad_path_is_workflow (path) || came_or_went)
         && judge (watch, after, path) != TDAD_RULING_KEEP;
}

static gboolean
put_back (Watch *watch, const char *path, TdadRuling ruling, GError **error)
{
  TdadStepOutcome *outcome = watch->outcome;

  if (outcome->aside == NULL)
    outcome->aside = tdad_blob_store_dup_aside_folder ();
  g_ptr_array_add (ruling == TDAD_RULING_FORBID ? outcome->forbidden : outcome->taken_back,
                   g_strdup (path));
  return fetch_before (watch, path, error)
         && tdad_blob_store_set_aside (watch->home, outcome->aside, watch->root, path, error)
         && tdad_blob_store_restore (watch->home, watch->root, path,
                                     tdad_snapshot_get (watch->before, path), error);
}

/* What hides or redirects other files goes first and alone, since it makes those look changed. */
static gboolean
is_disguise (const TdadSnapshot *after, const char *path)
{
  const char *version = tdad_snapshot_get (after, path);

  return g_str_has_suffix (path, ".gitignore") || g_str_has_prefix (version, TDAD_VERSION_LINK)
         || g_str_equal (version, TDAD_VERSION_REPOSITORY);
}

/* Returns how many files it put back, or -1. */
static int
put_back_round (Watch *watch, const TdadSnapshot *after, GPtrArray *changed,
                gboolean only_disguises, GError **error)
{
  int count = 0;

  for (guint i = 0; i < changed->len; i++) {
    const char *path = changed->pdata[i];
    TdadRuling ruling = only_disguises && !is_disguise (after, path) ? TDAD_RULING_KEEP
                                                                     : judge (watch, after, path);

    if (ruling == TDAD_RULING_KEEP)
      continue;
    if (!put_back (watch, path, ruling, error))
      return -1;
    count++;
  }
  return count;
}

static gboolean
enter (Watch *watch, JsonObject *ledger, const TdadSnapshot *after, const char *path,
       GError **error)
{
  JsonObject *uncommitted = tdad_json_get_object (watch->record->step, "uncommitted");
  const char *version = tdad_snapshot_get (after, path);

  if (!fetch_before (watch, path, error)
      || !tdad_blob_store_keep (watch->home, watch->root, path, version, error))
    return FALSE;
  tdad_change_set_enter (ledger, path, tdad_snapshot_get (watch->before, path), version,
                         tdad_json_get_boolean (uncommitted, path)
                             && !tdad_path_is_within (path, TDAD_FOLDER));
  return TRUE;
}

static gboolean
enter_kept (Watch *watch, const TdadSnapshot *after, GPtrArray *changed, GError **error)
{
  for (guint i = 0; i < changed->len; i++) {
    if (!enter (watch, watch->record->files, after, changed->pdata[i], error))
      return FALSE;
    g_ptr_array_add (watch->outcome->kept, g_strdup (changed->pdata[i]));
  }
  return TRUE;
}

static gboolean
is_spec (const char *path)
{
  return g_str_has_suffix (path, ".feature") || g_str_has_suffix (path, ".feature.md");
}

static gboolean
was_skeleton (Watch *watch, const char *path, const char *version)
{
  g_autoptr (GBytes) content = tdad_blob_store_read (watch->home, version);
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

/* A spec is the user's to edit, even if an agent drafted it. */
static gboolean
was_written_by_job (Watch *watch, const char *path)
{
  JsonObject *entry = tdad_json_get_object (watch->record->files, path);
  const char *first = tdad_json_get_string (entry, "before");

  return entry != NULL && !is_spec (path)
         && g_strcmp0 (tdad_json_get_string (entry, "after"),
                       tdad_snapshot_get (watch->before, path))
                == 0
         && (first[0] == '\0' || was_skeleton (watch, path, first));
}

/* Users often write the next feature's spec while a job runs, and no seal rests on that yet. */
static gboolean
fills_unsealed_skeleton (Watch *watch, const TdadSnapshot *after, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GPtrArray) names = tdad_file_list (watch->root, folder);

  for (guint i = 0; i < names->len; i++)
    if (tdad_path_is_proof (names->pdata[i]))
      return FALSE;
  return tdad_version_is_plain_file (tdad_snapshot_get (after, path))
         && fetch_before (watch, path, NULL)
         && was_skeleton (watch, path, tdad_snapshot_get (watch->before, path));
}

/* A writer's rules only take back some changes to protected files. Here those would stay, so they
 * are judged as a fixer's. */
static gboolean
is_protected (Watch *watch, const TdadSnapshot *after, const char *path, TdadRuling ruling)
{
  if (fills_unsealed_skeleton (watch, after, path))
    return FALSE;
  if (ruling == TDAD_RULING_FORBID)
    return TRUE;
  if (g_str_has_prefix (path, "../")
      || (tdad_snapshot_get (watch->before, path)[0] == '\0' && !tdad_path_is_runner_config (path)))
    return FALSE;

  JsonObject *scope = tdad_json_get_object (watch->record->step, "scope");
  g_autofree char *step = g_strdup (tdad_json_get_string (scope, "step"));
  json_object_set_string_member (scope, "step", tdad_step_get_id (TDAD_STEP_FIX));
  gboolean is_forbidden = judge (watch, after, path) == TDAD_RULING_FORBID;
  json_object_set_string_member (scope, "step", step);
  return is_forbidden;
}

/* Leaves in @changed only what the job keeps. */
static gboolean
sort_out_in_place (Watch *watch, const TdadSnapshot *after, GPtrArray *changed, GError **error)
{
  JsonObject *contested = watch->record->contested;
  g_autoptr (GPtrArray) own = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) left = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < changed->len;) {
    TdadRuling ruling = judge (watch, after, changed->pdata[i]);

    if (ruling == TDAD_RULING_KEEP) {
      i++;
      continue;
    }

    g_autofree char *path = g_ptr_array_steal_index (changed, i);
    gboolean is_settled = TRUE;
    if (tdad_path_is_proof (path)) {
      is_settled = put_back (watch, path, ruling, error);
    } else if (was_written_by_job (watch, path)) {
      g_ptr_array_add (own, g_strdup (path));
    } else {
      g_ptr_array_add (left, g_strdup (path));
      if (is_protected (watch, after, path, ruling))
        is_settled = enter (watch, contested, after, path, error);
      else
        g_ptr_array_add (watch->outcome->strays, g_strdup (path));
    }
    if (!is_settled)
      return FALSE;
  }
  /* Whoever changed a spec may have changed its test to match, so the user decides on both. */
  for (guint i = 0; i < own->len; i++)
    if (json_object_get_size (contested) > 0
            ? !enter (watch, contested, after, own->pdata[i], error)
            : !put_back (watch, own->pdata[i], judge (watch, after, own->pdata[i]), error))
      return FALSE;
  return left->len == 0 || !tdad_git_is_repository (watch->home)
         || tdad_strays_add (watch->home, left, error);
}

static gboolean
settle (Watch *watch, GError **error)
{
  for (guint round = 1;; round++) {
    g_autoptr (TdadSnapshot) after = tdad_snapshot_take (watch->root, watch->before, error);
    g_autoptr (GPtrArray) changed
        = after != NULL ? tdad_snapshot_compare (watch->before, after) : NULL;

    if (changed == NULL)
      return FALSE;
    for (guint i = changed->len; i-- > 0;)
      if (is_someone_elses (watch, after, changed->pdata[i]))
        g_ptr_array_remove_index (changed, i);

    if (watch->record->is_in_place)
      return sort_out_in_place (watch, after, changed, error)
             && enter_kept (watch, after, changed, error);

    int count = round < MAX_ROUNDS ? put_back_round (watch, after, changed, TRUE, error) : 0;
    if (count > 0)
      continue;
    if (count < 0 || put_back_round (watch, after, changed, FALSE, error) < 0)
      return FALSE;
    for (guint i = changed->len; i-- > 0;)
      if (g_ptr_array_find_with_equal_func (watch->outcome->forbidden, changed->pdata[i],
                                            g_str_equal, NULL)
          || g_ptr_array_find_with_equal_func (watch->outcome->taken_back, changed->pdata[i],
                                               g_str_equal, NULL))
        g_ptr_array_remove_index (changed, i);
    return enter_kept (watch, after, changed, error);
  }
}

TdadStepOutcome *
tdad_step_watch_close (TdadJobRecord *record, const char *home, const char *root,
                       gboolean was_killed, GError **error)
{
  g_autoptr (TdadStepOutcome) outcome = g_new0 (TdadStepOutcome, 1);
  g_autoptr (TdadSnapshot) before
      = tdad_snapshot_from_json (tdad_json_get_object (record->step, "before"));
  Watch watch
      = { .record = record, .home = home, .root = root, .before = before, .outcome = outcome };

  outcome->kept = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  outcome->taken_back = g_ptr_array_new_with_free_func (g_free);
  outcome->strays = g_ptr_array_new_with_free_func (g_free);
  outcome->forbidden = g_ptr_array_new_with_free_func (g_free);
  if (record->is_in_place) {
    g_autofree char *runner = tdad_installed_runner_dup_stamp (root);
    gint64 last_sign = tdad_file_get_change_time (home, tdad_json_get_string (record->step, "log"));

    watch.others_since = was_killed ? MAX (last_sign, 1) : 0;
    watch.user_edited_graph = (double)tdad_file_get_change_time (home, TDAD_EDIT_MARK)
                              != tdad_json_get_number (record->step, "lastEdit", 0);
    outcome->touched_runner
        = tdad_installed_runner_was_patched (tdad_json_get_string (record->step, "runner"), runner);
  }
  if (!settle (&watch, error))
    return NULL;
  g_clear_pointer (&record->step, json_object_unref);
  return g_steal_pointer (&outcome);
}

void
tdad_step_outcome_free (TdadStepOutcome *self)
{
  g_ptr_array_unref (self->kept);
  g_ptr_array_unref (self->taken_back);
  g_ptr_array_unref (self->forbidden);
  g_ptr_array_unref (self->strays);
  g_free (self->aside);
  g_free (self);
}
