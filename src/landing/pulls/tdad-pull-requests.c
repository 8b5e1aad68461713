#include "landing/pulls/tdad-pull-requests.h"

#include "base/tdad-error.h"
#include "base/tdad-log.h"
#include "base/tdad-path.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "forge/tdad-forge-address.h"
#include "git/tdad-git-remote.h"
#include "git/tdad-git.h"
#include "landing/pulls/tdad-pull-stack.h"
#include "landing/pulls/tdad-pull-text.h"
#include "landing/tdad-merge-batch.h"
#include "project/tdad-feature-files.h"
#include "proof/mutation/tdad-stored-strength.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-later-spec.h"
#include "proof/tdad-seal-book.h"
#include <glib/gi18n.h>

/* What a feature's pull request is based on. */
typedef struct {
  TdadProject *project; /* in the user's checkout */
  const TdadNode *feature;
  GHashTable *pulls;
  const TdadPull *beneath; /* NULL for the base branch */
  char *parent;            /* the real commit */
  char *start;             /* that, or the draft of the feature's plan on top of it */
  char *spec;              /* the version of the user's spec */
} Footing;

static void
clear_footing (Footing *self)
{
  g_clear_pointer (&self->project, tdad_project_unref);
  g_clear_pointer (&self->pulls, g_hash_table_unref);
  g_free (self->parent);
  g_free (self->start);
  g_free (self->spec);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Footing, clear_footing)

static gboolean
find_footing (Footing *self, TdadRepository *repository, const char *key, GError **error)
{
  self->project = tdad_project_load (repository->home);
  self->feature = tdad_project_find_feature (self->project, key, error);
  if (self->feature == NULL
      || (self->pulls = tdad_store_read_pulls (repository->home, error)) == NULL)
    return FALSE;

  g_autoptr (GPtrArray) beneath = tdad_pulls_list_beneath (self->pulls, self->feature);
  g_autofree char *obstacle = tdad_pulls_describe_obstacle (beneath);
  g_autofree char *worded = tdad_reason_word (obstacle);
  if (obstacle != NULL)
    return tdad_fail_cannot_run (error, "%s", worded);
  self->spec = tdad_later_spec_dup_version (self->project, self->feature);
  self->beneath = beneath->len > 0 ? beneath->pdata[0] : NULL;
  self->parent = self->beneath != NULL ? g_strdup (self->beneath->head)
                                       : tdad_repository_dup_base (repository, error);
  return self->parent != NULL
         && (self->start = tdad_repository_put_plan_on (repository, self->parent, key, error))
                != NULL;
}

static char *
dup_start (gpointer data, const char *key, GError **error)
{
  g_auto (Footing) footing = { 0 };

  return find_footing (&footing, ((TdadPullRequests *)data)->repository, key, error)
             ? g_steal_pointer (&footing.start)
             : NULL;
}

char *
tdad_pull_describe (const TdadPull *pull)
{
  return tdad_reason_join (tdad_reason_new (N_("pull request #%u: %s"), pull->number, pull->url),
                           g_strdup (pull->problem));
}

/* Testing */

/* Lists the features that have tests at this commit. A stack of pull requests may be older than a
 * green feature, and then lacks that feature's tests. */
static GStrv
list_testable (const TdadProject *project)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE && tdad_feature_has_real (project, node, TDAD_FILE_TEST))
      g_strv_builder_add (keys, node->key);
  }
  return g_strv_builder_end (keys);
}

