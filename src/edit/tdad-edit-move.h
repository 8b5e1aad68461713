#pragma once
#include "project/tdad-transaction.h"
#include "status/tdad-status.h"

/* Moves features and folders into another folder, with their files, links and results. It also
 * updates the relative imports that the move would break. It commits. It fails if Auto-Pilot has
 * unfinished work on one of the features, or if the move would make a cycle. */
gboolean tdad_edit_move_in (TdadTransaction *edit, const char *const *targets,
                            const char *folder_key, GError **error);

/* The features whose seals a move of @nodes may break: the sealed features in @nodes, and the
 * sealed features that depend on them. */
GPtrArray *tdad_move_list_sealed (const TdadStatus *status, GPtrArray *nodes);
