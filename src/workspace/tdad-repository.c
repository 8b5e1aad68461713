#include "workspace/tdad-repository.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-checkout.h"
#include "git/tdad-folder-watch.h"
#include "git/tdad-git-remote.h"
#include "git/tdad-git.h"
#include "git/tdad-hooked-commit.h"
#include "git/tdad-untracked.h"
#include "git/tdad-worktree-trial.h"
#include "project/tdad-commit-text.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-naming.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-byproducts.h"
#include "sandbox/tdad-project-ports.h"
#include "store/tdad-store.h"
#include "workspace/tdad-by-hand.h"
#include "workspace/tdad-commits.h"
#include "workspace/tdad-tracked-state.h"
#include "workspace/tdad-workspace-record.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static const char *
find_obstacle (const TdadRepository *self, const TdadProject *project)
{
  if (!self->has_git)
    return _("there is no git repository");

  g_autofree char *workflow = tdad_name_workflow_file ("");
  g_autofree char *ignored = tdad_git_run (self->home, NULL, "check-ignore", workflow, NULL);
  g_autofree char *head = tdad_git_resolve (self->home, "HEAD");
  if (ignored != NULL)
    return _("git ignores .tdad/");
  if (head == NULL)
    return _("the repository has no commits yet");
  if (self->branch == NULL)
    return _("HEAD is detached, so there is no branch to land on");
  if (tdad_project_find_app_address (project) == TDAD_ADDRESS_USERS)
    return _("the tests address a server that you start");
  return NULL;
}

/* Outside the project, where test tools would collect the copies, and never in a temporary folder.
 */
static gboolean
make_pool (TdadRepository *self, GError **error)
{
  g_autofree char *base = g_build_filename (g_get_user_data_dir (), "tdad", "worktrees", NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->home, -1);
  g_autofree char *title = g_filename_display_basename (self->home);
  g_autofree char *name = tdad_name_new_id (title, "project");
  g_autofree char *real = g_mkdir_with_parents (base, 0700) == 0 ? realpath (base, NULL) : NULL;

  if (real == NULL)
    return tdad_fail_cannot_run (error, "%s: %s", base, g_strerror (errno));
  self->pool = g_strdup_printf ("%s/%s-%.8s", real, name, hash);
  return TRUE;
}

TdadRepository *
tdad_repository_new (const TdadProject *project, const char *in_place_reason, GError **error)
{
  g_autoptr (TdadRepository) self = g_new0 (TdadRepository, 1);

  g_mutex_init (&self->lock);
  self->home = g_strdup (project->root);
  self->has_git = tdad_git_is_repository (self->home);
  self->by_hand = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->draft = tdad_plan_draft_new (self->home);
  self->started = tdad_text_set_new ();
  if (!self->has_git && !tdad_git_check_opens (self->home, error))
    return NULL;
  if (self->has_git) {
    if ((self->top = tdad_git_dup_top (self->home, error)) == NULL || !make_pool (self, error))
      return NULL;
    self->prefix = g_str_equal (self->top, self->home)
                       ? g_strdup ("")
                       : g_strconcat (self->home + strlen (self->top) + 1, "/", NULL);
    self->branch = tdad_git_dup_branch (self->home);
  }
  if (self->branch != NULL && tdad_config_lands_by_pull_request (project->config)) {
    self->remote = g_strdup (project->config->remote);
    self->remote_branch = tdad_git_remote_dup_upstream (self->home, self->remote,
                                                        tdad_git_shorten_branch (self->branch));
  }
  self->base = self->remote != NULL ? tdad_git_remote_dup_ref (self->remote, self->remote_branch)
                                    : g_strdup (self->branch);
  self->in_place_reason
      = g_strdup (in_place_reason != NULL ? in_place_reason : find_obstacle (self, project));
  return g_steal_pointer (&self);
}

