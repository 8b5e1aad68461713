#include "landing/tdad-hand-commit.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-checkout.h"
#include "git/tdad-git.h"
#include "landing/tdad-clean-checkout.h"
#include "process/tdad-run-lock.h"
#include "project/tdad-commit-text.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-feature-owners.h"
#include "project/tdad-step.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-run.h"
#include "proof/tdad-seal.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-store.h"
#include "workspace/tdad-commits.h"
#include "workspace/tdad-side-repository.h"
#include "workspace/tdad-withheld.h"
#include <glib/gi18n.h>

static gboolean
check_is_free (const TdadProject *project, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadRecord) record = tdad_store_read_record (project->root, feature->key, error);

  if (record == NULL)
    return FALSE;
  if (tdad_is_called_by_agent ())
    return tdad_fail_invalid (error, "%s", _("only the user may commit a feature"));
  if (!tdad_git_is_repository (project->root))
    return tdad_git_check_opens (project->root, error)
           && tdad_fail_invalid (error, "%s", _("there is no git repository"));
  if (tdad_run_lock_is_held (project->root))
    return tdad_fail_cannot_run (error, "%s",
                                 _("Auto-Pilot is running; wait for its end, or stop it first"));
  return !record->has_job
         || tdad_fail_invalid (
             error, _("Auto-Pilot's work on “%s” is unfinished; let it finish, or reset it"),
             feature->key);
}

/* Empty unless the user has staged some of @code. */
static GStrv
choose_staged (const char *root, GPtrArray *code, GError **error)
{
  g_autoptr (GPtrArray) staged = tdad_git_list_staged (root, error);
  g_autoptr (GPtrArray) edited = staged != NULL ? tdad_git_list_unstaged (root, error) : NULL;
  g_autoptr (GStrvBuilder) chosen = g_strv_builder_new ();

  if (edited == NULL)
    return NULL;
  for (guint i = 0; i < staged->len; i++) {
    const char *path = staged->pdata[i];

    if (!g_ptr_array_find_with_equal_func (code, path, g_str_equal, NULL))
      continue;
    if (g_ptr_array_find_with_equal_func (edited, path, g_str_equal, NULL)) {
      tdad_fail_invalid (
          error,
          _("%s is only partly staged, and TDAD commits whole files; stage or unstage all of it"),
          path);
      return NULL;
    }
    g_strv_builder_add (chosen, path);
  }
  return g_strv_builder_end (chosen);
}

static gboolean
is_chosen (const char *path, const char *const *chosen)
{
  for (guint i = 0; chosen[i] != NULL; i++)
    if (tdad_path_is_within (path, chosen[i]))
      return TRUE;
  return FALSE;
}

/* Whether the tests of a feature other than its @owner might load it. */
static gboolean
may_be_borrowed (const TdadProject *project, const TdadNode *owner, const char *path)
{
  g_autofree char *spec = tdad_feature_find_file (project, owner, TDAD_FILE_SPEC);
  g_autofree char *test = tdad_feature_find_file (project, owner, TDAD_FILE_TEST);

  return !g_str_equal (path, spec) && !g_str_equal (path, test) && !tdad_path_is_proof (path);
}

/* Sorts the uncommitted files. Other features' files are left out, because their tests may be red.
 * A file that belongs to no feature and not to the plan is code. */
static void
take_own_files (TdadHandCommit *self, GPtrArray *uncommitted)
{
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (self->project);
  g_autoptr (TdadSeal) seal = tdad_seal_new (self->project, self->feature, NULL);

  for (guint i = 0; i < uncommitted->len; i++) {
    char *path = uncommitted->pdata[i];
    const TdadNode *owner = tdad_feature_owners_find (owners, path);

    if (owner == self->feature
        || (owner == NULL
            && (tdad_path_is_within (path, TDAD_FOLDER)
                || g_hash_table_contains (seal->files, path))))
      g_ptr_array_add (self->paths, g_strdup (path));
    else if (owner == NULL)
      g_ptr_array_add (self->code, g_strdup (path));
    else if (may_be_borrowed (self->project, owner, path))
      g_ptr_array_add (self->others, g_strdup (path));
  }
}

