#pragma once
#include "ui/canvas/tdad-scene.h"

/* Decides how each card of a scene is drawn at one zoom. That form is the card's *face*. Text
 * that would be too small to read is left out, and titles keep their size instead of shrinking. */

/* The least zooms for whole cards, and for a title on each card, with text of the usual size. */
#define TDAD_ZOOM_CARDS 0.6
#define TDAD_ZOOM_TITLES 0.2

typedef enum {
  TDAD_FACE_BLANK,  /* a rectangle in its tone */
  TDAD_FACE_TAG,    /* its title on one line, which reaches beyond the card */
  TDAD_FACE_TILE,   /* its title; on a frame, this hides the contents */
  TDAD_FACE_HEADER, /* a frame's title bar */
  TDAD_FACE_CARD,
} TdadFaceKind;

typedef struct {
  TdadFaceKind kind;
  TdadRect rect; /* in whole pixels of a view without offset, so that panning changes nothing */
} TdadFace;

/* One for each card. Where not all titles have room, those of the lowest @ranks get it. */
TdadFace *tdad_faces_new (const TdadScene *scene, double zoom, double text_scale,
                          const guint8 *ranks);

/* Whether the tile of a frame around that card hides it. */
gboolean tdad_faces_is_covered (const TdadFace *faces, const TdadScene *scene, guint index);

/* The index of the face that shows at @point, or -1. A header does not hold its frame's inside. */
int tdad_faces_find_at (const TdadFace *faces, guint count, TdadPoint point);

/* A tag for a card that must be named although @blank is its face. */
TdadFace tdad_face_make_tag (TdadFace blank, double text_scale);
