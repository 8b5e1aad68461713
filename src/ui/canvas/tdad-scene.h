#pragma once
#include "graph/tdad-reach.h"
#include "ui/canvas/tdad-level.h"
#include "ui/canvas/tdad-route.h"

/* The geometry of everything on the canvas, without any widget: where each card, frame and arrow
 * lies. A scene is made anew whenever the plan or the expanded folders change. Its searches for
 * cards, links and free room are in tdad-scene-search.c. */

/* Around an expanded folder's cards. The top is for its title. */
#define TDAD_FRAME_PADDING 40
#define TDAD_FRAME_TOP 120
#define TDAD_FRAME_TITLE_HEIGHT 56

/* Where a folder's cards and arrows lie in the world. An expanded folder among them is a frame
 * around its own cards, to any depth. It borrows the graph. */
typedef struct {
  GPtrArray *nodes; /* each frame before its contents; the top level's ghosts come last */
  guint n_own;
  TdadRect *rects;   /* in the same order */
  int *frames;       /* in the same order: the index of the frame around it, or -1 */
  GArray *links;     /* TdadLink; one that ends in a collapsed folder ends at its card */
  GPtrArray *levels; /* TdadLevel, the top one first */
  TdadCycles *cycles;
  TdadRect bounds;

  /* Private */
  GHashTable *indexes;
  GHashTable *levels_by_folder;
  GArray *frame_indexes;
  TdadOccupancy *occupancy; /* without the frames */
  TdadCurve **curves;
} TdadScene;

/* Each member may be NULL. */
typedef struct {
  GHashTable *expanded; /* a set of folders */
  GHashTable *places;   /* folder key → places, as for tdad_level_new() */
  GHashTable *fallback; /* the same */
} TdadSceneRules;

TdadScene *tdad_scene_new (const TdadGraph *graph, const TdadNode *folder,
                           const TdadSceneRules *rules);
void tdad_scene_free (TdadScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadScene, tdad_scene_free)

/* -1 and NULL if @node is not in the scene. */
int tdad_scene_get_index (const TdadScene *self, const TdadNode *node);
const TdadRect *tdad_scene_get_rect (const TdadScene *self, const TdadNode *node);

/* The cards in @node, if it is the top folder or a frame; else NULL. */
const TdadLevel *tdad_scene_get_level (const TdadScene *self, const TdadNode *node);

/* The level that @node's card is part of. It must be in the scene. */
const TdadLevel *tdad_scene_get_level_around (const TdadScene *self, const TdadNode *node);

/* The card that is @node, or else the nearest that holds it; or NULL. */
const TdadNode *tdad_scene_find_holder (const TdadScene *self, const TdadNode *node);

/* The graph's links that one arrow stands for: a flat list of pairs, each with the prerequisite
 * first. */
GPtrArray *tdad_scene_list_links (const TdadScene *self, const TdadNode *from, const TdadNode *to);

/* Routes the link when it is first asked for, since most of a large folder is never seen. */
const TdadCurve *tdad_scene_get_curve (TdadScene *self, guint link);

/* The card at @point, or NULL. Frames are never returned. */
const TdadNode *tdad_scene_find_at (const TdadScene *self, TdadPoint point);

/* The innermost frame at @point, or else the top folder. Passes over the set of nodes @ignored,
 * which may be NULL, and what is in them. */
const TdadNode *tdad_scene_find_folder_at (const TdadScene *self, TdadPoint point,
                                           GHashTable *ignored);

/* Where the set of @nodes goes if @dragged, one of them, is dropped at @point: into a collapsed
 * folder, a frame or the top folder. NULL if they stay in their folders, as they do when dropped
 * just outside the frame, so that it can be made larger. */
const TdadNode *tdad_scene_find_destination (const TdadScene *self, GHashTable *nodes,
                                             const TdadNode *dragged, TdadPoint point);

/* Whether a rubber-band selection includes that card. It includes the cards that it touches, but
 * only the frames that are wholly inside it. */
gboolean tdad_scene_is_in_band (const TdadScene *self, guint index, TdadRect band);

/* The index of the link that passes within @reach of @point, or -1. */
int tdad_scene_find_link_at (TdadScene *self, TdadPoint point, double reach);

/* The place nearest to @corner, of the world, at which a new card has room in @level. It is on
 * the grid, and in the level's coordinates. */
TdadPoint tdad_scene_find_room (const TdadScene *self, const TdadLevel *level, TdadPoint corner);

/* The same for a card that was given no place. It goes near @after, if that is one of the level's.
 */
TdadPoint tdad_scene_find_next_room (const TdadScene *self, const TdadLevel *level,
                                     const TdadNode *after);

/* Whether @nodes would be clear of the other cards of their levels, if moved by @shift. None of
 * them may be inside another. */
gboolean tdad_scene_has_room (const TdadScene *self, GPtrArray *nodes, TdadPoint shift);

/* The shift nearest to @shift for which that holds; none if there is none nearby. */
TdadPoint tdad_scene_find_shift (const TdadScene *self, GPtrArray *nodes, TdadPoint shift);

/* For the arrow keys, to which a frame is its title. @direction is one step along an axis. Both may
 * find nothing. */
const TdadNode *tdad_scene_find_nearest (const TdadScene *self, TdadPoint point);
const TdadNode *tdad_scene_find_next (const TdadScene *self, const TdadNode *node,
                                      TdadPoint direction);
