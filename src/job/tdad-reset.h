#pragma once
#include <glib.h>

/* Blocks. Drops a feature's unfinished job, so that the feature starts again from its spec, which
 * is kept. Returns a sentence that says where the dropped work can still be found. If a requested
 * change has not been taken up yet, it only withdraws that request. Fails if the feature has no
 * job, or Auto-Pilot may be working on it. */
char *tdad_reset_job (const char *root, const char *target, GError **error);
