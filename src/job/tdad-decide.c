#include "job/tdad-decide.h"

#include "base/tdad-error.h"
#include "job/tdad-change-request.h"
#include "job/tdad-seal-answer.h"
#include "project/tdad-step.h"
#include "proof/tdad-reverted.h"
#include "proof/tdad-seal-book.h"
#include "status/tdad-refactor.h"
#include "status/tdad-status.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

static const char *
describe_reply (TdadDecision decision, TdadReply reply)
{
  gboolean is_yes = reply == TDAD_REPLY_APPROVE;

  switch (decision) {
  case TDAD_DECISION_SPEC:
    return is_yes ? _("The spec is approved, and its tests come next.")
                  : _("The spec will be written again.");
  case TDAD_DECISION_DIFF:
    return is_yes ? _("The change is approved, and will land.")
                  : _("The change goes back to Fix.");
  case TDAD_DECISION_DISPUTE:
    return is_yes ? _("A fresh agent will rewrite what was disputed.")
                  : _("The disputed test or file stays as it is, and the agent tries again.");
  case TDAD_DECISION_CONFLICT:
    return is_yes ? _("The other features' specs and tests will be revised too.")
                  : _("The other features stay as they are, and its spec is revised to fit.");
  case TDAD_DECISION_PROTECTED:
    return is_yes ? _("The changes stay, and the job continues with them.")
                  : _("The files will be restored, and a copy of the changes kept.");
  case TDAD_DECISION_FLAKY:
    return _("An agent will make its tests reliable.");
  default:
    return _("The feature gets fresh attempts.");
  }
}

static char *
reply_to_job (const TdadStatus *status, const TdadNode *feature, TdadDecision decision,
              TdadReply reply, const char *note, GError **error)
{
  if (!tdad_store_write_reply (status->project->root, feature->key, decision, reply, note, error))
    return NULL;
  return g_strjoin (" ", describe_reply (decision, reply),
                    status->autopilot_is_running ? NULL : _("Start Auto-Pilot to continue."),
                    NULL);
}

static char *
decide_on_refactor (const TdadStatus *status, TdadRefactor *refactor, TdadReply reply,
                    const char *note, GError **error)
{
  const char *root = status->project->root;

  if (refactor->state == TDAD_REFACTOR_ACCEPTED && status->autopilot_is_running) {
    tdad_fail_invalid (error,
                       _("the refactor of “%s” is accepted already, and Auto-Pilot lands it"),
                       refactor->key);
    return NULL;
  }
  if (note != NULL) {
    g_free (refactor->note);
    refactor->note = g_utf8_make_valid (note, -1);
  }
  if (reply == TDAD_REPLY_REJECT)
    return tdad_refactor_close (refactor, root, TDAD_REFACTOR_REJECTED, error)
               ? g_strdup (
                     _("The refactor is rejected. The agents of later refactors will be told."))
               : NULL;
  g_clear_pointer (&refactor->obstacle, g_free);
  return tdad_store_change_refactor (root, refactor, TDAD_REFACTOR_ACCEPTED, NULL, error)
             ? g_strdup (
                   _("The refactor is accepted. It lands if every green feature still passes."))
             : NULL;
}

static gboolean
has_sealed_files (const TdadStatus *status, const TdadNodeStatus *feature)
{
  const TdadProject *project = status->project;
  g_autoptr (TdadSeal) seal = tdad_seal_book_find (project->root, project, feature->node, NULL);
  g_autoptr (GPtrArray) broken
      = seal != NULL ? tdad_seal_list_broken (seal, project, feature->node) : NULL;

  return feature->state != TDAD_STATE_REVIEW && (broken == NULL || broken->len == 0);
}

/* A refactor proposal can be answered even while it is not shown as the feature's question, as on a
 * red feature. */
static gboolean
is_about_refactor (const TdadStatus *status, const TdadNodeStatus *feature)
{
  if (feature->decision != TDAD_DECISION_NONE || feature->has_job
      || feature->state == TDAD_STATE_REVIEW)
    return feature->decision == TDAD_DECISION_REFACTOR;
  return has_sealed_files (status, feature);
}

