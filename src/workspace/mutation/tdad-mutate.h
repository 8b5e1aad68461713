#pragma once
#include "proof/mutation/tdad-strength.h"
#include "workspace/tdad-workspace.h"

/* Measures whether a feature's tests notice changes to the lines that it added; docs/mutation.md
 * describes how. Whatever stands in the way, such as a missing ast-grep, gives a strength that is
 * not measured and says why. All calls block. */

/* Whether Auto-Pilot is to do it. */
gboolean tdad_mutate_is_on (const TdadProject *project);

/* For the lines that a job's agents have added. Its packages must be installed, as for a test run.
 * Fails only if it is cancelled.
 *
 * @earlier, which may be NULL, is the job's strength from before tests were added or the code was
 * fixed again. Its challenge is kept, and an unchanged line without survivors is not tried again.
 */
TdadStrength *tdad_mutate_job (TdadWorkspace *workspace, const TdadStrength *earlier,
                               const TdadRunOptions *options, GError **error);

/* For a feature in the user's checkout: the lines that its commits added, else those that its tests
 * run. Stores the result. It is confined as Auto-Pilot is, where this machine can do that. The
 * output function of @options gets a line for each mutant. */
TdadStrength *tdad_mutate_feature (TdadProject *project, const TdadNode *feature,
                                   const TdadRunOptions *options, GError **error);
