#pragma once
#include "project/tdad-project.h"

/* Blocks. Makes @text the spec of a job that waits for the user, as if its agent had written that.
 * Fails, and changes nothing, if @text cannot be read as Gherkin or has no scenario. */
gboolean tdad_spec_edit_apply (const TdadProject *project, const TdadNode *feature,
                               const char *text, GError **error);
