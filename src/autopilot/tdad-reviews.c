#include "autopilot/tdad-reviews.h"

#include "base/tdad-path.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "graph/tdad-order.h"
#include "job/phases/tdad-phase-land.h"
#include "landing/pulls/tdad-pull-news.h"
#include "landing/pulls/tdad-pull-stack.h"
#include "landing/pulls/tdad-pull-text.h"
#include "proof/tdad-later-spec.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

/* A look is one round of questions to the forge. The wait between two looks doubles while nothing
 * happens. */
#define SHORTEST_WAIT (5 * G_TIME_SPAN_SECOND)
#define LONGEST_WAIT (2 * G_TIME_SPAN_MINUTE)

struct TdadReviews {
  TdadPullRequests *requests;
  const char *home;
  TdadPlan *plan;
  GHashTable *pulls;    /* as stored */
  GHashTable *feedback; /* key → the TdadFeedback for its next job, or that its job has got */
  GHashTable *rebased;  /* key → the commit onto which a job was last sent to move it */
  GHashTable *held;     /* the keys of features that have no single pull request to stack on */
  gboolean has_changed; /* since the stacks were last looked at */

  GPtrArray *asked; /* the keys for the next look */
  GPtrArray *news;  /* from the last look, until the next update; else NULL */
  char *trouble;    /* of that look, or NULL */
  char *last_trouble;
  gint64 looked_at;
  gint64 wait;
};

static void
read_pulls (TdadReviews *self)
{
  GHashTable *pulls = tdad_store_read_pulls (self->home, NULL);

  if (pulls != NULL) {
    g_hash_table_unref (self->pulls);
    self->pulls = pulls;
  }
  self->has_changed = TRUE;
}

/* Takes @reason. */
static char *
word (char *reason)
{
  g_autofree char *owned = reason;

  return tdad_reason_word (owned);
}

/* Takes @reason. The job stays as it is, so that a retry continues from there. */
static void
ask_user (const TdadReviews *self, const char *key, char *reason)
{
  g_autofree char *question = reason;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, key, NULL);
  g_autoptr (JsonObject) job = tdad_store_read_job (self->home, key, NULL);

  if (stored != NULL && job != NULL)
    tdad_store_write_job (self->home, key,
                          &(TdadStoredJob){ job, TDAD_ACTIVITY_NEEDS_YOU, question,
                                            TDAD_DECISION_STUCK, stored->draft_spec,
                                            stored->has_draft_tests, .n_fixes = stored->n_fixes },
                          NULL);
}

static void
close_merged_job (const TdadReviews *self, TdadPull *pull)
{
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (self->home, pull->key);
  TdadCandidate landed = { .key = pull->key,
                           .head = pull->job_head,
                           .branch = pull->job_branch,
                           .remarks = pull->remarks,
                           .commit = pull->merged_in };

  /* After a reset, the stored job is a new job, and must be left to continue. */
  if (job != NULL && !g_str_equal (job->id, pull->job))
    return;
  g_free (tdad_phase_close_staged (self->requests->repository, &landed));

  g_autofree char *left = tdad_git_resolve (self->home, pull->job_branch);
  if (left != NULL)
    pull->problem = tdad_reason_new (N_("work that was not pushed is on the branch %s"),
                                     tdad_git_shorten_branch (pull->job_branch));
}

void
tdad_reviews_look (TdadReviews *self, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;

  self->news = tdad_pull_news_gather (self->requests, self->asked, options, &error);
  if (error != NULL && !g_cancellable_is_cancelled (options->cancel))
    self->trouble = g_strdup (error->message);
  for (guint i = 0; i < self->news->len; i++) {
    const TdadPullNews *item = self->news->pdata[i];
    TdadPull *pull = item->pull;

    if (pull->state == TDAD_PULL_MERGED)
      close_merged_job (self, pull);
    else if (pull->state == TDAD_PULL_CLOSED && !item->has_lost_base)
      ask_user (
          self, pull->key,
          tdad_reason_new (N_("its pull request #%u ended without reaching %s; retry to open "
                              "a new one, or reset to drop the work"),
                           pull->number, self->requests->repository->remote_branch));
    if (pull->state != TDAD_PULL_OPEN)
      tdad_store_write_pull (self->home, pull, NULL);
  }
  self->looked_at = g_get_monotonic_time ();
}