void
tdad_repository_free (TdadRepository *self)
{
  if (self->tracked_state != NULL)
    tdad_tracked_state_restore (self->home, self->tracked_state);
  g_clear_pointer (&self->tracked_state, g_ptr_array_unref);
  tdad_plan_draft_free (self->draft);
  g_free (self->only_feature);
  g_hash_table_unref (self->started);
  g_free (self->home);
  g_free (self->in_place_reason);
  g_free (self->top);
  g_free (self->prefix);
  g_free (self->branch);
  g_free (self->base);
  g_free (self->remote);
  g_free (self->remote_branch);
  g_free (self->pool);
  g_hash_table_unref (self->by_hand);
  g_mutex_clear (&self->lock);
  g_free (self);
}

gboolean
tdad_repository_prepare (TdadRepository *self, GError **error)
{
  if (!self->has_git)
    return TRUE;
  tdad_folder_watch_enable ();
  if (!tdad_git_check_can_commit (self->home, error) || !tdad_checkout_recover (self->home, error))
    return FALSE;
  self->tracked_state = tdad_tracked_state_list (self->home);
  if (self->in_place_reason == NULL) {
    g_autofree char *scratch = g_build_filename (self->pool, "trial", NULL);

    self->in_place_reason = tdad_worktree_find_obstacle (self->top, scratch);
    g_rmdir (self->pool);
  }
  return TRUE;
}

GPtrArray *
tdad_repository_list_uncommitted (TdadRepository *self, GError **error)
{
  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (self->home, NULL);

  return tdad_list_committable (self->home, byproducts, error);
}

/* The file's role if it is the feature's test or action, else TDAD_FILE_SPEC. */
static TdadFeatureFile
find_code_role (const TdadProject *project, const TdadNode *feature, const char *path)
{
  for (TdadFeatureFile role = TDAD_FILE_TEST; role <= TDAD_FILE_ACTION; role++) {
    g_autofree char *file = tdad_feature_find_file (project, feature, role);

    if (g_str_equal (file, path))
      return role;
  }
  return TDAD_FILE_SPEC;
}

/* Once a feature has real tests, their seal covers its action file, so the action is committed with
 * them. */
static gboolean
is_planned_skeleton (const TdadProject *project, const TdadNode *feature, const char *path,
                     gboolean has_started)
{
  TdadFeatureFile role = find_code_role (project, feature, path);

  if (role == TDAD_FILE_SPEC || !tdad_file_exists (project->root, path)
      || tdad_feature_has_real (project, feature, TDAD_FILE_TEST))
    return FALSE;
  return has_started ? tdad_feature_has_bare_skeleton (project, feature, role)
                     : !tdad_feature_has_real (project, feature, role);
}

static GHashTable *
list_withheld (TdadRepository *self, const TdadProject *project, GPtrArray *paths)
{
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (project);
  GHashTable *withheld = tdad_text_set_new ();

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    const TdadNode *owner = tdad_feature_owners_find (owners, path);

    if (owner != NULL
        && (g_hash_table_lookup (self->by_hand, owner->key) != NULL
            || is_planned_skeleton (project, owner, path,
                                    g_hash_table_contains (self->started, owner->key))))
      g_hash_table_add (withheld, g_strdup (path));
  }
  return withheld;
}

GHashTable *
tdad_repository_list_withheld (TdadRepository *self, const TdadProject *project, GPtrArray *paths)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return list_withheld (self, project, paths);
}

void
tdad_repository_set_built_by_hand (TdadRepository *self, const char *key, gboolean is_by_hand)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_hash_table_insert (self->by_hand, g_strdup (key), GINT_TO_POINTER (is_by_hand));
}

gboolean
tdad_repository_is_built_by_hand (TdadRepository *self, const char *key)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_hash_table_lookup (self->by_hand, key) != NULL;
}

