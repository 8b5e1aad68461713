#pragma once
#include "graph/tdad-graph.h"

/* The order in which features are built, and the cycles that prevent an order.
 *
 * A prerequisite that is a folder stands for everything in that folder. A folder's own
 * prerequisites apply to everything in it. The caller frees the returned arrays, but not their
 * nodes. */

/* Every feature, each after its prerequisites and otherwise in the order of the files. */
GPtrArray *tdad_graph_order (const TdadGraph *self);

/* The direct prerequisites of @feature, with each folder replaced by its features. */
GPtrArray *tdad_node_list_needed (const TdadNode *feature);

/* The direct and indirect prerequisites of @feature, nearest first. */
GPtrArray *tdad_node_list_upstream (const TdadNode *feature);

/* The other features that have one of @features as a direct prerequisite. */
GPtrArray *tdad_nodes_list_dependants (const TdadGraph *graph, GPtrArray *features);

/* Up to ten cycles. Each is an array of nodes, in which each node is a prerequisite of the next,
 * and the last is the first again. */
GPtrArray *tdad_graph_find_cycles (const TdadGraph *self);

/* The cycle that this link would close, or NULL. */
GPtrArray *tdad_graph_find_cycle_with (const TdadGraph *self, const TdadNode *prerequisite,
                                       const TdadNode *dependant);

/* `a → b → a` */
char *tdad_cycle_describe (GPtrArray *cycle);