gboolean
tdad_reviews_claim_look (TdadReviews *self)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  if (g_get_monotonic_time () < self->looked_at + self->wait)
    return FALSE;
  g_ptr_array_set_size (self->asked, 0);
  for (guint i = 0; i < order->len; i++)
    if (tdad_plan_get_standing (self->plan, order->pdata[i]) == TDAD_STANDING_STAGED)
      g_ptr_array_add (self->asked, g_strdup (((TdadNode *)order->pdata[i])->key));
  if (self->asked->len > 0)
    self->wait = MIN (2 * self->wait, LONGEST_WAIT);
  return self->asked->len > 0;
}

TdadReviews *
tdad_reviews_new (TdadPullRequests *requests, const TdadRunOptions *options)
{
  TdadReviews *self = g_new0 (TdadReviews, 1);

  self->requests = requests;
  self->home = requests->repository->home;
  self->pulls = tdad_text_set_new ();
  self->feedback
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  self->rebased = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->held = tdad_text_set_new ();
  self->wait = SHORTEST_WAIT;
  read_pulls (self);
  self->asked = tdad_text_set_list (self->pulls);
  tdad_reviews_look (self, options);
  tdad_pull_news_note_pulled (self->home);
  read_pulls (self);
  return self;
}

void
tdad_reviews_free (TdadReviews *self)
{
  g_hash_table_unref (self->pulls);
  g_hash_table_unref (self->feedback);
  g_hash_table_unref (self->rebased);
  g_hash_table_unref (self->held);
  g_ptr_array_unref (self->asked);
  g_clear_pointer (&self->news, g_ptr_array_unref);
  g_free (self->trouble);
  g_free (self->last_trouble);
  g_free (self);
}

/* The plan */

/* Whether the pull request has all that the feature's job has, and the user has not changed the
 * feature's own files since. */
static gboolean
is_up_to_date (const TdadReviews *self, const TdadPull *pull, const TdadNode *feature)
{
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (self->home, pull->key);
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, pull->key, NULL);

  if (job == NULL || stored == NULL || stored->decision != TDAD_DECISION_NONE
      || stored->change != NULL || g_strcmp0 (job->head, pull->job_head) != 0)
    return FALSE;

  g_autofree char *branch = tdad_git_resolve (self->home, pull->job_branch);
  g_autofree char *start
      = tdad_repository_put_plan_on (self->requests->repository, pull->parent, pull->key, NULL);
  g_autoptr (GPtrArray) edited
      = start != NULL ? tdad_git_list_difference (self->home, job->base, start, NULL) : NULL;
  for (guint i = 0; edited != NULL && i < edited->len; i++)
    if (tdad_path_is_within (edited->pdata[i], feature->dir))
      return FALSE;
  return branch == NULL || g_str_equal (branch, job->head);
}

static void
put_in_review (TdadReviews *self, const TdadNode *feature)
{
  tdad_plan_stage (self->plan, feature);
  tdad_store_write_activity (self->home, feature->key, TDAD_ACTIVITY_NONE, NULL, NULL);
}

/* Ends a feature whose spec the user edited after the push, if the merge is not pulled yet. A job
 * would start from the merged spec, and miss that edit. Returns whether the feature has been
 * ended. */
static gboolean
end_if_edited (TdadReviews *self, const TdadPull *pull)
{
  const TdadNode *feature = tdad_plan_find_feature (self->plan, pull->key);

  if (feature == NULL || pull->state != TDAD_PULL_MERGED || pull->is_pulled
      || tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_ABSENT
      || !tdad_later_spec_exists (tdad_plan_get_project (self->plan), feature, pull)
      || tdad_git_is_ancestor (self->home, pull->merged_in, "HEAD"))
    return FALSE;
  tdad_plan_end (self->plan, feature, TDAD_ENDING_UNFINISHED, tdad_later_spec_get_note ());
  return TRUE;
}

void
tdad_reviews_set_plan (TdadReviews *self, TdadPlan *plan)
{
  g_autoptr (GPtrArray) keys = tdad_text_set_list (self->pulls);

  self->plan = plan;
  /* If the run has nothing to build, the preflight has not drafted the plan's commit, which the
   * comparison below needs. */
  tdad_repository_commit_plan (self->requests->repository, NULL, NULL);
  for (guint i = 0; i < keys->len; i++) {
    const TdadPull *pull = tdad_pulls_get_open (self->pulls, keys->pdata[i]);
    const TdadNode *feature = pull != NULL ? tdad_plan_find_feature (self->plan, pull->key) : NULL;

    end_if_edited (self, g_hash_table_lookup (self->pulls, keys->pdata[i]));
    if (feature != NULL && tdad_plan_get_standing (plan, feature) == TDAD_STANDING_ABSENT)
      tdad_plan_set_green (plan, feature);
    else if (feature != NULL && tdad_plan_get_standing (plan, feature) == TDAD_STANDING_OPEN
             && (pull->problem != NULL || is_up_to_date (self, pull, feature)))
      put_in_review (self, feature);
  }
}

