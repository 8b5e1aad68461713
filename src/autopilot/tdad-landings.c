#include "autopilot/tdad-landings.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "job/phases/tdad-phase-land.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

struct TdadLandings {
  TdadStaging *staging;
  TdadRepository *repository;
  TdadPlan *plan;
  GPtrArray *decided;   /* of jobs whose own end has not come in yet */
  GHashTable *returned; /* key → TdadCandidate */
  GHashTable *faulty;   /* the keys of those that a full run has sent back */
  GHashTable *stuck;    /* key → the staged features that its job was built on; NULL once retried */
};

/* Makes @feature wait for the staged features on which its job was built. Without their commits,
 * its own work might not merge. */
static void
wait_for_work_beneath (TdadLandings *self, const TdadNode *feature, const char *base,
                       gboolean until_landed)
{
  g_auto (GStrv) beneath = tdad_staging_list_beneath (self->repository, base);

  tdad_plan_put_after (self->plan, feature, (const char *const *)beneath, until_landed);
}

TdadLandings *
tdad_landings_new (TdadGate *gate, TdadPlan *plan)
{
  TdadLandings *self = g_new0 (TdadLandings, 1);

  self->staging = gate->staging;
  self->repository = gate->clean->repository;
  self->plan = plan;
  self->decided = tdad_candidates_new ();
  self->returned
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)tdad_candidate_free);
  self->faulty = tdad_text_set_new ();
  self->stuck = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);

  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (self->repository->home, NULL);
  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    const TdadNode *feature = tdad_plan_find_feature (self->plan, keys->pdata[i]);
    g_autoptr (TdadWorkspaceRecord) record
        = feature != NULL && tdad_plan_get_standing (plan, feature) != TDAD_STANDING_ABSENT
              ? tdad_workspace_record_load (self->repository->home, feature->key)
              : NULL;

    if (record != NULL && record->base != NULL)
      wait_for_work_beneath (self, feature, record->base, FALSE);
  }
  return self;
}

void
tdad_landings_free (TdadLandings *self)
{
  g_ptr_array_unref (self->decided);
  g_hash_table_unref (self->returned);
  g_hash_table_unref (self->faulty);
  g_hash_table_unref (self->stuck);
  g_free (self);
}

static void
resume (TdadLandings *self, const TdadNode *feature)
{
  tdad_plan_resume (self->plan, feature);
  tdad_store_write_activity (self->repository->home, feature->key, TDAD_ACTIVITY_QUEUED, NULL,
                             NULL);
}

gboolean
tdad_landings_take_job (TdadLandings *self, const TdadJob *job, const TdadNode *feature)
{
  TdadEnding ending = job->state->session.ending;
  const char *base = job->workspace->record->base;

  if (ending == TDAD_ENDING_STAGED) {
    tdad_plan_stage (self->plan, feature);
  } else if (ending == TDAD_ENDING_HELD) {
    resume (self, feature);
    wait_for_work_beneath (self, feature, base, job->awaits_full_run);
  } else if (job->state->session.decision == TDAD_DECISION_STUCK && base != NULL
             && !g_hash_table_contains (self->stuck, feature->key)) {
    g_hash_table_insert (self->stuck, g_strdup (feature->key),
                         tdad_staging_list_beneath (self->repository, base));
  }
  return ending == TDAD_ENDING_STAGED || ending == TDAD_ENDING_HELD;
}

static const char *
find_faulty (const TdadLandings *self, GStrv keys)
{
  for (; keys != NULL && *keys != NULL; keys++)
    if (g_hash_table_contains (self->faulty, *keys))
      return *keys;
  return NULL;
}

/* Retries the stuck features that were built on a commit which a full run has since rejected. That
 * commit may be why all their attempts failed. */
static void
retry_undermined (TdadLandings *self, GPtrArray *news)
{
  GHashTableIter iter;
  gpointer key = NULL, beneath = NULL;

  for (g_hash_table_iter_init (&iter, self->stuck);
       g_hash_table_iter_next (&iter, &key, &beneath);) {
    const char *faulty = find_faulty (self, beneath);
    const TdadNode *feature = faulty != NULL ? tdad_plan_find_feature (self->plan, key) : NULL;

    if (feature == NULL)
      continue;
    if (tdad_plan_get_ending (self->plan, feature) == TDAD_ENDING_NEEDS_YOU
        && tdad_store_write_reply (self->repository->home, key, TDAD_DECISION_STUCK,
                                   TDAD_REPLY_APPROVE, NULL, NULL)) {
      resume (self, feature);
      tdad_plan_put_after (self->plan, feature, beneath, FALSE);
      g_ptr_array_add (news, g_strdup (key));
      g_ptr_array_add (news, g_strdup_printf (_("it was built on a change of %s that failed the "
                                                "full run, so it gets fresh attempts"),
                                              faulty));
    }
    g_hash_table_iter_replace (&iter, NULL);
  }
}

