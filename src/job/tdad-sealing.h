#pragma once
#include "job/tdad-job.h"

/* Seals a job's tests, and keeps that seal and those of the features that it touches in step with
 * the files. All calls block. */

/* Seals the tests as they are, given a run of them. */
gboolean tdad_sealing_seal (TdadJob *job, const TdadResult *result, GError **error);

/* Before a fix lands: records the result of its challenge in the proof file, and any change to the
 * runner configuration that the user granted. */
gboolean tdad_sealing_finish (TdadJob *job, GError **error);

/* Merges the branch's tip into the job, which then knows its conflicts and whether its tests have
 * to be vetted again. */
gboolean tdad_sealing_catch_up (TdadJob *job, GError **error);

/* Writes any feature's proof file in the workspace. */
gboolean tdad_sealing_write_proof (TdadWorkspace *workspace, const TdadNode *feature,
                                   const TdadSeal *seal, GError **error);
