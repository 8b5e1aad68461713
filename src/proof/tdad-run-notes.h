#pragma once
#include "proof/tdad-run-list.h"
#include "proof/tdad-snapshot.h"
#include "runner/tdad-runner.h"

/* How checks get into the history. Nothing does when an agent asked for them. All calls block. */

/* What is known of a check before it runs, and its output so far. */
typedef struct TdadRunNotes TdadRunNotes;

/* Makes @options pass the output through it. */
TdadRunNotes *tdad_run_notes_new (const TdadProject *project, const TdadSnapshot *before,
                                  TdadRunOptions *options);
void tdad_run_notes_free (TdadRunNotes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRunNotes, tdad_run_notes_free)

/* Writes the log, and enters @runs as runs that do not count yet. */
void tdad_run_notes_keep (TdadRunNotes *self, const char *home, const TdadSnapshot *before,
                          GHashTable *byproducts, GPtrArray *runs);

/* Makes them count towards regressions and flaky marks: they ran on the user's own code. */
void tdad_feature_runs_count (const char *home, GPtrArray *runs);

/* Whether a job that works in place has left unfinished edits in the user's checkout. */
gboolean tdad_checkout_has_draft (const TdadProject *project);