/* Sets @description if the candidate is to be pushed, and else decides its end. */
static gboolean
test (TdadPullRequests *self, const Footing *footing, TdadCandidate *candidate,
      const TdadRunOptions *options, char **description, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->clean->lock);
  g_autoptr (TdadMergeBatch) batch = tdad_merge_batch_new (self->clean, footing->start, options);
  const TdadJudgement *judgement = tdad_merge_batch_get_judgement (batch);
  const char *home = self->repository->home;

  if (!tdad_merge_batch_commit (batch, candidate, error))
    return FALSE;
  if (candidate->end != TDAD_GATE_WAITING)
    return TRUE;

  g_autoptr (TdadProject) project = tdad_project_load (self->clean->slot->root);
  g_auto (GStrv) others = list_testable (project);
  if (!tdad_merge_batch_test_some (batch, (const char *const *)others, error))
    return FALSE;
  if (candidate->end == TDAD_GATE_WAITING && candidate->is_only_tried)
    tdad_candidate_decide (candidate, TDAD_GATE_PASSED, NULL);
  if (candidate->end != TDAD_GATE_WAITING)
    return TRUE;
  if (candidate->commit == NULL && footing->beneath == NULL)
    return tdad_merge_batch_record (batch, error);
  if (candidate->commit == NULL)
    return tdad_fail_cannot_run (error,
                                 _("it adds nothing to the pull request of %s; merge that first"),
                                 footing->beneath->key);

  /* With its seal in the book, the merged tests need no approval, however they get here. */
  if (!tdad_clean_checkout_reset (self->clean, candidate->commit, error)
      || !tdad_seal_book_enter (home, project->root, candidate->key, candidate->seal, error))
    return FALSE;

  g_autoptr (TdadMask) mask = tdad_mask_new (home);
  g_autoptr (TdadRecord) record = tdad_store_read_record (home, candidate->key, error);
  g_autoptr (TdadStrength) strength = tdad_strength_load (footing->project, footing->feature);
  if (record != NULL)
    *description = tdad_pull_text_describe (
        &(TdadPullEvidence){ project, candidate, record, strength,
                             tdad_merge_batch_count_features (batch) - 1, judgement->remarks,
                             footing->beneath != NULL ? footing->beneath->url : NULL },
        mask);
  return record != NULL;
}

/* Pushing */

static void
set_text (char **field, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*field);
  *field = copy;
}

/* Whether @commit has the same tree, parent and subject as the pushed commit. Pushing it would only
 * restart CI, and drop approvals. */
static gboolean
is_pushed_already (const char *home, const TdadPull *pull, const char *commit)
{
  g_autofree char *both = pull->head != NULL
                              ? tdad_git_run (home, NULL, "log", "--no-walk", "--no-show-signature",
                                              "--format=%T %P %s", pull->head, commit, "--", NULL)
                              : NULL;
  g_auto (GStrv) lines = g_strsplit (both != NULL ? both : "", "\n", 2);

  return lines[0] != NULL && (lines[1] == NULL || g_str_equal (lines[0], lines[1]));
}

/* The commit is stored before the push. So TDAD recognises it as its own on the remote, even if it
 * never learns how the push ended. */
static gboolean
push (TdadPullRequests *self, TdadPull *pull, const char *commit, GCancellable *cancel,
      GError **error)
{
  const char *home = self->repository->home;
  g_autoptr (GStrvBuilder) offered = g_strv_builder_new ();
  TdadPush request = { self->repository->remote, pull->branch, commit, pull->head };
  guint earlier = g_strv_length (pull->offered);
  g_autoptr (GError) cause = NULL;

  g_strv_builder_addv (offered, (const char **)pull->offered);
  g_strv_builder_add (offered, commit);
  g_strfreev (pull->offered);
  pull->offered = g_strv_builder_end (offered);
  if (!tdad_store_write_pull (home, pull, error))
    return FALSE;
  while (!tdad_git_remote_push (home, &request, cancel, &cause)) {
    if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG) || earlier == 0
        || g_strcmp0 (pull->offered[earlier - 1], pull->head) == 0) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
    g_clear_error (&cause);
    request.lease = pull->offered[--earlier];
  }
  set_text (&pull->head, commit);
  return tdad_store_write_pull (home, pull, error);
}

