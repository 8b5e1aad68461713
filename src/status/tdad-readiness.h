#pragma once
#include "status/tdad-status.h"

/* Which features are ready to build or to run, and which prerequisites the others wait for. These
 * functions only read a status. */

/* Returns an array by each node's index, for the nodes in and below @folder. A feature is ready if
 * it is pending or red, nothing is being done about it, and its prerequisites are all green or
 * stale. A folder is ready if it contains a ready feature. */
gboolean *tdad_status_find_ready (const TdadStatus *status, const TdadNode *folder);

/* The prerequisites that keep @node from being ready: its own, then those of the folders around it.
 * Empty if it is built already. */
GPtrArray *tdad_status_list_awaited (const TdadStatus *status, const TdadNode *node);

/* The features in and below @node that have tests to run. */
GPtrArray *tdad_list_runnable (const TdadStatus *status, const TdadNode *node, gboolean only_stale);
