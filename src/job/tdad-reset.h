#pragma once
#include <glib.h>

/* Blocks. Drops a feature's unfinished job, so that it starts again from its spec, which is kept.
 * The rest stays within reach; returns a sentence that says where. If a requested change has not
 * been taken up yet, it only withdraws that. */
char *tdad_reset_job (const char *root, const char *target, GError **error);
