#pragma once
#include "status/tdad-status.h"

/* What could be built next in and below @folder, by the node's index: features that are pending or
 * red, that nothing is being done about, and whose prerequisites are all green or stale; and the
 * folders that hold one. */
gboolean *tdad_status_find_ready (const TdadStatus *status, const TdadNode *folder);

/* The prerequisites that keep @node from being ready: its own, then those of the folders around it.
 * Empty if it is built already. */
GPtrArray *tdad_status_list_awaited (const TdadStatus *status, const TdadNode *node);

/* The features in and below @node that have tests to run. */
GPtrArray *tdad_list_runnable (const TdadStatus *status, const TdadNode *node, gboolean only_stale);