static gboolean
has_feedback_of (GPtrArray *feedback, gboolean is_ci)
{
  for (guint i = 0; i < feedback->len; i++)
    if (((TdadFeedback *)feedback->pdata[i])->is_ci == is_ci)
      return TRUE;
  return FALSE;
}

static char *
describe_feedback (const TdadPull *pull, GPtrArray *feedback)
{
  return has_feedback_of (feedback, FALSE)
             ? tdad_reason_new (N_("its pull request #%u has new comments"), pull->number)
             : tdad_reason_new (N_("CI has failed on its pull request #%u"), pull->number);
}

void
tdad_reviews_begin_job (TdadReviews *self, TdadJob *job)
{
  GPtrArray *feedback = g_hash_table_lookup (self->feedback, job->workspace->key);
  const TdadPull *pull = tdad_pulls_get_open (self->pulls, job->workspace->key);

  if (feedback == NULL || pull == NULL)
    return;

  g_autoptr (TdadMask) mask = tdad_mask_new (self->home);
  job->returned = g_new0 (TdadCandidate, 1);
  job->returned->failure = tdad_pull_text_quote_feedback (feedback, mask);
  job->returned->is_from_review = TRUE;
  tdad_candidate_decide (job->returned, TDAD_GATE_FAILED, describe_feedback (pull, feedback));
}

/* Feedback is marked as seen only once the answer to it has been pushed, so that a stop or a kill
 * loses no feedback. */
static void
mark_seen (TdadReviews *self, TdadPull *pull, GPtrArray *feedback)
{
  g_autoptr (GStrvBuilder) seen = g_strv_builder_new ();

  g_strv_builder_addv (seen, (const char **)pull->seen);
  for (guint i = 0; i < feedback->len; i++)
    g_strv_builder_add (seen, ((TdadFeedback *)feedback->pdata[i])->id);
  g_strfreev (pull->seen);
  pull->seen = g_strv_builder_end (seen);
  pull->n_ci_fixes += has_feedback_of (feedback, TRUE);
  tdad_store_write_pull (self->home, pull, NULL);
}

gboolean
tdad_reviews_take_job (TdadReviews *self, const TdadJob *job, const TdadNode *feature)
{
  GPtrArray *feedback = g_hash_table_lookup (self->feedback, feature->key);

  read_pulls (self);

  TdadPull *pull = (TdadPull *)tdad_pulls_get_open (self->pulls, feature->key);
  if (job->state->session.ending != TDAD_ENDING_IN_REVIEW || pull == NULL)
    return FALSE;
  /* The failure is NULL once the job has handed it to its fixer. */
  if (feedback != NULL && job->returned != NULL && job->returned->failure == NULL)
    mark_seen (self, pull, feedback);
  g_hash_table_remove (self->feedback, feature->key);
  put_in_review (self, feature);
  self->wait = SHORTEST_WAIT;
  return TRUE;
}

/* Takes @reason. */
static void
tell (GPtrArray *news, const char *key, char *reason)
{
  g_ptr_array_add (news, g_strdup (key));
  g_ptr_array_add (news, word (reason));
}

static void
resume (TdadReviews *self, const TdadNode *feature)
{
  tdad_plan_resume (self->plan, feature);
  tdad_store_write_activity (self->home, feature->key, TDAD_ACTIVITY_QUEUED, NULL, NULL);
}

/* Reopens the job to rebase its pull request. It is sent only once for each @onto, in case it
 * cannot rebase there. */
static void
rebase (TdadReviews *self, const TdadNode *feature, const char *onto, const char *branch,
        GPtrArray *news)
{
  if (onto == NULL || g_strcmp0 (g_hash_table_lookup (self->rebased, feature->key), onto) == 0)
    return;
  g_hash_table_insert (self->rebased, g_strdup (feature->key), g_strdup (onto));
  tell (news, feature->key, tdad_reason_new (N_("rebasing its pull request onto %s"), branch));
  resume (self, feature);
}

