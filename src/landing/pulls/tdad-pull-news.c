#include "landing/pulls/tdad-pull-news.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git-remote.h"
#include "git/tdad-git.h"
#include "landing/pulls/tdad-pull-stack.h"
#include "landing/tdad-regressions.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

/* `gh pr merge --delete-branch` deletes the branch straight after the merge. */
#define SECONDS_TO_DELETE_BRANCH 30

typedef struct {
  TdadPullRequests *requests;
  const char *home;
  const TdadRunOptions *options;
  TdadProject *project;
  GHashTable *pulls;
  char *tip; /* of the base branch, fetched after the forge was asked */
} Look;

static void
free_news (TdadPullNews *self)
{
  tdad_pull_free (self->pull);
  g_ptr_array_unref (self->feedback);
  g_free (self);
}

/* Finds the commit on the base branch by the job's trailer. A squash usually keeps that trailer,
 * and so does a merge by hand. */
static char *
find_by_trailer (const Look *self, const TdadPull *pull)
{
  g_autofree char *trailer = g_strconcat ("--grep=^ *Tdad-Job: ", pull->job, NULL);
  g_autofree char *found
      = tdad_git_run (self->home, NULL, "log", "-1", "--no-show-signature", "--format=%H", trailer,
                      self->tip, "--not", pull->parent, "--", NULL);

  return tdad_text_is_blank (found) ? NULL : g_steal_pointer (&found);
}

static gboolean
has_same_file (const Look *self, const char *path, const char *one, const char *other)
{
  g_autoptr (GBytes) first = tdad_git_read_file (self->home, one, path);
  g_autoptr (GBytes) second = tdad_git_read_file (self->home, other, path);

  return first == NULL || second == NULL ? first == second : g_bytes_equal (first, second);
}

/* Whether the feature's work is really on the base branch. The forge also says "merged" if the
 * merge went into another branch, or has been reverted since. */
static gboolean
has_arrived (const Look *self, const TdadPull *pull)
{
  g_autofree char *proof
      = tdad_proof_dup_path (tdad_graph_get_feature (self->project->graph, pull->key));

  return has_same_file (self, proof, pull->head, self->tip)
         || !has_same_file (self, proof, pull->parent, self->tip);
}

static gboolean
is_open_branch (gpointer key, gpointer pull, gpointer branch)
{
  return ((TdadPull *)pull)->state == TDAD_PULL_OPEN
         && g_str_equal (((TdadPull *)pull)->branch, branch);
}

static gboolean
has_branch (gpointer key, gpointer pull, gpointer branch)
{
  return g_strcmp0 (((TdadPull *)pull)->branch, branch) == 0;
}

/* The branch at the bottom of the stack on @base, if that is not this run's base; else NULL. */
static const char *
find_other_base (const Look *self, const char *base)
{
  for (guint left = g_hash_table_size (self->pulls); base != NULL && left > 0; left--) {
    const TdadPull *lower = g_hash_table_find (self->pulls, has_branch, (gpointer)base);

    if (lower == NULL)
      break;
    base = lower->base;
  }
  return base != NULL && !g_str_has_prefix (base, "tdad/")
                 && !g_str_equal (base, self->requests->repository->remote_branch)
             ? base
             : NULL;
}

static char *
describe_other_base (const char *base)
{
  return tdad_reason_new (
      N_("its base is %s, so Auto-Pilot works on it only when you run it on that branch"), base);
}

static gboolean
has_job (const Look *self, const TdadPull *pull)
{
  g_autoptr (JsonObject) job = tdad_store_read_job (self->home, pull->key, NULL);

  return job != NULL;
}

static void
judge (const Look *self, TdadPull *pull, const TdadForgePull *seen)
{
  g_autofree char *landing = seen->state != TDAD_FORGE_OPEN ? find_by_trailer (self, pull) : NULL;
  const char *other_base = find_other_base (self, seen->base);

  g_clear_pointer (&pull->problem, g_free);
  if (seen->state == TDAD_FORGE_OPEN) {
    /* A forge may take a moment to notice a push, so an earlier commit of ours counts too. */
    if (seen->head != NULL && !g_strv_contains ((const char *const *)pull->offered, seen->head))
      pull->problem = tdad_reason_new (
          N_("someone else has pushed to its branch, so TDAD no longer changes it"));
    else if (other_base != NULL)
      pull->problem = describe_other_base (other_base);
  } else if ((seen->state == TDAD_FORGE_MERGED || landing != NULL) && has_arrived (self, pull)) {
    gboolean is_there
        = seen->merged_in != NULL && tdad_git_is_ancestor (self->home, seen->merged_in, self->tip);

    pull->state = TDAD_PULL_MERGED;
    pull->merged_in = g_strdup (landing != NULL ? landing : is_there ? seen->merged_in : self->tip);
  } else if (seen->state == TDAD_FORGE_MERGED
             && g_hash_table_find (self->pulls, is_open_branch, seen->base) != NULL) {
    pull->problem = tdad_reason_new (N_("it is merged into %s, and lands with that"), seen->base);
  } else if (seen->state == TDAD_FORGE_MERGED && other_base != NULL && has_job (self, pull)) {
    pull->problem = describe_other_base (other_base);
  } else {
    pull->state = TDAD_PULL_CLOSED;
  }
}

