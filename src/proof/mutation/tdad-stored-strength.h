#pragma once
#include "project/tdad-project.h"
#include "proof/mutation/tdad-strength.h"

/* Where a feature's strength is kept.
 *
 * A job keeps its own as the member TDAD_JOB_STRENGTH of its record, so it goes if the job is
 * discarded. tdad_store_write_landing() makes that the feature's. A fresh clone has no store: it
 * learns of the challenge from the proof file, and can measure the mutants itself.
 *
 * All calls block. @project is the user's checkout. */

#define TDAD_JOB_STRENGTH "strength"

/* The strengths of a project's features, at one moment. */
typedef struct TdadStrengths TdadStrengths;

/* Of @only, or with NULL of all. A store that cannot be read has none. @project must outlive it. */
TdadStrengths *tdad_strengths_load (const TdadProject *project, const TdadNode *only);
void tdad_strengths_free (TdadStrengths *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStrengths, tdad_strengths_free)

/* Fitted to the files as they are now, or as the feature's job has them. Never NULL. */
TdadStrength *tdad_strengths_dup (TdadStrengths *self, const TdadNode *feature);

/* Those three calls, for one feature. */
TdadStrength *tdad_strength_load (const TdadProject *project, const TdadNode *feature);

/* For a feature that has no job. */
gboolean tdad_strength_save (const TdadStrength *self, const TdadProject *project,
                             const TdadNode *feature, GError **error);

/* For a strength's `tests`. Here @project may be any copy. */
char *tdad_strength_hash_tests (const TdadProject *project, const TdadNode *feature);
