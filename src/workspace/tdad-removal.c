#include "workspace/tdad-removal.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "graph/tdad-order.h"
#include "prompt/tdad-quote.h"
#include "proof/tdad-feature-commits.h"
#include "store/tdad-store-refactors.h"
#include "store/tdad-store.h"
#include "workspace/tdad-repository.h"
#include "workspace/tdad-workspace-record.h"
#include "workspace/worktree/tdad-job-branch.h"
#include <glib/gi18n.h>

/* The tip of @branch, if it holds only TDAD's commits for the feature @key and commits that the
 * user's branches have too. Otherwise NULL. */
static char *
dup_disposable_tip (const char *root, const char *branch, const char *key)
{
  g_autofree char *ours = tdad_job_branch_dup_grep (key);
  g_autofree char *tip = tdad_git_resolve (root, branch);
  g_autofree char *found
      = tdad_git_run (root, NULL, "rev-list", "-1", "--extended-regexp", "--invert-grep", ours,
                      "--grep=^Tdad-(Feature|Job): ", branch, "--not", "--exclude=tdad/*",
                      "--branches", "--remotes", "--", NULL);

  return found != NULL && found[0] == '\0' ? g_steal_pointer (&tip) : NULL;
}

/* @left_at is the commit at which TDAD left the branch, or NULL if that is not known. */
static void
add_branch (TdadRemoval *self, const char *branch, const char *key, const char *left_at)
{
  char *tip = dup_disposable_tip (self->root, branch, key);

  if (left_at != NULL && g_strcmp0 (tip, left_at) != 0)
    g_clear_pointer (&tip, g_free);
  g_hash_table_insert (self->branches, g_strdup (branch), tip);
}

static void
add_branches (TdadRemoval *self, const TdadRepository *repository, const TdadNode *feature,
              GStrv existing)
{
  g_autofree char *own = tdad_repository_dup_job_branch (repository, feature);
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (self->root, feature->key);
  g_autoptr (TdadRefactor) proposal = tdad_store_read_proposal (self->root, feature->key, NULL);
  g_autoptr (TdadRefactor) draft = tdad_store_read_draft (self->root, feature->key, NULL);

  /* What a reset has dropped is on a branch whose name starts with the job's. */
  for (guint i = 0; existing[i] != NULL; i++) {
    const char *branch = existing[i];

    if (g_str_has_prefix (branch, own))
      add_branch (self, branch, feature->key,
                  job != NULL && g_str_equal (branch, own) ? job->head : NULL);
    else if (proposal != NULL && g_strcmp0 (branch, proposal->branch) == 0)
      add_branch (self, branch, feature->key, proposal->head);
    else if (draft != NULL && g_strcmp0 (branch, draft->branch) == 0)
      add_branch (self, branch, feature->key, draft->head);
  }
}

static void
find_branches (TdadRemoval *self, const TdadProject *project, GPtrArray *features)
{
  g_autofree char *listed = tdad_git_run (self->root, NULL, "for-each-ref", "--format=%(refname)",
                                          TDAD_BRANCHES "tdad", NULL);
  g_autoptr (TdadRepository) repository
      = !tdad_text_is_blank (listed) ? tdad_repository_new (project, NULL, NULL) : NULL;
  g_auto (GStrv) existing = repository != NULL ? g_strsplit (listed, "\n", -1) : NULL;

  for (guint i = 0; existing != NULL && i < features->len; i++)
    add_branches (self, repository, features->pdata[i], existing);
}

static void
find_code (TdadRemoval *self, GPtrArray *features)
{
  g_autoptr (TdadFeatureCommits) commits = tdad_feature_commits_read (self->root);
  g_autoptr (GHashTable) records = tdad_store_read_records (self->root, NULL);

  for (guint i = features->len; i-- > 0;) {
    const TdadNode *feature = features->pdata[i];
    const TdadRecord *record = records != NULL ? g_hash_table_lookup (records, feature->key) : NULL;
    g_autoptr (GPtrArray) own
        = tdad_feature_commits_list (commits, feature->key, record != NULL ? record->commit : NULL);

    if (own->len > 0 && tdad_feature_commits_find_mixed (commits, own) == NULL)
      g_ptr_array_add (self->landed, g_strdup (feature->key));
    if (feature->owns_test_file)
      g_ptr_array_add (self->tests, g_strdup (feature->stored_test));
    self->leaves_code |= own->len > 0 || (record != NULL && record->is_proven);
  }
}