static gboolean
choose_files (TdadHandCommit *self, const char *const *named, GError **error)
{
  const char *root = self->project->root;
  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (root, error);
  g_autoptr (GPtrArray) uncommitted
      = byproducts != NULL ? tdad_list_committable (root, byproducts, error) : NULL;
  GPtrArray *code = self->code;

  if (uncommitted == NULL)
    return FALSE;
  take_own_files (self, uncommitted);

  g_auto (GStrv) chosen = named != NULL && named[0] != NULL ? g_strdupv ((GStrv)named)
                                                            : choose_staged (root, code, error);
  for (guint i = 0; chosen != NULL && i < code->len; i++) {
    const char *path = code->pdata[i];
    gboolean is_taken = chosen[0] != NULL ? is_chosen (path, (const char *const *)chosen)
                                          : tdad_path_is_source (self->project, path);

    g_ptr_array_add (is_taken ? self->paths : self->left_out, g_strdup (path));
  }
  g_ptr_array_sort (self->paths, tdad_text_compare);
  return chosen != NULL;
}

/* TDAD commits no secret and no very large file. The tests may need such a file, so it is listed as
 * left out. */
static gboolean
add_withheld (TdadHandCommit *self, GError **error)
{
  const char *root = self->project->root;
  g_autoptr (GPtrArray) changed = tdad_git_list_changed (root, error);
  g_autoptr (GPtrArray) withheld
      = changed != NULL ? tdad_withheld_find (root, root, changed) : NULL;

  for (guint i = 0; withheld != NULL && i < withheld->len; i++)
    g_ptr_array_add (self->left_out, g_strdup (((TdadWithheld *)withheld->pdata[i])->path));
  return withheld != NULL;
}

static gboolean
has_only_plan (const TdadHandCommit *self)
{
  for (guint i = 0; i < self->paths->len; i++)
    if (!tdad_path_is_within (self->paths->pdata[i], TDAD_FOLDER)
        || tdad_graph_find_owner (self->project->graph, self->paths->pdata[i]) != NULL)
      return FALSE;
  return TRUE;
}

TdadHandCommit *
tdad_hand_commit_new (const char *root, const char *target, const char *const *chosen,
                      GError **error)
{
  g_autoptr (TdadHandCommit) self = g_new0 (TdadHandCommit, 1);

  self->project = tdad_project_load (root);
  self->code = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->left_out = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->others = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  if ((self->feature = tdad_project_find_feature (self->project, target, error)) == NULL
      || !check_is_free (self->project, self->feature, error)
      || !tdad_git_check_can_commit (root, error) || !tdad_checkout_recover (root, error)
      || !choose_files (self, chosen, error) || !add_withheld (self, error))
    return NULL;
  if (has_only_plan (self)) {
    tdad_fail_invalid (error, _("“%s” has nothing to commit"), self->feature->key);
    return NULL;
  }
  self->message = tdad_commit_text_format_feature (self->project, self->feature);
  return g_steal_pointer (&self);
}

void
tdad_hand_commit_free (TdadHandCommit *self)
{
  tdad_project_unref (self->project);
  g_ptr_array_unref (self->code);
  g_ptr_array_unref (self->paths);
  g_ptr_array_unref (self->left_out);
  g_ptr_array_unref (self->others);
  g_free (self->message);
  g_free (self);
}

void
tdad_hand_commit_choose (TdadHandCommit *self, const char *path, gboolean is_taken)
{
  GPtrArray *from = is_taken ? self->left_out : self->paths;
  guint index = 0;

  if (g_ptr_array_find_with_equal_func (from, path, g_str_equal, &index))
    g_ptr_array_add (is_taken ? self->paths : self->left_out,
                     g_ptr_array_steal_index (from, index));
}

gboolean
tdad_hand_commit_set_message (TdadHandCommit *self, const char *text, GError **error)
{
  if (tdad_text_is_blank (text))
    return tdad_fail_invalid (error, "%s", _("the message is empty"));
  g_free (self->message);
  self->message = tdad_commit_text_format (
      &(TdadCommitText){ "feat", self->feature, .given = text, .names_feature = TRUE },
      self->project->root);
  return TRUE;
}

/* These two return FALSE for an error, and else may set @refusal. */

