#pragma once
#include "graph/tdad-graph.h"
#include "store/tdad-store-pulls.h"

/* Works out on which pull request a feature's own must be stacked. @pulls is feature key →
 * TdadPull. Nothing here runs anything. */

/* NULL unless the feature has one that is open. */
const TdadPull *tdad_pulls_get_open (GHashTable *pulls, const char *key);

/* The open pull requests of the feature's prerequisites, apart from those that lie beneath another
 * of them. A pull request has one base, so the feature can be built only if there is at most one.
 */
GPtrArray *tdad_pulls_list_beneath (GHashTable *pulls, const TdadNode *feature);

/* Why a feature cannot be stacked on @beneath, as a reason; or NULL. */
char *tdad_pulls_describe_obstacle (GPtrArray *beneath);
