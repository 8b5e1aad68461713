#pragma once
#include "ui/canvas/tdad-scene.h"
#include <gio/gio.h>

/* Lays a scene's cards out from left to right with Graphviz, in a thread. Keeps nothing of
 * @scene. */
void tdad_arrange_async (const TdadScene *scene, GCancellable *cancel, GAsyncReadyCallback callback,
                         gpointer data);

/* Target → TdadPoint. Fails only if it was cancelled. */
GHashTable *tdad_arrange_finish (GAsyncResult *result, GError **error);
