#pragma once
#include "job/tdad-job-record.h"

/* Compares a job's files before and after an agent, however it changed them, and puts back what it
 * was not to change. In the user's checkout, the user may have made any change, so there only proof
 * files and the job's own files are put back; the rest become strays or contested files.
 *
 * @home is the user's checkout, and @root the job's. All calls block. */

typedef struct {
  GPtrArray *kept;
  GPtrArray *taken_back;
  GPtrArray *forbidden;
  GPtrArray *strays; /* only in the user's checkout */
  char *aside; /* where in @home the versions that were put back are; NULL if there are none */
  gboolean touched_runner; /* it changed the installed test runner, which cannot be put back */
} TdadStepOutcome;

void tdad_step_outcome_free (TdadStepOutcome *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStepOutcome, tdad_step_outcome_free)

/* Sets the record's step, and takes @scope. @log_file is touched for as long as the agent runs. */
gboolean tdad_step_watch_open (TdadJobRecord *record, const char *home, const char *root,
                               JsonObject *scope, const char *log_file, GError **error);

/* Clears the record's step, and enters what is kept in its change set. @was_killed says that TDAD
 * did not see the step end; in the user's checkout, what changed after it was killed is then left
 * alone. */
TdadStepOutcome *tdad_step_watch_close (TdadJobRecord *record, const char *home, const char *root,
                                        gboolean was_killed, GError **error);