/* @answers are those for the pull requests in @asked. */
static gboolean
has_lost_base (const TdadPull *pull, const TdadForgePull *seen, GPtrArray *asked,
               GPtrArray *answers)
{
  if (pull->state != TDAD_PULL_CLOSED || seen->state != TDAD_FORGE_CLOSED || seen->closed_at == 0
      || g_strcmp0 (seen->head, pull->head) != 0)
    return FALSE;
  for (guint i = 0; i < asked->len; i++) {
    const TdadPull *lower = asked->pdata[i];
    gint64 delay = seen->closed_at - ((TdadForgePull *)answers->pdata[i])->closed_at;

    if (lower->state == TDAD_PULL_MERGED && g_str_equal (lower->branch, seen->base))
      return delay >= 0 && delay <= SECONDS_TO_DELETE_BRANCH;
  }
  return FALSE;
}

/* Takes the pull requests out of the look's table, and adds their news. */
static gboolean
ask_forge (Look *self, GPtrArray *keys, GPtrArray *news, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->requests->turn);
  TdadRepository *repository = self->requests->repository;
  TdadForge *forge = self->requests->forge;
  GCancellable *cancel = self->options->cancel;
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  g_autoptr (GPtrArray) answers
      = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_forge_pull_free);

  if ((self->pulls = tdad_store_read_pulls (self->home, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < keys->len; i++) {
    const TdadPull *pull = tdad_pulls_get_open (self->pulls, keys->pdata[i]);

    if (pull == NULL || tdad_graph_get_feature (self->project->graph, pull->key) == NULL)
      continue;

    TdadForgePull *answer = tdad_forge_read_pull (forge, pull->number, cancel, error);
    if (answer == NULL)
      return FALSE;
    g_ptr_array_add (open, (gpointer)pull);
    g_ptr_array_add (answers, answer);
  }
  if (open->len == 0)
    return TRUE;
  if (!tdad_git_remote_fetch (self->home, repository->remote, repository->remote_branch, cancel,
                              error)
      || (self->tip = tdad_repository_dup_base (repository, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < open->len; i++)
    judge (self, open->pdata[i], answers->pdata[i]);

  g_autoptr (GError) refusal = NULL;
  gboolean is_well = TRUE;
  for (guint i = 0; i < open->len; i++) {
    TdadPull *pull = open->pdata[i];
    const TdadForgePull *answer = answers->pdata[i];
    TdadPullNews *item = g_new0 (TdadPullNews, 1);
    gboolean is_current = pull->state == TDAD_PULL_OPEN && pull->problem == NULL
                          && g_strcmp0 (answer->head, pull->head) == 0;

    if (is_well && pull->state == TDAD_PULL_OPEN)
      is_well = tdad_store_write_pull (self->home, pull, error);
    if (is_well && is_current)
      is_well = (item->feedback = tdad_forge_list_feedback (
                     forge, answer, (const char *const *)pull->seen, cancel, &refusal, error))
                != NULL;
    if (item->feedback == NULL)
      item->feedback = tdad_feedback_list_new ();
    item->has_conflicts = is_current && answer->has_conflicts;
    item->has_lost_base = has_lost_base (pull, answer, open, answers);
    item->pull = pull;
    g_hash_table_steal (self->pulls, pull->key);
    g_ptr_array_add (news, item);
  }
  if (!is_well || refusal == NULL)
    return is_well;
  g_propagate_error (error, g_steal_pointer (&refusal));
  return FALSE;
}

/* Runs the tests of the merged features. A merge proves nothing by itself, and the base branch may
 * have changed since the push. */
static gboolean
test_merged (const Look *self, GPtrArray *news, GError **error)
{
  TdadCleanCheckout *clean = self->requests->clean;
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < news->len; i++)
    if (((TdadPullNews *)news->pdata[i])->pull->state == TDAD_PULL_MERGED)
      g_ptr_array_add (keys, ((TdadPullNews *)news->pdata[i])->pull->key);
  if (keys->len == 0)
    return TRUE;

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&clean->lock);
  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) runs = tdad_clean_checkout_run_at (
      clean, self->tip, (const char *const *)keys->pdata, self->options, &project, error);
  return runs != NULL && !g_cancellable_set_error_if_cancelled (self->options->cancel, error)
         && tdad_regressions_record (self->home, runs, error);
}

GPtrArray *
tdad_pull_news_gather (TdadPullRequests *requests, GPtrArray *keys, const TdadRunOptions *options,
                       GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (requests->repository->home);
  Look look = { requests, requests->repository->home, options, .project = project };
  GPtrArray *news = g_ptr_array_new_with_free_func ((GDestroyNotify)free_news);
  gboolean has_asked = ask_forge (&look, keys, news, error);

  /* If their tests could not run, the merged pull requests count as open until the next look. */
  if (!test_merged (&look, news, has_asked ? error : NULL))
    for (guint i = news->len; i-- > 0;)
      if (((TdadPullNews *)news->pdata[i])->pull->state == TDAD_PULL_MERGED)
        g_ptr_array_remove_index (news, i);
  g_clear_pointer (&look.pulls, g_hash_table_unref);
  g_free (look.tip);
  return news;
}

void
tdad_pull_news_note_pulled (const char *home)
{
  g_autoptr (GHashTable) pulls = tdad_store_read_pulls (home, NULL);
  g_autoptr (GList) all = pulls != NULL ? g_hash_table_get_values (pulls) : NULL;

  for (GList *each = all; each != NULL; each = each->next) {
    TdadPull *pull = each->data;

    if (pull->state == TDAD_PULL_MERGED && !pull->is_pulled
        && (pull->is_pulled = tdad_git_is_ancestor (home, pull->merged_in, "HEAD")))
      tdad_store_write_pull (home, pull, NULL);
  }
}
