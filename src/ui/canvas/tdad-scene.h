#pragma once
#include "ui/canvas/tdad-placement.h"
#include "ui/canvas/tdad-route.h"

/* Where one folder's cards and edges lie. It borrows the folder's graph. */
typedef struct {
  GPtrArray *nodes; /* the folder's children */
  TdadRect *rects;  /* in the same order */
  GArray *links;    /* TdadLink; one between features of two folders joins those folders */
  TdadRect bounds;

  /* Private */
  GHashTable *indexes;
  TdadOccupancy *occupancy;
  TdadCurve **curves;
} TdadScene;

TdadScene *tdad_scene_new (const TdadNode *folder);
void tdad_scene_free (TdadScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadScene, tdad_scene_free)

/* NULL if @node is not in the scene. */
const TdadRect *tdad_scene_get_rect (const TdadScene *self, const TdadNode *node);

/* Routes the link when it is first asked for, since most of a large folder is never seen. */
const TdadCurve *tdad_scene_get_curve (TdadScene *self, guint link);

/* Each of these may find nothing. */
const TdadNode *tdad_scene_find_at (const TdadScene *self, TdadPoint point);
const TdadNode *tdad_scene_find_nearest (const TdadScene *self, TdadPoint point);

/* Where an arrow key leads from @node. @direction is one step along an axis. */
const TdadNode *tdad_scene_find_next (const TdadScene *self, const TdadNode *node,
                                      TdadPoint direction);