/* Returns the line for the user. */
static char *
take_landed (TdadLandings *self, const TdadNode *feature, const TdadCandidate *candidate)
{
  g_autofree char *reason = tdad_phase_close_staged (self->repository, candidate);
  g_autofree char *note = tdad_job_word_note (reason);

  if (feature != NULL)
    tdad_plan_end (self->plan, feature, TDAD_ENDING_GREEN, note);
  if (feature != NULL && candidate->remarks != NULL)
    tdad_plan_flag (self->plan, feature);
  return g_strdup_printf ("%s: %s", tdad_ending_get_label (TDAD_ENDING_GREEN), note);
}

/* Takes @candidate. */
static char *
take_returned (TdadLandings *self, const TdadNode *feature, TdadCandidate *candidate)
{
  g_autofree char *note = tdad_job_word_note (candidate->note);

  if (feature != NULL)
    resume (self, feature);
  if (feature != NULL && candidate->end == TDAD_GATE_HELD)
    wait_for_work_beneath (self, feature, candidate->base, FALSE);
  if (candidate->end == TDAD_GATE_FAILED)
    g_hash_table_add (self->faulty, g_strdup (candidate->key));
  g_hash_table_replace (self->returned, candidate->key, candidate);
  return g_strdup_printf (_("no longer staged: %s"), note);
}

gboolean
tdad_landings_update (TdadLandings *self, GPtrArray *news)
{
  gboolean has_landed = FALSE;

  g_ptr_array_extend_and_steal (self->decided, tdad_staging_take_decided (self->staging));
  for (guint i = 0; i < self->decided->len;) {
    TdadCandidate *candidate = self->decided->pdata[i];
    const TdadNode *feature = tdad_plan_find_feature (self->plan, candidate->key);

    /* The job's thread is still storing the job, so this candidate waits for the next update. */
    if (feature != NULL && tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_RUNNING) {
      i++;
      continue;
    }
    g_ptr_array_steal_index (self->decided, i);
    g_ptr_array_add (news, g_strdup (candidate->key));
    if (candidate->end != TDAD_GATE_LANDED) {
      g_ptr_array_add (news, take_returned (self, feature, candidate));
      continue;
    }
    g_ptr_array_add (news, take_landed (self, feature, candidate));
    tdad_candidate_free (candidate);
    has_landed = TRUE;
  }
  retry_undermined (self, news);
  return has_landed;
}

void
tdad_landings_begin_job (TdadLandings *self, TdadJob *job, const TdadNode *feature)
{
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (feature);

  g_hash_table_steal_extended (self->returned, feature->key, NULL, (gpointer *)&job->returned);
  /* A run without the Fix step also starts features whose prerequisites are unfinished. */
  for (guint i = 0; i < needed->len; i++)
    if (tdad_plan_get_standing (self->plan, needed->pdata[i]) != TDAD_STANDING_STAGED)
      tdad_staging_stop_missing (self->staging, ((TdadNode *)needed->pdata[i])->key);
}

void
tdad_landings_finish (TdadLandings *self)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    TdadStanding standing = tdad_plan_get_standing (self->plan, feature);
    const TdadCandidate *returned = g_hash_table_lookup (self->returned, feature->key);
    g_autofree char *note = returned != NULL ? tdad_job_word_note (returned->note) : NULL;

    if (standing == TDAD_STANDING_STAGED)
      tdad_plan_end (self->plan, feature, TDAD_ENDING_UNFINISHED,
                     _("its tests pass; the next run lands it after a full run"));
    else if (standing == TDAD_STANDING_OPEN && note != NULL
             && tdad_plan_get_ending (self->plan, feature) != TDAD_ENDING_BLOCKED)
      tdad_plan_end (self->plan, feature, TDAD_ENDING_UNFINISHED, note);
  }
}
