#pragma once
#include "ui/canvas/tdad-level.h"
#include <gio/gio.h>

/* Lays the cards of each TdadLevel out from left to right with Graphviz, in a thread. A frame
 * counts as a card, since frames make their own room. Keeps nothing of @levels. */
void tdad_arrange_async (GPtrArray *levels, GCancellable *cancel, GAsyncReadyCallback callback,
                         gpointer data);

/* Folder key → target → TdadPoint. Fails only if it was cancelled. */
GHashTable *tdad_arrange_finish (GAsyncResult *result, GError **error);