gboolean
tdad_decide_check_is_user (GError **error)
{
  return !tdad_is_called_by_agent ()
         || tdad_fail_invalid (
             error, "%s",
             _("only the user may answer this question; an agent can answer DISPUTE or STUCK"));
}

static const TdadNode *
find_for_user (const TdadStatus *status, const char *target, GError **error)
{
  return tdad_decide_check_is_user (error)
             ? tdad_project_find_feature (status->project, target, error)
             : NULL;
}

char *
tdad_decide (const char *root, const char *target, TdadReply reply, const char *note,
             GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = find_for_user (status, target, error);

  if (feature == NULL || !tdad_reverted_settle (status->project, error))
    return NULL;

  g_autoptr (TdadRefactor) refactor
      = tdad_store_read_proposal (status->project->root, feature->key, NULL);
  if (refactor != NULL && is_about_refactor (status, tdad_status_get (status, feature)))
    return decide_on_refactor (status, refactor, reply, note, error);
  if (tdad_status_get (status, feature)->decision != TDAD_DECISION_NONE)
    return reply_to_job (status, feature, tdad_status_get (status, feature)->decision, reply, note,
                         error);
  if (tdad_status_get (status, feature)->built_from != NULL
      && has_sealed_files (status, tdad_status_get (status, feature)))
    return tdad_change_follow_description (status, feature, reply == TDAD_REPLY_APPROVE, note,
                                           error);

  char *outcome = tdad_seal_answer (status, feature, reply, error);
  if (outcome != NULL)
    tdad_history_add_decision (status->project->root, feature->key, "tests", reply, note);
  return outcome;
}

gboolean
tdad_decide_can_make_reliable (const TdadNodeStatus *feature)
{
  return feature->n_flaky > 0 && feature->has_proof && !feature->has_job
         && !tdad_activity_is_busy (feature->activity);
}

char *
tdad_decide_retry (const char *root, const char *target, const char *note, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = find_for_user (status, target, error);

  if (feature == NULL)
    return NULL;

  TdadDecision decision = tdad_status_get (status, feature)->decision;
  if (decision == TDAD_DECISION_PROTECTED) {
    tdad_fail_invalid (error,
                       _("“%s” asks about changes to protected files; approve to keep them, or "
                         "reject to restore the files"),
                       feature->key);
    return NULL;
  }
  if (decision != TDAD_DECISION_NONE && decision != TDAD_DECISION_REFACTOR)
    return reply_to_job (status, feature, decision, TDAD_REPLY_REJECT, note, error);
  /* No job has asked about the flaky tests, so the question is stored and answered in one go. */
  if (tdad_decide_can_make_reliable (tdad_status_get (status, feature)))
    return tdad_store_write_job (status->project->root, feature->key,
                                 &(TdadStoredJob){ .decision = TDAD_DECISION_FLAKY }, error)
               ? reply_to_job (status, feature, TDAD_DECISION_FLAKY, TDAD_REPLY_APPROVE, note,
                               error)
               : NULL;
  tdad_fail_invalid (
      error, _("“%s” is not stuck, so there is nothing to retry; start Auto-Pilot to work on it"),
      feature->key);
  return NULL;
}

static gboolean
is_accepted (gpointer key, gpointer refactor, gpointer data)
{
  return ((TdadRefactor *)refactor)->state == TDAD_REFACTOR_ACCEPTED;
}

static gboolean
can_land (gpointer key, gpointer refactor, gpointer data)
{
  const TdadStatus *status = data;
  const TdadNode *feature = tdad_graph_get_feature (status->project->graph, key);

  return is_accepted (key, refactor, NULL) && feature != NULL
         && !tdad_status_get (status, feature)->has_job
         && tdad_status_get (status, feature)->activity != TDAD_ACTIVITY_NEEDS_YOU;
}

gboolean
tdad_decide_awaits_landing (const char *root)
{
  g_autoptr (GHashTable) proposals = tdad_store_read_proposals (root, NULL);
  g_autoptr (TdadStatus) status
      = proposals != NULL && g_hash_table_find (proposals, is_accepted, NULL) != NULL
            ? tdad_status_load (root)
            : NULL;

  return status != NULL && !status->autopilot_is_running
         && g_hash_table_find (proposals, can_land, status) != NULL;
}
