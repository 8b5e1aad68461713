#pragma once
#include "graph/tdad-graph.h"

/* Finds everything that a node depends on or that depends on it, through any number of links.
 * The canvas uses this to dim unrelated cards and to mark cycles. Folders count as they do in
 * tdad-order.h. */

typedef enum {
  TDAD_REACH_UPSTREAM = 1 << 0,   /* the node needs it */
  TDAD_REACH_DOWNSTREAM = 1 << 1, /* it needs the node */
} TdadReach;

/* TdadReach flags by index. @node and its contents have both, and a folder has all flags of its
 * contents. NULL if no link joins @node to anything outside it. */
guint8 *tdad_graph_find_reach (const TdadGraph *graph, const TdadNode *node);

/* Every link that is part of a cycle, where tdad_graph_find_cycles() gives a few examples. */
typedef struct TdadCycles TdadCycles;

TdadCycles *tdad_cycles_new (const TdadGraph *graph);
void tdad_cycles_free (TdadCycles *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadCycles, tdad_cycles_free)

/* For a link that exists. */
gboolean tdad_cycles_have_link (const TdadCycles *self, const TdadNode *prerequisite,
                                const TdadNode *dependant);

/* Whether such a link starts or ends at @node, or inside it. */
gboolean tdad_cycles_touch (const TdadCycles *self, const TdadNode *node);