/* The branch's name contains the commit's hash, so that nobody else has a branch of that name. */
static TdadPull *
begin_pull (const TdadCandidate *candidate)
{
  TdadPull *pull = tdad_pull_new (candidate->key);
  g_autofree char *name = tdad_text_capture ("^(.*)-", tdad_git_shorten_branch (candidate->branch));

  pull->branch = g_strdup_printf ("%s-%.7s", name, candidate->commit);
  return pull;
}

static gboolean
propose (TdadPullRequests *self, TdadPull *pull, const TdadForgeProposal *proposal,
         const TdadCandidate *candidate, GCancellable *cancel, GError **error)
{
  g_autoptr (TdadForgePull) opened
      = tdad_forge_propose (self->forge, pull->number, proposal, cancel, error);

  if (opened == NULL)
    return FALSE;
  pull->state = TDAD_PULL_OPEN;
  pull->number = opened->number;
  set_text (&pull->url, opened->url);
  set_text (&pull->base, proposal->base);
  set_text (&pull->job, candidate->job);
  set_text (&pull->job_branch, candidate->branch);
  set_text (&pull->job_head, candidate->head);
  set_text (&pull->remarks, candidate->remarks);
  return tdad_store_write_pull (self->repository->home, pull, error);
}

static gboolean
publish (TdadPullRequests *self, const Footing *footing, TdadCandidate *candidate,
         const char *description, GCancellable *cancel, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->turn);
  const char *home = self->repository->home;
  g_autoptr (GHashTable) pulls = tdad_store_read_pulls (home, error);
  g_autoptr (TdadPull) pull = NULL;

  if (pulls == NULL)
    return FALSE;
  g_hash_table_steal_extended (pulls, candidate->key, NULL, (gpointer *)&pull);
  if (pull != NULL && pull->state > TDAD_PULL_OPEN)
    g_clear_pointer (&pull, tdad_pull_free);
  if (pull == NULL)
    pull = begin_pull (candidate);

  /* Nothing is pushed unless the forge can be told of it. */
  g_autoptr (TdadForgePull) now
      = pull->number > 0 ? tdad_forge_read_pull (self->forge, pull->number, cancel, error) : NULL;
  if (pull->number > 0 ? now == NULL : !tdad_forge_check (self->forge, cancel, error))
    return FALSE;

  g_autofree char *title = tdad_git_run (home, error, "log", "-1", "--no-show-signature",
                                         "--format=%s", candidate->commit, "--", NULL);
  TdadForgeProposal proposal
      = { pull->branch,
          footing->beneath != NULL ? footing->beneath->branch : self->repository->remote_branch,
          title, description };

  /* If it was merged or closed meanwhile, the next look at the forge deals with that. */
  if (now == NULL || now->state == TDAD_FORGE_OPEN) {
    if (title == NULL
        || (!is_pushed_already (home, pull, candidate->commit)
            && !push (self, pull, candidate->commit, cancel, error)))
      return FALSE;
    set_text (&pull->parent, footing->parent);
    set_text (&pull->spec, footing->spec);
    if (!propose (self, pull, &proposal, candidate, cancel, error))
      return FALSE;
  }
  g_debug ("%s is at %s, on %s", pull->branch, pull->head, pull->base);
  tdad_candidate_decide (candidate, TDAD_GATE_STAGED, tdad_pull_describe (pull));
  return TRUE;
}

void
tdad_pull_requests_offer (TdadPullRequests *self, TdadCandidate *candidate,
                          const TdadRunOptions *options)
{
  g_auto (Footing) footing = { 0 };
  g_autofree char *description = NULL;
  g_autoptr (GError) error = NULL;

  if (g_cancellable_set_error_if_cancelled (options->cancel, &error)
      || !tdad_repository_commit_plan (self->repository, options->cancel, &error)
      || !find_footing (&footing, self->repository, candidate->key, &error)
      || !test (self, &footing, candidate, options, &description, &error)) {
    tdad_candidate_decide_by_error (candidate, TDAD_GATE_COULD_NOT_RUN, error);
  } else if (description != NULL
             && !publish (self, &footing, candidate, description, options->cancel, &error)) {
    tdad_candidate_decide_by_error (candidate, TDAD_GATE_UNPUBLISHED, error);
  }
}