static void
take_merged (TdadReviews *self, const TdadPull *pull, const TdadNode *feature, GPtrArray *news)
{
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, pull->key, NULL);
  g_autofree char *note = word (
      tdad_reason_join (tdad_reason_new (N_("its pull request #%u is merged"), pull->number),
                        g_strdup (pull->problem)));
  gboolean is_green = stored != NULL && stored->state == TDAD_STATE_GREEN && !stored->has_job;
  TdadStanding standing = tdad_plan_get_standing (self->plan, feature);

  tell (news, pull->key, g_strdup (note));
  if (end_if_edited (self, pull))
    return;
  if (standing == TDAD_STANDING_ABSENT && is_green)
    tdad_plan_set_green (self->plan, feature);
  else if (standing != TDAD_STANDING_ABSENT && is_green && stored->change == NULL)
    tdad_plan_end (self->plan, feature, TDAD_ENDING_GREEN, note);
  else if (standing == TDAD_STANDING_STAGED)
    resume (self, feature);
}

static void
end_with_question (TdadReviews *self, const TdadNode *feature)
{
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, feature->key, NULL);

  tdad_plan_end (self->plan, feature, TDAD_ENDING_NEEDS_YOU,
                 stored != NULL ? stored->activity_detail : NULL);
}

static void
take_open (TdadReviews *self, TdadPullNews *item, const TdadNode *feature, guint max_fixes,
           GPtrArray *news)
{
  TdadPull *pull = item->pull;
  g_autofree char *tip
      = item->has_conflicts ? tdad_repository_dup_base (self->requests->repository, NULL) : NULL;

  if (item->feedback->len > 0)
    g_hash_table_insert (self->feedback, g_strdup (pull->key), g_ptr_array_ref (item->feedback));
  if (tdad_plan_get_standing (self->plan, feature) != TDAD_STANDING_STAGED)
    return;
  if (item->feedback->len > 0 && !has_feedback_of (item->feedback, FALSE)
      && pull->n_ci_fixes >= max_fixes) {
    ask_user (self, pull->key,
              tdad_reason_new (N_("no attempts left: CI still fails on %s"), pull->url));
    pull->n_ci_fixes = 0;
    tdad_store_write_pull (self->home, pull, NULL);
    end_with_question (self, feature);
  } else if (item->feedback->len > 0) {
    resume (self, feature);
  } else if (g_str_equal (pull->base, self->requests->repository->remote_branch)
             && g_strcmp0 (tip, pull->parent) != 0) {
    rebase (self, feature, tip, pull->base, news);
  }
}

static void
take_news (TdadReviews *self, guint max_fixes, GPtrArray *news, GPtrArray *notices)
{
  g_autoptr (GPtrArray) items = g_steal_pointer (&self->news);

  for (guint i = 0; i < items->len; i++) {
    TdadPullNews *item = items->pdata[i];
    const TdadNode *feature = tdad_plan_find_feature (self->plan, item->pull->key);
    gboolean is_in_review
        = feature != NULL && tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_STAGED;

    if (feature != NULL && item->pull->state == TDAD_PULL_MERGED)
      take_merged (self, item->pull, feature, news);
    else if (feature != NULL && item->pull->state == TDAD_PULL_OPEN)
      take_open (self, item, feature, max_fixes, news);
    else if (is_in_review && item->has_lost_base)
      resume (self, feature);
    else if (is_in_review)
      end_with_question (self, feature);
  }
  if (self->trouble != NULL && g_strcmp0 (self->trouble, self->last_trouble) != 0)
    g_ptr_array_add (
        notices, g_strdup_printf (_("The pull requests could not be checked: %s"), self->trouble));
  g_free (self->last_trouble);
  self->last_trouble = g_steal_pointer (&self->trouble);
  read_pulls (self);
}

/* The lowest pull request of the stack that ends with @top, if the stack is older than the merge of
 * one of the feature's prerequisites; else NULL. */
static const TdadNode *
find_outdated_stack (const TdadReviews *self, const TdadNode *feature, const TdadPull *top)
{
  g_autoptr (GPtrArray) upstream = tdad_node_list_upstream (feature);
  const TdadNode *lowest = tdad_plan_find_feature (self->plan, top->key);
  gboolean lacks_any = FALSE;

  for (guint i = 0; i < upstream->len; i++) {
    const TdadNode *node = upstream->pdata[i];
    const TdadPull *pull = g_hash_table_lookup (self->pulls, node->key);

    if (pull != NULL && pull->state == TDAD_PULL_MERGED)
      lacks_any = lacks_any || !tdad_git_is_ancestor (self->home, pull->merged_in, top->head);
    else if (pull != NULL && pull->state == TDAD_PULL_OPEN
             && g_str_equal (pull->base, self->requests->repository->remote_branch))
      lowest = node;
  }
  return lacks_any ? lowest : NULL;
}

