#pragma once
#include "project/tdad-project.h"
#include "runner/tdad-result.h"

/* The run in which a job's own tests last passed, kept for whoever reviews its change. A feature's
 * stored result is replaced by every later run, and its screenshots with it.
 *
 * Nothing is judged by it, so failing to keep it is no error. @home is the user's checkout, and
 * @job the job's id. All calls block. */
typedef struct {
  TdadResult *result; /* only titles, outcomes, durations and screenshots */
  char *spec;         /* as it was then, or NULL */
  GStrv checks;       /* the names of the project's checks then */
  gint64 ran_at;      /* in seconds since 1970 */
} TdadPassingRun;

/* @project is the job's copy. Once hundreds of runs are kept, the oldest is removed. */
void tdad_passing_run_keep (const char *home, const char *job, const TdadProject *project,
                            const TdadNode *feature, const TdadResult *result);

/* The same for a run of more tests on the same code. The screenshots that were kept stay. */
void tdad_passing_run_extend (const char *home, const char *job, const TdadProject *project,
                              const TdadNode *feature, const TdadResult *result);
void tdad_passing_run_drop (const char *home, const char *job);

/* NULL if none is kept. */
TdadPassingRun *tdad_passing_run_load (const char *home, const char *job);
void tdad_passing_run_free (TdadPassingRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPassingRun, tdad_passing_run_free)