/* Setting out */

/* `insteadOf` may turn a short name into an address, or an address into a local mirror. */
static char *
dup_forge_url (const TdadRepository *repository)
{
  g_autofree char *url = tdad_git_remote_dup_url (repository->home, repository->remote, TRUE);
  g_auto (TdadForgeAddress) address = { 0 };

  return url != NULL && tdad_forge_address_parse (&address, url)
             ? g_steal_pointer (&url)
             : tdad_git_remote_dup_url (repository->home, repository->remote, FALSE);
}

static gboolean
fetch (const TdadRepository *repository, GCancellable *cancel, GPtrArray *notices, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (tdad_git_remote_fetch (repository->home, repository->remote, repository->remote_branch,
                             cancel, &cause))
    return TRUE;

  g_autofree char *known = tdad_git_resolve (repository->home, repository->base);
  if (known == NULL || g_cancellable_is_cancelled (cancel)) {
    g_propagate_prefixed_error (error, g_steal_pointer (&cause),
                                _("pull requests need the branch %s of %s: "),
                                repository->remote_branch, repository->remote);
    return FALSE;
  }
  g_ptr_array_add (notices,
                   g_strdup_printf (_("Working from %s/%s as it was last fetched: %s"),
                                    repository->remote, repository->remote_branch, cause->message));
  return TRUE;
}

static void
mention_unpushed (const TdadRepository *repository, const TdadProject *project, GPtrArray *notices)
{
  g_autofree char *fork = tdad_git_run (repository->home, NULL, "merge-base", repository->base,
                                        repository->branch, NULL);
  g_autoptr (GPtrArray) paths
      = fork != NULL ? tdad_git_list_difference (repository->home, fork, repository->branch, NULL)
                     : NULL;

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (tdad_path_is_within (paths->pdata[i], TDAD_FOLDER)
        || !tdad_path_is_source (project, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  if (paths == NULL || paths->len == 0)
    return;

  g_autofree char *list = tdad_text_list (paths);
  g_ptr_array_add (
      notices, g_strdup_printf (_("Agents start from %s/%s, without your unpushed changes to %s."),
                                repository->remote, repository->remote_branch, list));
}

TdadPullRequests *
tdad_pull_requests_new (TdadCleanCheckout *clean, const TdadProject *project, GCancellable *cancel,
                        GPtrArray *notices, GError **error)
{
  TdadRepository *repository = clean->repository;
  g_autofree char *url = dup_forge_url (repository);
  g_autoptr (GError) trouble = NULL;

  if (url == NULL) {
    tdad_fail_cannot_run (error,
                          _("pull requests need the remote “%s”; add it, or set landing.remote"),
                          repository->remote);
    return NULL;
  }

  TdadForge *forge = tdad_forge_new (repository->home, url, project->config->forge, error);
  if (forge == NULL || !fetch (repository, cancel, notices, error)) {
    g_clear_pointer (&forge, tdad_forge_free);
    return NULL;
  }
  if (!tdad_forge_check (forge, cancel, &trouble))
    g_ptr_array_add (notices,
                     g_strdup_printf (_("Finished work is kept for the next run, since %s."),
                                      trouble->message));
  mention_unpushed (repository, project, notices);

  TdadPullRequests *self = g_new0 (TdadPullRequests, 1);
  self->repository = repository;
  self->clean = clean;
  self->forge = forge;
  g_mutex_init (&self->turn);
  repository->dup_start = dup_start;
  repository->start_data = self;
  return self;
}

void
tdad_pull_requests_free (TdadPullRequests *self)
{
  self->repository->dup_start = NULL;
  tdad_forge_free (self->forge);
  g_mutex_clear (&self->turn);
  g_free (self);
}
