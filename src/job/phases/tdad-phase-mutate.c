#include "job/phases/tdad-phase-mutate.h"

#include "base/tdad-reason.h"
#include "proof/mutation/tdad-ast-grep.h"
#include "workspace/mutation/tdad-mutate.h"
#include <glib/gi18n.h>

void
tdad_phase_mutate (TdadJob *job, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *detail = tdad_reason_new (N_("trying mutants"));
  g_autoptr (TdadStrength) strength
      = tdad_phase_mutate_is_idle () || tdad_job_store (job, TDAD_ACTIVITY_RUN, detail, &error)
            ? tdad_mutate_job (job->workspace, job->state->strength, options, &error)
            : NULL;

  if (strength != NULL)
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_MUTATED, .strength = strength });
  else
    tdad_job_fail (job, error);
}

gboolean
tdad_phase_mutate_is_idle (void)
{
  g_autofree char *program = tdad_ast_grep_find ();

  return program == NULL;
}
