#pragma once
#include "ui/canvas/tdad-board.h"
#include "ui/canvas/tdad-card.h"

/* A canvas's card widgets. One that leaves the view waits, hidden, for the next to enter it. */
typedef struct TdadCardPool TdadCardPool;

typedef gboolean (*TdadNodeFilter) (const TdadNode *node, gpointer data);

TdadCardPool *tdad_card_pool_new (GtkWidget *canvas, TdadBoard *board);

/* Unparents every card. */
void tdad_card_pool_free (TdadCardPool *self);

/* Cards follow their nodes into the board's new scene, so that the focus stays where it is. */
void tdad_card_pool_follow (TdadCardPool *self);

/* The card that shows @node, which is made or reused if there is none. */
TdadCard *tdad_card_pool_obtain (TdadCardPool *self, const TdadNode *node);

void tdad_card_pool_keep_only (TdadCardPool *self, TdadNodeFilter is_wanted, gpointer data);

/* Visits each node that has a card, with that card. */
void tdad_card_pool_foreach (TdadCardPool *self, GHFunc visit, gpointer data);
