#pragma once
#include "project/tdad-transaction.h"
#include "status/tdad-status.h"

/* Moves features and folders into another folder, with their files, links and results, and mends
 * the relative imports that this would break. Refuses while Auto-Pilot's work on one is
 * unfinished. */
gboolean tdad_edit_move_in (TdadTransaction *edit, const char *const *targets,
                            const char *folder_key, GError **error);

/* The features whose seals that may break: the sealed ones in @nodes, and those that need them. */
GPtrArray *tdad_move_list_sealed (const TdadStatus *status, GPtrArray *nodes);