/* Whether the user has taken over a job of @feature, and has not committed its @test file since. */
static gboolean
is_taken_over (const TdadRepository *self, const TdadNode *feature, const char *test)
{
  g_autofree char *branch = tdad_repository_dup_job_branch (self, feature);
  g_autofree char *pattern = g_strconcat (branch, "-" TDAD_TAKEN_OVER "-*", NULL);
  g_autofree char *taken
      = tdad_git_run (self->home, NULL, "for-each-ref", "--count=1", "--sort=-committerdate",
                      "--format=%(objectname)", pattern, NULL);

  if (tdad_text_is_blank (taken))
    return FALSE;

  g_autofree char *path = g_strconcat (":(literal)", test, NULL);
  g_autofree char *committed
      = tdad_git_run (self->home, NULL, "rev-list", "-1", "HEAD", "--not", taken, "--", path, NULL);
  return tdad_text_is_blank (committed);
}

static gboolean
is_as_in_commit (const TdadRepository *self, const char *commit, const char *path)
{
  g_autoptr (GBytes) then = tdad_git_read_file (self->home, commit, path);
  g_autoptr (GBytes) now = tdad_file_read (self->home, path, NULL);

  return then != NULL && now != NULL && g_bytes_equal (then, now);
}

/* Whether the checkout has the @test file that the feature's job wrote. A Take Over was then killed
 * before it could end the job. */
static gboolean
is_half_taken_over (const TdadRepository *self, const TdadNode *feature, const char *test)
{
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (self->home, feature->key);

  return job != NULL && job->head != NULL && is_as_in_commit (self, job->head, test)
         && !is_as_in_commit (self, job->base, test);
}

/* In a worktree, an agent would build such a feature again, without the user's code. */
static void
add_taken_over (const TdadRepository *self, const TdadStatus *status, GPtrArray *uncommitted,
                GPtrArray *features)
{
  if (self->in_place_reason != NULL)
    return;

  g_autofree char *any = tdad_git_run (self->home, NULL, "for-each-ref", "--count=1",
                                       TDAD_BRANCHES "tdad/*-" TDAD_TAKEN_OVER "-*", NULL);
  for (guint i = 0; i < status->project->graph->nodes->len; i++) {
    const TdadNodeStatus *node = &status->nodes[i];

    if (node->node->kind != TDAD_NODE_FEATURE || !node->has_tests
        || (!node->has_job && tdad_text_is_blank (any)))
      continue;

    g_autofree char *test = tdad_feature_find_file (status->project, node->node, TDAD_FILE_TEST);
    if (g_ptr_array_find_with_equal_func (uncommitted, test, g_str_equal, NULL)
        && (node->has_job ? is_half_taken_over : is_taken_over) (self, node->node, test))
      g_ptr_array_add (features, (gpointer)node->node);
  }
}

/* Guesses which features were built by hand where the gate has not tested that: in place, or if
 * they were built during this run. */
static void
suspect_new_tests (TdadRepository *self, const TdadProject *project)
{
  g_autoptr (GPtrArray) uncommitted = tdad_repository_list_uncommitted (self, NULL);

  if (uncommitted == NULL || !tdad_by_hand_has_code (project, uncommitted))
    return;

  g_autoptr (TdadStatus) status = tdad_status_load (self->home);
  g_autoptr (GPtrArray) suspects = tdad_by_hand_list_suspects (status, uncommitted, TRUE);
  add_taken_over (self, status, uncommitted, suspects);
  for (guint i = 0; i < suspects->len; i++) {
    const TdadNode *feature = suspects->pdata[i];

    if (!g_hash_table_contains (self->by_hand, feature->key))
      g_hash_table_insert (self->by_hand, g_strdup (feature->key), GINT_TO_POINTER (TRUE));
  }
}