static gboolean
test_in_checkout (TdadHandCommit *self, const TdadRunOptions *options, char **refusal,
                  GError **error)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  g_ptr_array_add (features, (gpointer)self->feature);

  g_autoptr (GPtrArray) runs = tdad_run_features (self->project, features, options->on_output,
                                                  options->output_data, options->cancel, error);
  if (runs == NULL || g_cancellable_set_error_if_cancelled (options->cancel, error))
    return FALSE;

  const TdadVerdict *verdict = ((TdadFeatureRun *)runs->pdata[0])->verdict;
  if (verdict->state != TDAD_STATE_GREEN)
    *refusal = g_strdup_printf (_("“%s” is not green: %s"), self->feature->key, verdict->reason);
  return TRUE;
}

static gboolean
leaves_out_source (const TdadHandCommit *self)
{
  for (guint i = 0; i < self->left_out->len; i++)
    if (tdad_path_is_source (self->project, self->left_out->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Runs the tests in a worktree without the files that are left out. A test may read any file, even
 * a document. But where no worktree is possible, only source that is left out stops the commit. */
static gboolean
test_alone (TdadHandCommit *self, const TdadRunOptions *options, char **refusal, GError **error)
{
  g_autoptr (TdadLock) lock = NULL;
  g_autoptr (TdadRepository) repository = tdad_side_repository_new (self->project, &lock, error);
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();

  g_ptr_array_extend (missing, self->left_out, NULL, NULL);
  g_ptr_array_extend (missing, self->others, NULL, NULL);

  g_autofree char *list = tdad_text_list (missing);
  if (repository != NULL && repository->in_place_reason != NULL)
    return !leaves_out_source (self)
           || tdad_fail_cannot_run (error, _("its tests cannot be tried without %s, since %s"),
                                    list, repository->in_place_reason);

  g_autofree char *draft = repository != NULL
                               ? tdad_checkout_draft_commit (repository->home, self->paths, error)
                               : NULL;
  if (draft == NULL)
    return FALSE;

  TdadCleanCheckout *clean = tdad_clean_checkout_new (repository);
  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) runs = tdad_clean_checkout_run_at (
      clean, draft, (const char *[]){ self->feature->key, NULL }, options, &project, error);
  tdad_clean_checkout_free (clean);
  if (runs == NULL || g_cancellable_set_error_if_cancelled (options->cancel, error))
    return FALSE;
  if (runs->len == 0 || ((TdadFeatureRun *)runs->pdata[0])->verdict->state != TDAD_STATE_GREEN)
    *refusal = g_strdup_printf (_("“%s” is green only with files that the commit leaves out: %s"),
                                self->feature->key, list);
  return TRUE;
}

/* The run of its tests may only just have written its proof file, or files of the plan. */
static gboolean
add_late_files (TdadHandCommit *self, GError **error)
{
  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (self->project->root, NULL);
  g_autoptr (GPtrArray) uncommitted
      = tdad_list_committable (self->project->root, byproducts, error);

  for (guint i = 0; uncommitted != NULL && i < uncommitted->len; i++) {
    const char *path = uncommitted->pdata[i];
    const TdadNode *owner = tdad_graph_find_owner (self->project->graph, path);

    if (tdad_path_is_within (path, TDAD_FOLDER) && (owner == NULL || owner == self->feature)
        && !g_ptr_array_find_with_equal_func (self->paths, path, g_str_equal, NULL))
      g_ptr_array_add (self->paths, g_strdup (path));
  }
  return uncommitted != NULL;
}

char *
tdad_hand_commit_make (TdadHandCommit *self, const TdadRunOptions *options, char **refusal,
                       GError **error)
{
  const char *root = self->project->root;

  if (!check_is_free (self->project, self->feature, error)
      || !test_in_checkout (self, options, refusal, error) || *refusal != NULL
      || !add_late_files (self, error)
      || (self->left_out->len + self->others->len > 0
          && !test_alone (self, options, refusal, error))
      || *refusal != NULL
      || !tdad_commit_sparing_tests (root, root, self->paths, self->message, options->cancel,
                                     error))
    return NULL;

  char *commit = tdad_git_run (root, error, "rev-parse", "HEAD", NULL);
  if (commit != NULL)
    tdad_store_write_landing (root, self->feature->key, commit, NULL, NULL);
  return commit;
}
