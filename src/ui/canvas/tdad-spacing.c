#include "ui/canvas/tdad-spacing.h"
#include <math.h>

/* Between a frame and what it pushes. */
#define GAP 100

/* Ratios of width to height: that of a usual window, and the widest that a scene should be. */
#define WINDOW_ASPECT 1.8
#define WIDEST_ASPECT 2.4
#define LEAST_FRAMES_TO_WRAP 3

/* Positions that have to be spread further than this were not chosen with the frames in view. */
#define MOST_STRETCH 1.5

typedef struct {
  const TdadRect *wanted;
  TdadRect *rects;
  gboolean is_across; /* else downwards */
} Pass;

static double
get_start (const Pass *pass, const TdadRect *rect)
{
  return pass->is_across ? rect->x : rect->y;
}

static gboolean
is_frame (const TdadRect *rect)
{
  return rect->width > TDAD_CARD_WIDTH || rect->height > TDAD_CARD_HEIGHT;
}

static int
compare_starts (gconstpointer a, gconstpointer b, gpointer data)
{
  const Pass *pass = data;
  double difference = get_start (pass, &pass->wanted[*(const guint *)a])
                      - get_start (pass, &pass->wanted[*(const guint *)b]);

  return (difference > 0) - (difference < 0);
}

/* A card in the frame's row goes right. One that is also lower goes the shorter way. */
static gboolean
is_pushed_across (TdadRect frame, TdadRect card)
{
  if (card.x < frame.x + TDAD_CARD_WIDTH || card.y + card.height <= frame.y)
    return FALSE;
  return card.y < frame.y + TDAD_CARD_HEIGHT
         || frame.x + frame.width - card.x < frame.y + frame.height - card.y;
}

/* Returns @start, or a later start if @card would otherwise touch @frame, which is already placed.
 */
static double
find_limit (const Pass *pass, guint frame, guint card, double start)
{
  TdadRect a = pass->rects[frame], b = pass->rects[card];
  TdadRect wanted = pass->wanted[frame];
  double end = pass->is_across ? a.x + a.width : a.y + a.height;
  gboolean is_in_line
      = pass->is_across
            ? b.y < wanted.y + wanted.height && is_pushed_across (wanted, pass->wanted[card])
            : b.x < a.x + a.width + TDAD_CLEARANCE && a.x < b.x + b.width + TDAD_CLEARANCE;

  return is_in_line && start < end + TDAD_CLEARANCE ? end + GAP : start;
}

/* Takes the cards line by line. A line stays as far from the one before as it was, up to a pitch,
 * so cards cannot come to overlap each other, and only frames need to be checked. */
static void
sweep (Pass *pass, guint count)
{
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint));
  double pitch = pass->is_across ? TDAD_COLUMN_PITCH : TDAD_ROW_PITCH;
  double last_wanted = -INFINITY, last_start = -INFINITY;

  for (guint i = 0; i < count; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_starts, pass);

  const guint *cards = (const guint *)order->data;
  for (guint first = 0, end = 0; first < count; first = end) {
    double wanted = get_start (pass, &pass->wanted[cards[first]]);
    double start = MAX (wanted, last_start + MIN (wanted - last_wanted, pitch));

    for (; end < count && get_start (pass, &pass->wanted[cards[end]]) == wanted; end++)
      for (guint i = 0; i < frames->len; i++)
        start = find_limit (pass, g_array_index (frames, guint, i), cards[end], start);
    for (guint i = first; i < end; i++) {
      TdadRect *rect = &pass->rects[cards[i]];

      *(pass->is_across ? &rect->x : &rect->y) = start;
      if (is_frame (rect))
        g_array_append_val (frames, cards[i]);
    }
    last_wanted = wanted;
    last_start = start;
  }
}

static int
compare_in_reading (gconstpointer first, gconstpointer second)
{
  const TdadRect *a = *(TdadRect *const *)first, *b = *(TdadRect *const *)second;
  double difference = a->y != b->y ? a->y - b->y : a->x - b->x;

  return (difference > 0) - (difference < 0);
}

/* Puts @order in rows of at most @width. Returns how tall a window they then need. */
static double
fill_rows (GPtrArray *order, TdadPoint corner, double width)
{
  double x = 0, y = 0, right = 0, bottom = 0;

  for (guint i = 0; i < order->len; i++) {
    TdadRect *rect = order->pdata[i];

    if (x > 0 && x + rect->width > width) {
      x = 0;
      y = bottom + GAP;
    }
    rect->x = corner.x + x;
    rect->y = corner.y + y;
    right = MAX (right, x + rect->width);
    bottom = MAX (bottom, y + rect->height);
    x += rect->width + GAP;
  }
  return MAX (right / WINDOW_ASPECT, bottom);
}

static void
shorten_rows (TdadRect *rects, guint count)
{
  g_autoptr (GPtrArray) order = g_ptr_array_sized_new (count);
  TdadRect bounds = { 0 };
  double area = 0;
  guint n_frames = 0;

  for (guint i = 0; i < count; i++) {
    g_ptr_array_add (order, &rects[i]);
    bounds = i == 0 ? rects[i] : tdad_rect_union (bounds, rects[i]);
    area += (rects[i].width + GAP) * (rects[i].height + GAP);
    n_frames += is_frame (&rects[i]);
  }
  if (n_frames < LEAST_FRAMES_TO_WRAP || bounds.width <= WIDEST_ASPECT * bounds.height)
    return;

  /* Frames seldom fill rows evenly, so it tries widths around the ideal one. */
  TdadPoint corner = { bounds.x, bounds.y };
  double best_width = 0, least = INFINITY;
  g_ptr_array_sort (order, compare_in_reading);
  for (guint percent = 80; percent <= 160; percent += 10) {
    double width = sqrt (area * WINDOW_ASPECT) * percent / 100;
    double needed = fill_rows (order, corner, width);

    if (needed < least) {
      least = needed;
      best_width = width;
    }
  }
  fill_rows (order, corner, best_width);
}

/* From the first corner to the last. */
static double
measure_span (const TdadRect *rects, guint count)
{
  double left = INFINITY, right = -INFINITY;

  for (guint i = 0; i < count; i++) {
    left = MIN (left, rects[i].x);
    right = MAX (right, rects[i].x);
  }
  return right - left;
}

void
tdad_make_room (TdadRect *rects, guint count)
{
  g_autofree TdadRect *wanted = g_memdup2 (rects, count * sizeof *rects);

  sweep (&(Pass){ wanted, rects, TRUE }, count);
  sweep (&(Pass){ wanted, rects, FALSE }, count);
  if (measure_span (rects, count) > MOST_STRETCH * measure_span (wanted, count))
    shorten_rows (rects, count);
}
