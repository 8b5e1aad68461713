#pragma once
#include "ui/canvas/tdad-placement.h"

/* A *level* is the cards and links of one folder, in the coordinates that its workflow file
 * uses. A TdadScene nests levels inside each other. A level borrows the graph's nodes. */
typedef struct {
  const TdadNode *folder;
  GPtrArray *nodes; /* the folder's children, then any ghosts: prerequisites from outside it */
  guint n_own;
  GArray *links;          /* TdadLink; one between features of two folders joins those folders */
  TdadRect *rects;        /* in the order of the nodes */
  gboolean is_improvised; /* the stored positions are missing or all alike */

  /* Set by the scene */
  TdadRect bounds;
  TdadPoint origin; /* where 0, 0 lies in the world */
} TdadLevel;

/* Both tables map targets to TdadPoints, and may be NULL. @places count instead of the stored
 * positions, and @fallback only instead of improvised ones. */
TdadLevel *tdad_level_new (const TdadNode *folder, gboolean has_ghosts, GHashTable *places,
                           GHashTable *fallback);
void tdad_level_free (TdadLevel *self);

/* Where each card is, in the form of @places above. */
GHashTable *tdad_level_list_places (const TdadLevel *self);

/* Changes when a card or a link does. */
guint tdad_level_hash_shape (const TdadLevel *self);
