#pragma once
#include "ui/canvas/tdad-placement.h"
#include "ui/canvas/tdad-route.h"

/* Where one folder's cards and edges lie. It borrows the folder's graph. */
typedef struct {
  GPtrArray *nodes; /* the folder's children, then ghosts: their prerequisites from elsewhere */
  guint n_own;
  TdadRect *rects; /* in the same order */
  GArray *links;   /* TdadLink; one between features of two folders joins those folders */
  TdadRect bounds;
  gboolean is_improvised; /* the stored positions are missing or all alike */

  /* Private */
  GHashTable *indexes;
  TdadOccupancy *occupancy;
  TdadCurve **curves;
} TdadScene;

/* @places, if not NULL, maps targets to the TdadPoints that count instead of the stored ones. */
TdadScene *tdad_scene_new (const TdadNode *folder, GHashTable *places);
void tdad_scene_free (TdadScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadScene, tdad_scene_free)

/* NULL if @node is not in the scene. */
const TdadRect *tdad_scene_get_rect (const TdadScene *self, const TdadNode *node);

/* Where each card is, in the form of @places above. */
GHashTable *tdad_scene_list_places (const TdadScene *self);

/* Routes the link when it is first asked for, since most of a large folder is never seen. */
const TdadCurve *tdad_scene_get_curve (TdadScene *self, guint link);

/* Each of these may find nothing. */
const TdadNode *tdad_scene_find_at (const TdadScene *self, TdadPoint point);
const TdadNode *tdad_scene_find_nearest (const TdadScene *self, TdadPoint point);

/* The index of the link that passes within @reach of @point, or -1. */
int tdad_scene_find_link_at (TdadScene *self, TdadPoint point, double reach);

/* The nearest place on the grid at which a new card has room. */
TdadPoint tdad_scene_find_room (const TdadScene *self, TdadPoint corner);

/* Whether the set of @nodes would be clear of all other cards, if moved by @shift. */
gboolean tdad_scene_has_room (const TdadScene *self, GHashTable *nodes, TdadPoint shift);

/* The shift nearest to @shift for which that holds; none if there is none nearby. */
TdadPoint tdad_scene_find_shift (const TdadScene *self, GHashTable *nodes, TdadPoint shift);

/* Where an arrow key leads from @node. @direction is one step along an axis. */
const TdadNode *tdad_scene_find_next (const TdadScene *self, const TdadNode *node,
                                      TdadPoint direction);