static gboolean
can_rebase (const TdadReviews *self, const TdadNode *feature)
{
  const TdadPull *pull = tdad_pulls_get_open (self->pulls, feature->key);

  return pull != NULL && pull->problem == NULL
         && tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_STAGED;
}

/* Holds back a feature for as long as no one pull request has all of its prerequisites. */
static void
hold_or_release (TdadReviews *self, const TdadNode *feature, const char *tip, GPtrArray *news)
{
  g_autoptr (GPtrArray) beneath = tdad_pulls_list_beneath (self->pulls, feature);
  const TdadNode *outdated
      = beneath->len == 1 ? find_outdated_stack (self, feature, beneath->pdata[0]) : NULL;
  g_autofree char *obstacle = word (
      outdated != NULL
          ? tdad_reason_new (N_("waits until the pull request of %s is rebased"), outdated->key)
          : tdad_pulls_describe_obstacle (beneath));

  if (outdated != NULL && can_rebase (self, outdated))
    rebase (self, outdated, tip, self->requests->repository->remote_branch, news);
  if (obstacle != NULL) {
    g_hash_table_add (self->held, g_strdup (feature->key));
    tdad_plan_end (self->plan, feature, TDAD_ENDING_BLOCKED, obstacle);
    tdad_store_write_activity (self->home, feature->key, TDAD_ACTIVITY_BLOCKED, obstacle, NULL);
  } else if (g_hash_table_remove (self->held, feature->key)) {
    tdad_plan_reopen (self->plan, feature);
    tdad_store_write_activity (self->home, feature->key, TDAD_ACTIVITY_QUEUED, NULL, NULL);
  }
}

/* Rebases a stacked pull request after its prerequisite's pull request has changed or was
 * merged. */
static void
follow_prerequisite (TdadReviews *self, const TdadNode *feature, const char *tip, GPtrArray *news)
{
  const char *base = self->requests->repository->remote_branch;
  const TdadPull *pull = tdad_pulls_get_open (self->pulls, feature->key);
  g_autoptr (GPtrArray) beneath = tdad_pulls_list_beneath (self->pulls, feature);
  const TdadPull *lower = beneath->len == 1 ? beneath->pdata[0] : NULL;

  if (beneath->len == 0 && !g_str_equal (pull->base, base))
    rebase (self, feature, tip, base, news);
  else if (lower != NULL && !g_str_equal (pull->parent, lower->head))
    rebase (self, feature, lower->head, lower->branch, news);
}

void
tdad_reviews_update (TdadReviews *self, guint max_fixes, GPtrArray *news, GPtrArray *notices)
{
  if (self->news != NULL)
    take_news (self, max_fixes, news, notices);
  if (!self->has_changed)
    return;

  GPtrArray *order = tdad_plan_get_order (self->plan);
  g_autofree char *tip = tdad_repository_dup_base (self->requests->repository, NULL);
  self->has_changed = FALSE;
  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];

    if (can_rebase (self, feature))
      follow_prerequisite (self, feature, tip, news);
    else if (tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_OPEN
             || g_hash_table_contains (self->held, feature->key))
      hold_or_release (self, feature, tip, news);
  }
}

void
tdad_reviews_collect_open (const TdadReviews *self, GHashTable *keys)
{
  GHashTableIter iter;
  gpointer key = NULL;

  for (g_hash_table_iter_init (&iter, self->pulls); g_hash_table_iter_next (&iter, &key, NULL);)
    if (tdad_pulls_get_open (self->pulls, key) != NULL
        && tdad_plan_find_feature (self->plan, key) != NULL)
      g_hash_table_add (keys, g_strdup (key));
}

gboolean
tdad_reviews_has_any (const TdadReviews *self)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  for (guint i = 0; i < order->len; i++)
    if (tdad_plan_get_standing (self->plan, order->pdata[i]) == TDAD_STANDING_STAGED)
      return TRUE;
  return FALSE;
}

void
tdad_reviews_finish (TdadReviews *self)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    const TdadPull *pull = tdad_pulls_get_open (self->pulls, feature->key);
    g_autofree char *note = pull != NULL ? word (tdad_pull_describe (pull)) : NULL;

    if (tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_STAGED)
      tdad_plan_end (self->plan, feature, TDAD_ENDING_IN_REVIEW, note);
  }
}
