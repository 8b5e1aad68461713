#include "ui/canvas/tdad-faces.h"
#include <math.h>

/* In view pixels, with text of the usual size. */
#define HEADER_HEIGHT 23
#define LEAST_HEADER_WIDTH 140
#define LEAST_TILE_WIDTH 60
#define LEAST_TILE_HEIGHT 30
#define TAG_WIDTH 116
#define TAG_HEIGHT 20

/* Room is left between tags, so that the tones of the other cards show. */
#define TAG_COLUMN_PITCH 150
#define TAG_ROW_PITCH 50

/* The cards of a narrower frame get no tags, since the frame's own title is enough. */
#define LEAST_FRAME_FOR_TAGS 400

static TdadRect
scale_rect (TdadRect rect, double zoom)
{
  return (TdadRect){ round (rect.x * zoom), round (rect.y * zoom), ceil (rect.width * zoom),
                     ceil (rect.height * zoom) };
}

TdadFace
tdad_face_make_tag (TdadFace blank, double text_scale)
{
  TdadPoint center = tdad_rect_center (blank.rect);
  double width = round (TAG_WIDTH * text_scale), height = round (TAG_HEIGHT * text_scale);

  return (TdadFace){
    TDAD_FACE_TAG, { round (center.x - width / 2), round (center.y - height / 2), width, height }
  };
}

/* At a small zoom a header is taller than the room that the scene leaves for it. The header of an
 * inner frame then has to start below it. */
static TdadFace
choose_for_frame (TdadRect rect, const TdadFace *outer, double zoom, double text_scale)
{
  double top = outer ? MAX (rect.y, outer->rect.y + outer->rect.height) : rect.y;
  TdadRect room = { rect.x, top, rect.width, rect.y + rect.height - top };
  double height = round (MAX (HEADER_HEIGHT * text_scale, TDAD_FRAME_TITLE_HEIGHT * zoom));

  if (zoom >= TDAD_ZOOM_TITLES * text_scale
      || (room.width >= LEAST_HEADER_WIDTH * text_scale && room.height >= 2 * height))
    return (TdadFace){ TDAD_FACE_HEADER, { room.x, room.y, room.width, height } };
  if (room.width >= LEAST_TILE_WIDTH * text_scale && room.height >= LEAST_TILE_HEIGHT * text_scale)
    return (TdadFace){ TDAD_FACE_TILE, room };
  return (TdadFace){ TDAD_FACE_BLANK, rect };
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint8 *ranks = data;

  return ranks[*(const guint *)a] - ranks[*(const guint *)b];
}

static gboolean
touches_any (const TdadFace *faces, GArray *indexes, TdadRect rect)
{
  for (guint i = 0; i < indexes->len; i++)
    if (tdad_rect_overlaps (faces[g_array_index (indexes, guint, i)].rect, rect))
      return TRUE;
  return FALSE;
}

/* Like place names on a map: in the order of rank, each card gets a tag if there is still room. */
static void
hand_out_tags (TdadFace *faces, GArray *nameless, GArray *named, double text_scale,
               const guint8 *ranks)
{
  g_autoptr (TdadOccupancy) taken = tdad_occupancy_new ();
  g_autofree TdadRect *cells = g_new0 (TdadRect, nameless->len);

  g_array_sort_with_data (nameless, compare_ranks, (gpointer)ranks);
  for (guint i = 0; i < nameless->len; i++) {
    TdadFace *face = &faces[g_array_index (nameless, guint, i)];
    TdadFace tag = tdad_face_make_tag (*face, text_scale);

    /* The occupancy is for cards, so a tag and the room around it are scaled to a card's size. */
    cells[i] = tdad_rect_for_card (
        (TdadPoint){ tag.rect.x * TDAD_CARD_WIDTH / (TAG_COLUMN_PITCH * text_scale),
                     tag.rect.y * TDAD_CARD_HEIGHT / (TAG_ROW_PITCH * text_scale) });
    if (!tdad_occupancy_find (taken, cells[i]) && !touches_any (faces, named, tag.rect)) {
      tdad_occupancy_add (taken, &cells[i]);
      *face = tag;
    }
  }
}

TdadFace *
tdad_faces_new (const TdadScene *scene, double zoom, double text_scale, const guint8 *ranks)
{
  TdadFace *faces = g_new0 (TdadFace, scene->nodes->len);
  g_autoptr (GArray) nameless = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) named = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < scene->nodes->len; i++) {
    int frame = scene->frames[i];
    const TdadFace *outer = frame >= 0 ? &faces[frame] : NULL;

    faces[i] = (TdadFace){ TDAD_FACE_BLANK, scale_rect (scene->rects[i], zoom) };
    if (outer && outer->kind != TDAD_FACE_HEADER)
      continue;
    if (tdad_scene_get_level (scene, scene->nodes->pdata[i]))
      faces[i] = choose_for_frame (faces[i].rect, outer, zoom, text_scale);
    else if (zoom >= TDAD_ZOOM_TITLES * text_scale)
      faces[i].kind = zoom >= TDAD_ZOOM_CARDS * text_scale ? TDAD_FACE_CARD : TDAD_FACE_TILE;

    if (faces[i].kind != TDAD_FACE_BLANK)
      g_array_append_val (named, i);
    else if (!outer || outer->rect.width >= LEAST_FRAME_FOR_TAGS * text_scale)
      g_array_append_val (nameless, i);
  }
  hand_out_tags (faces, nameless, named, text_scale, ranks);
  return faces;
}

gboolean
tdad_faces_is_covered (const TdadFace *faces, const TdadScene *scene, guint index)
{
  for (int i = scene->frames[index]; i >= 0; i = scene->frames[i])
    if (faces[i].kind == TDAD_FACE_TILE)
      return TRUE;
  return FALSE;
}

int
tdad_faces_find_at (const TdadFace *faces, guint count, TdadPoint point)
{
  int blank = -1;

  /* Faces with a title do not overlap each other, but they cover blank ones. */
  for (guint i = 0; i < count; i++) {
    if (!tdad_rect_holds_point (faces[i].rect, point))
      continue;
    if (faces[i].kind != TDAD_FACE_BLANK)
      return (int)i;
    if (blank < 0)
      blank = (int)i;
  }
  return blank;
}
