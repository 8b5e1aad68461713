#include "job/phases/tdad-phase-accept.h"

#include "base/tdad-error.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "job/tdad-commit-message.h"
#include "proof/tdad-seal-book.h"
#include "stack/tdad-file-role.h"
#include "status/tdad-refactor.h"
#include <glib/gi18n.h>

static void
reopen (TdadJob *job, const char *obstacle, GError **error)
{
  job->refactor->obstacle = tdad_job_word_note (obstacle);
  if (tdad_store_change_refactor (job->workspace->home, job->refactor, TDAD_REFACTOR_OPEN, NULL,
                                  error))
    tdad_job_finish (job, TDAD_ENDING_NEEDS_YOU,
                     tdad_reason_new (N_("its refactor did not land: %s"), obstacle));
}

static gboolean
changes_packages (const char *home, const char *commit)
{
  g_autofree char *parent = g_strconcat (commit, "^", NULL);
  g_autoptr (GPtrArray) paths = tdad_git_list_difference (home, parent, commit, NULL);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (tdad_path_lists_packages (paths->pdata[i]))
      return TRUE;
  return FALSE;
}

/* @commit is NULL if the branch had the change already, as after a kill or a merge by hand. */
static void
finish (TdadJob *job, const char *commit, GError **error)
{
  const char *home = job->workspace->home;
  g_autofree char *start = g_strndup (commit, 7);

  job->refactor->landed_in = g_strdup (commit);
  if (!tdad_refactor_close (job->refactor, home, TDAD_REFACTOR_LANDED, error))
    return;

  char *note = commit != NULL ? tdad_reason_new (N_("commit %s"), start)
                              : tdad_reason_new (N_("the branch has that change already"));
  if (commit != NULL && changes_packages (home, commit))
    note = tdad_reason_join (
        note, tdad_reason_new (N_("its dependencies changed, so install them in your checkout")));
  tdad_job_finish (job, TDAD_ENDING_REFACTORED, note);
}

/* Returns the seal against which the gate tests the refactor. Fails if the feature's tests differ
 * from that seal. */
static TdadSeal *
find_seal (TdadJob *job, GError **error)
{
  TdadWorkspace *workspace = job->workspace;

  if (!tdad_refactor_is_in_git (job->refactor, workspace->home)) {
    tdad_fail_invalid (error, "%s", _("the refactor's commit is gone from the repository"));
    return NULL;
  }
  if (!tdad_workspace_reload (workspace, error))
    return NULL;

  g_autoptr (TdadSeal) seal
      = tdad_seal_book_find (workspace->home, workspace->project, workspace->feature, error);
  g_autoptr (GPtrArray) broken
      = seal != NULL ? tdad_seal_list_broken (seal, workspace->project, workspace->feature) : NULL;
  if (broken != NULL && broken->len == 0)
    return g_steal_pointer (&seal);
  if (*error == NULL)
    tdad_fail_invalid (error, "%s", _("the feature's tests have changed since they were sealed"));
  return NULL;
}

static void
pass_gate (TdadJob *job, const TdadSeal *seal, const TdadRunOptions *options, GError **error)
{
  g_autofree char *message = tdad_commit_message_for_refactor (job);
  g_autoptr (TdadCandidate) candidate
      = tdad_candidate_new_refactor (job->workspace, job->refactor->head, message, seal);

  tdad_gate_land (job->setting.gate, job->workspace, candidate, options);
  if (candidate->end == TDAD_GATE_STOPPED)
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_STOPPED });
  else if (candidate->end == TDAD_GATE_LANDED)
    finish (job, candidate->commit, error);
  else
    reopen (job, candidate->note, error);
}

void
tdad_phase_land_refactor (TdadJob *job, const TdadRunOptions *options)
{
  g_autoptr (GError) obstacle = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSeal) seal = find_seal (job, &obstacle);

  if (seal != NULL && tdad_job_store (job, TDAD_ACTIVITY_LANDING, NULL, &obstacle))
    pass_gate (job, seal, options, &error);
  else
    reopen (job, obstacle->message, &error);
  if (error != NULL)
    tdad_job_fail (job, error);
}
