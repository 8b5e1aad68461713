#pragma once
#include "job/tdad-job.h"

/* Seals a job's tests, and keeps that seal up to date as the job's files change. If the job extends
 * a shared helper, the seals of the features that use the helper are updated too. All calls
 * block. */

/* Seals the tests as they are, given a run of them. */
gboolean tdad_sealing_seal (TdadJob *job, const TdadResult *result, GError **error);

/* Call it before a fix lands. Writes the result of the challenge into the proof file, so that other
 * clones know it too. */
gboolean tdad_sealing_finish (TdadJob *job, GError **error);

/* Merges the branch's tip into the job's work. The job learns of any conflicts, and whether its
 * tests have changed and must be checked again. */
gboolean tdad_sealing_catch_up (TdadJob *job, GError **error);

/* Writes any feature's proof file in the workspace. */
gboolean tdad_sealing_write_proof (TdadWorkspace *workspace, const TdadNode *feature,
                                   const TdadSeal *seal, GError **error);