static void
drop_withheld (TdadRepository *self, const TdadProject *project, GPtrArray *paths)
{
  g_autoptr (GHashTable) withheld = list_withheld (self, project, paths);

  for (guint i = paths->len; i-- > 0;)
    if (g_hash_table_contains (withheld, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
}

static gboolean
check_not_bypassed (TdadRepository *self, GError **error)
{
  return !g_atomic_int_get (&self->is_bypassed)
         || tdad_fail_cannot_run (error,
                                  _("an agent has moved your branch %s by itself; check the "
                                    "branch with `git log`, then start Auto-Pilot again"),
                                  tdad_git_shorten_branch (self->branch));
}

/* The features that have files among @paths, each once. */
static GPtrArray *
list_planned (const TdadProject *project, GPtrArray *paths)
{
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (project);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *features = g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++) {
    gpointer feature = (gpointer)tdad_feature_owners_find (owners, paths->pdata[i]);

    if (feature != NULL && g_hash_table_add (seen, feature))
      g_ptr_array_add (features, feature);
  }
  return features;
}

static gboolean
commit_paths (TdadRepository *self, GPtrArray *paths, GPtrArray *planned, GCancellable *cancel,
              GError **error)
{
  gboolean is_set_up = tdad_git_is_tracked (self->home, TDAD_IGNORE_FILE);
  g_autoptr (GString) why = g_string_new (
      planned->len > 0 ? "TDAD builds and tests these features from their specs in .tdad/:"
                       : "TDAD keeps its settings and its graph of features in .tdad/.");

  for (guint i = 0; i < planned->len; i++)
    g_string_append_printf (why, "\n- %s", ((TdadNode *)planned->pdata[i])->title);

  g_autofree char *message = tdad_commit_text_format (
      &(TdadCommitText){ "chore", .scope = "tdad", .why = why->str,
                         .summary
                         = is_set_up || planned->len > 0 ? "update the plan" : "set up TDAD" },
      self->home);
  return tdad_commit_sparing_tests (self->home, self->home, paths, message, cancel, error);
}

/* Reverting a feature must not take TDAD's set-up with it. */
static gboolean
is_set_up_file (const TdadRepository *self, const char *path)
{
  return g_str_equal (path, TDAD_IGNORE_FILE) || g_str_equal (path, TDAD_FIXTURES_FILE)
         || (tdad_path_is_within (path, TDAD_FOLDER)
             && !tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER)
             && !tdad_git_is_tracked (self->home, path));
}

/* Leaves in @paths those that get no commit of their own. */
static gboolean
commit_or_keep (TdadRepository *self, const TdadProject *project, GPtrArray *paths,
                GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) planned = list_planned (project, paths);
  gboolean is_small
      = self->only_feature != NULL && planned->len <= 1
        && (planned->len == 0
            || g_str_equal (((TdadNode *)planned->pdata[0])->key, self->only_feature));
  g_autoptr (GPtrArray) due = g_ptr_array_new ();
  g_autoptr (GError) refusal = NULL;

  for (guint i = 0; !self->is_plan_refused && self->remote == NULL && i < paths->len; i++)
    if (!is_small || is_set_up_file (self, paths->pdata[i]))
      g_ptr_array_add (due, paths->pdata[i]);
  if (is_small)
    g_ptr_array_set_size (planned, 0);
  if (due->len == 0)
    return TRUE;
  if (commit_paths (self, due, planned, cancel, &refusal)) {
    for (guint i = paths->len, left = due->len; left > 0 && i-- > 0;)
      if (paths->pdata[i] == due->pdata[left - 1]) {
        g_ptr_array_remove_index (paths, i);
        left--;
      }
    return TRUE;
  }
  /* A rule for messages may have no place for the plan, such as one that wants a ticket. */
  self->is_plan_refused
      = !g_cancellable_is_cancelled (cancel) && tdad_hooks_judge_messages (self->home);
  if (!self->is_plan_refused)
    g_propagate_prefixed_error (error, g_steal_pointer (&refusal),
                                "%s: ", _("the plan in .tdad/ must be committed first"));
  return self->is_plan_refused;
}

