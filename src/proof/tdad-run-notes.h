#pragma once
#include "proof/tdad-run-list.h"
#include "proof/tdad-snapshot.h"
#include "runner/tdad-runner.h"

/* Enters test runs into the history. Make the notes before a run, and keep them after it. Runs that
 * an agent started are not entered. All calls block. */

/* The commit and the uncommitted files at the start of a run, and the run's output so far. */
typedef struct TdadRunNotes TdadRunNotes;

/* Changes @options so that the run's output passes through the notes. */
TdadRunNotes *tdad_run_notes_new (const TdadProject *project, const TdadSnapshot *before,
                                  TdadRunOptions *options);
void tdad_run_notes_free (TdadRunNotes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRunNotes, tdad_run_notes_free)

/* Writes the log, and enters @runs as runs that do not count yet. */
void tdad_run_notes_keep (TdadRunNotes *self, const char *home, const TdadSnapshot *before,
                          GHashTable *byproducts, GPtrArray *runs);

/* Makes @runs count towards regressions and flaky marks: they ran on the user's own code. */
void tdad_feature_runs_count (const char *home, GPtrArray *runs);

/* Whether a job that works in place has left unfinished edits in the user's checkout. */
gboolean tdad_checkout_has_draft (const TdadProject *project);