TdadRemoval *
tdad_removal_new (const TdadProject *project, const char *const *targets, GError **error)
{
  g_autoptr (GPtrArray) features
      = targets[0] != NULL ? tdad_project_select (project, targets, error) : g_ptr_array_new ();

  if (features == NULL)
    return NULL;

  TdadRemoval *self = g_new0 (TdadRemoval, 1);
  g_autoptr (GPtrArray) dependants = tdad_nodes_list_dependants (project->graph, features);

  self->root = g_strdup (project->root);
  self->dependants = g_ptr_array_new_with_free_func (g_free);
  self->landed = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->tests = g_ptr_array_new_with_free_func (g_free);
  self->branch_news = g_ptr_array_new_with_free_func (g_free);
  self->branches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < dependants->len; i++)
    g_ptr_array_add (self->dependants, g_strdup (((TdadNode *)dependants->pdata[i])->key));
  if (features->len > 0) {
    find_code (self, features);
    find_branches (self, project, features);
  }
  return self;
}

void
tdad_removal_free (TdadRemoval *self)
{
  g_free (self->root);
  g_ptr_array_unref (self->dependants);
  g_ptr_array_unref (self->landed);
  g_ptr_array_unref (self->tests);
  g_hash_table_unref (self->branches);
  g_ptr_array_unref (self->branch_news);
  g_free (self);
}

/* NULL if all of them have gone to the trash. */
static char *
describe_tests (const TdadRemoval *self)
{
  g_autoptr (GPtrArray) staying = g_ptr_array_new ();

  for (guint i = 0; i < self->tests->len; i++)
    if (tdad_file_exists (self->root, self->tests->pdata[i]))
      g_ptr_array_add (staying, self->tests->pdata[i]);

  g_autofree char *list = tdad_text_list (staying);
  return staying->len > 0
             ? g_strdup_printf (ngettext ("%s stays among the project's tests.",
                                          "%s stay among the project's tests.", staying->len),
                                list)
             : NULL;
}

char *
tdad_removal_describe (const TdadRemoval *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *list = tdad_text_list (self->dependants);
  g_autofree char *of_tests = describe_tests (self);
  g_autofree char *of_dependants
      = g_strdup_printf (ngettext ("%s depended on it, and no longer does.",
                                   "%s depended on it, and no longer do.", self->dependants->len),
                         list);

  g_ptr_array_extend (lines, self->branch_news, NULL, NULL);
  if (self->dependants->len > 0)
    g_ptr_array_add (lines, of_dependants);
  if (self->leaves_code)
    g_ptr_array_add (lines, _("Its code stays in the project."));
  if (of_tests != NULL)
    g_ptr_array_add (lines, of_tests);
  return g_strjoinv ("\n", (GStrv)lines->pdata);
}

char *
tdad_removal_describe_revert (const char *key)
{
  g_autofree char *word = tdad_quote_word (key);

  return g_strdup_printf (_("`tdad revert %s` removes that feature's code."), word);
}

static char *
delete_branch (const char *root, const char *branch, const char *disposable_tip)
{
  const char *name = tdad_git_shorten_branch (branch);
  g_autofree char *tip = tdad_git_resolve (root, branch);
  g_autofree char *checkout = tdad_git_find_checkout (root, branch, NULL);
  g_autoptr (GError) error = NULL;

  if (tip == NULL)
    return NULL;
  if (!tdad_text_is_blank (checkout))
    return g_strdup_printf (_("The branch %s stays, since it is checked out in %s."), name,
                            checkout);
  if (g_strcmp0 (tip, disposable_tip) != 0)
    return g_strdup_printf (_("The branch %s stays, since it has commits of yours."), name);

  g_autofree char *deleted = tdad_git_run (root, &error, "update-ref", "-d", branch, tip, NULL);
  return deleted != NULL
             ? g_strdup_printf (_("The branch %s is deleted; it was at %.7s."), name, tip)
             : g_strdup_printf (_("The branch %s stays: %s"), name, error->message);
}

void
tdad_removal_delete_branches (TdadRemoval *self)
{
  g_autoptr (GPtrArray) branches = tdad_text_set_list (self->branches);

  for (guint i = 0; i < branches->len; i++) {
    const char *branch = branches->pdata[i];
    char *sentence
        = delete_branch (self->root, branch, g_hash_table_lookup (self->branches, branch));
    g_autofree char *left = tdad_git_resolve (self->root, branch);

    if (sentence != NULL)
      g_ptr_array_add (self->branch_news, sentence);
    self->keeps_a_branch |= left != NULL;
  }
}
