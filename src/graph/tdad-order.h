#pragma once
#include "graph/tdad-graph.h"

/* A dependency on a folder is one on everything in it, and a folder's own dependencies hold for
 * everything in it. All arrays here borrow their nodes. */

/* Every feature, each after its prerequisites and otherwise in the order of the files. */
GPtrArray *tdad_graph_order (const TdadGraph *self);

/* The features that must be finished just before @feature. */
GPtrArray *tdad_node_list_needed (const TdadNode *feature);

/* The same, with what those need in turn. Nearest first. */
GPtrArray *tdad_node_list_upstream (const TdadNode *feature);

/* The other features that need one of @features just before them. */
GPtrArray *tdad_nodes_list_dependants (const TdadGraph *graph, GPtrArray *features);

/* Arrays of nodes, in which each is a prerequisite of the next and the last is the first again.
 * Stops at a few. */
GPtrArray *tdad_graph_find_cycles (const TdadGraph *self);

/* The cycle that this link would close, or NULL. */
GPtrArray *tdad_graph_find_cycle_with (const TdadGraph *self, const TdadNode *prerequisite,
                                       const TdadNode *dependant);

/* `a → b → a` */
char *tdad_cycle_describe (GPtrArray *cycle);