static gboolean
commit_plan (TdadRepository *self, const char *starting, GCancellable *cancel, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *branch = self->has_git ? tdad_git_dup_branch (self->home) : NULL;

  if (starting != NULL)
    g_hash_table_add (self->started, g_strdup (starting));
  if (!self->has_git || g_strcmp0 (branch, self->branch) != 0)
    return TRUE;

  /* The files of a landing that could not be undone at once must not pass for the user's. */
  g_autoptr (GPtrArray) paths
      = check_not_bypassed (self, error) && tdad_checkout_recover (self->home, error)
            ? tdad_list_committable (self->home, NULL, error)
            : NULL;
  if (paths == NULL)
    return FALSE;

  g_autoptr (TdadProject) project = paths->len > 0 ? tdad_project_load (self->home) : NULL;
  if (paths->len > 0) {
    tdad_keep_plan_files (project, paths);
    drop_withheld (self, project, paths);
  }
  if (paths->len > 0) {
    suspect_new_tests (self, project);
    drop_withheld (self, project, paths);
  }
  /* In place, the feature's commit takes the plan from the checkout. */
  return (paths->len == 0 || commit_or_keep (self, project, paths, cancel, error))
         && (self->in_place_reason != NULL || tdad_plan_draft_take (self->draft, paths, error));
}

gboolean
tdad_repository_commit_plan (TdadRepository *self, GCancellable *cancel, GError **error)
{
  return commit_plan (self, NULL, cancel, error);
}

/* The job writes its own tests, and these untracked skeletons would keep git from checking out the
 * job's branch. */
static void
remove_bare_skeletons (const TdadRepository *self, const char *key)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->home);
  const TdadNode *feature = tdad_graph_get_feature (project->graph, key);
  g_autoptr (GPtrArray) untracked = tdad_git_list_untracked (self->home, FALSE, NULL);

  for (TdadFeatureFile role = TDAD_FILE_TEST; feature != NULL && role <= TDAD_FILE_ACTION; role++) {
    g_autofree char *path = tdad_feature_find_file (project, feature, role);

    if (untracked != NULL && g_ptr_array_find_with_equal_func (untracked, path, g_str_equal, NULL)
        && tdad_path_is_within (path, feature->dir)
        && tdad_feature_has_bare_skeleton (project, feature, role)
        && !tdad_feature_has_real (project, feature, TDAD_FILE_TEST))
      tdad_file_remove_tree (self->home, path);
  }
}

gboolean
tdad_repository_commit_plan_for (TdadRepository *self, const char *key, GCancellable *cancel,
                                 GError **error)
{
  if (self->in_place_reason != NULL)
    return commit_plan (self, NULL, cancel, error);
  if (!commit_plan (self, key, cancel, error))
    return FALSE;
  if (tdad_repository_is_built_by_hand (self, key))
    return tdad_fail_cannot_run (error, "%s", tdad_by_hand_get_note ());
  remove_bare_skeletons (self, key);
  return TRUE;
}

static gboolean
is_bare_skeleton (const char *file, gpointer data)
{
  const TdadProject *project = data;
  const char *path
      = tdad_path_is_within (file, project->root) ? file + strlen (project->root) + 1 : NULL;
  const TdadNode *owner = path != NULL ? tdad_graph_find_owner (project->graph, path) : NULL;
  TdadFeatureFile role = owner != NULL && owner->kind == TDAD_NODE_FEATURE
                             ? find_code_role (project, owner, path)
                             : TDAD_FILE_SPEC;

  return role != TDAD_FILE_SPEC && tdad_feature_has_bare_skeleton (project, owner, role);
}

