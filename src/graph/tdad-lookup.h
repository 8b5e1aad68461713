#pragma once
#include "graph/tdad-graph.h"

/* Turns names into nodes, and nodes into names. A *target* is a name that a user types. A
 * *spelling* is a name in a workflow file, which is relative to that file's folder. A lookup
 * returns NULL and sets @error if the name matches no node, or several. */

/* The node that a user named: a key, a folder's path, or a bare id that is unique. A final slash
 * picks the folder where a feature has the same key. */
TdadNode *tdad_graph_find_target (const TdadGraph *self, const char *target, GError **error);

/* The features in and below @targets, in dependency order. NULL or none means all. */
GPtrArray *tdad_graph_select (const TdadGraph *self, const char *const *targets, GError **error);

/* The node that a workflow file means by @spelling, in the file of @folder. */
TdadNode *tdad_graph_resolve (const TdadGraph *self, const TdadNode *folder, const char *spelling,
                              GError **error);

/* A spelling that resolves to @node from the file of @folder. */
char *tdad_graph_spell (const TdadNode *folder, const TdadNode *node);

/* A target that finds @node and no other. */
char *tdad_node_dup_target (const TdadNode *node);
