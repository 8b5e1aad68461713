#pragma once
#include "ui/canvas/tdad-canvas-item.h"

/* Reuses the widgets of a canvas's cards. A widget whose card leaves the view is hidden, and is
 * used again for the next card that enters the view. */
typedef struct TdadItemPool TdadItemPool;

typedef gboolean (*TdadItemFilter) (const TdadNode *node, TdadCanvasItem *item, gpointer data);

TdadItemPool *tdad_item_pool_new (GtkWidget *canvas, TdadBoard *board);

/* Unparents every item. */
void tdad_item_pool_free (TdadItemPool *self);

/* Items follow their nodes into the board's new scene, so that the focus stays where it is. */
void tdad_item_pool_follow (TdadItemPool *self);

/* The item that shows @node. If there is none, one of @type is made or reused. */
TdadCanvasItem *tdad_item_pool_obtain (TdadItemPool *self, const TdadNode *node, GType type);

void tdad_item_pool_keep_only (TdadItemPool *self, TdadItemFilter is_wanted, gpointer data);

/* Visits each node that has an item, with that item. */
void tdad_item_pool_foreach (TdadItemPool *self, GHFunc visit, gpointer data);