gboolean
tdad_repository_land (TdadRepository *self, const char *from, const char *to, GPtrArray *in_the_way,
                      GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (TdadProject) project = tdad_project_load (self->home);
  g_autofree char *tip = tdad_plan_draft_dup_beneath (self->draft, from);
  TdadLandRequest request = { self->branch,
                              tip,
                              to,
                              .files_from = from,
                              .is_replaceable = is_bare_skeleton,
                              .data = project,
                              .in_the_way = in_the_way };

  if (self->remote != NULL)
    return tdad_fail_cannot_run (
        error, "%s", _("landing.to is pull-request, so TDAD does not commit to your branch"));
  /* No work lies on top of the draft, which itself never lands. */
  if (g_str_equal (from, to) && !g_str_equal (from, tip))
    return TRUE;
  return tdad_checkout_land (self->home, &request, error)
         && (g_str_equal (from, tip) || tdad_plan_draft_take (self->draft, NULL, error));
}

gboolean
tdad_repository_write_files (TdadRepository *self, const char *from, const char *to,
                             GPtrArray *in_the_way, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->home);
  TdadLandRequest request = { .files_from = from,
                              .files_to = to,
                              .is_replaceable = is_bare_skeleton,
                              .data = project,
                              .in_the_way = in_the_way };

  return tdad_checkout_write_files (self->home, &request, error);
}

char *
tdad_repository_dup_base (TdadRepository *self, GError **error)
{
  if (!check_not_bypassed (self, error))
    return NULL;

  char *tip = tdad_git_resolve (self->home, self->base);

  if (tip == NULL)
    tdad_fail_cannot_run (error, _("the branch %s, where this run began, is gone"), self->base);
  return tip;
}

typedef struct {
  const char *prefix;
  TdadFeatureOwners *owners;
  const char *key;
} PlanPart;

static gboolean
is_in_part (const char *from_top, gpointer data)
{
  const PlanPart *part = data;
  const char *path
      = g_str_has_prefix (from_top, part->prefix) ? from_top + strlen (part->prefix) : NULL;

  if (path == NULL || !tdad_is_plan_file (part->owners, path))
    return FALSE;

  const TdadNode *owner = tdad_feature_owners_find (part->owners, path);
  return owner == NULL || part->key == NULL || g_str_equal (owner->key, part->key);
}

char *
tdad_repository_put_plan_on (TdadRepository *self, const char *parent, const char *key,
                             GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->home);
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (project);
  g_autofree char *fork
      = tdad_git_run (self->home, NULL, "merge-base", self->base, self->branch, NULL);

  if (fork == NULL) {
    tdad_fail_cannot_run (error, _("your branch has no commit in common with %s/%s"), self->remote,
                          self->remote_branch);
    return NULL;
  }
  return tdad_plan_draft_put_part_on (
      self->draft, parent,
      &(TdadDraftChange){ fork, self->branch, is_in_part, tdad_plan_files_merge,
                          .data = &(PlanPart){ self->prefix, owners, key } },
      error);
}

char *
tdad_repository_dup_tip (TdadRepository *self, GError **error)
{
  g_autofree char *tip = tdad_repository_dup_base (self, error);

  if (tip == NULL)
    return NULL;
  return self->remote != NULL ? tdad_repository_put_plan_on (self, tip, NULL, error)
                              : tdad_plan_draft_put_on (self->draft, tip, error);
}

char *
tdad_repository_dup_start (TdadRepository *self, const char *key, GError **error)
{
  return self->dup_start != NULL ? self->dup_start (self->start_data, key, error)
                                 : tdad_repository_dup_tip (self, error);
}

char *
tdad_repository_dup_job_branch (const TdadRepository *self, const TdadNode *feature)
{
  g_autofree char *place = g_strconcat (self->prefix, feature->key, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, place, -1);
  g_autofree char *slug = tdad_name_new_id (feature->name, "feature");

  return g_strdup_printf (TDAD_BRANCHES "tdad/%s-%.8s", slug, hash);
}

char *
tdad_dup_refactor_branch (const TdadNode *feature, const char *commit)
{
  g_autofree char *slug = tdad_name_new_id (feature->name, "feature");

  return g_strdup_printf (TDAD_BRANCHES "tdad/refactor/%s-%.8s", slug, commit);
}
