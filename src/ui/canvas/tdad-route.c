#include "ui/canvas/tdad-route.h"
#include <math.h>

#define N_SAMPLES 24
#define LEAST_GAP 16

typedef struct {
  int x, y;
} Side;

TdadPoint
tdad_curve_at (const TdadCurve *self, double t)
{
  double u = 1 - t;
  double a = u * u * u, b = 3 * u * u * t, c = 3 * u * t * t, d = t * t * t;

  return (TdadPoint){
    a * self->start.x + b * self->start_control.x + c * self->end_control.x + d * self->end.x,
    a * self->start.y + b * self->start_control.y + c * self->end_control.y + d * self->end.y,
  };
}

double
tdad_curve_measure_distance (const TdadCurve *self, TdadPoint point)
{
  double least = INFINITY;

  for (guint i = 0; i < N_SAMPLES; i++) {
    TdadPoint a = tdad_curve_at (self, (double)i / N_SAMPLES),
              b = tdad_curve_at (self, (i + 1.0) / N_SAMPLES);
    double dx = b.x - a.x, dy = b.y - a.y;
    double along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / MAX (dx * dx + dy * dy, 1e-9);

    along = CLAMP (along, 0, 1);
    least = fmin (least, hypot (a.x + along * dx - point.x, a.y + along * dy - point.y));
  }
  return least;
}

static TdadPoint
middle_of (TdadRect rect, Side side)
{
  TdadPoint center = tdad_rect_center (rect);

  return (TdadPoint){ center.x + side.x * rect.width / 2, center.y + side.y * rect.height / 2 };
}

/* Leaves @from by @side, and enters @to by the side that faces it. */
static TdadCurve
route_across (TdadRect from, TdadRect to, Side side)
{
  TdadPoint start = middle_of (from, side);
  TdadPoint end = middle_of (to, (Side){ -side.x, -side.y });
  TdadPoint pull = { side.x * fabs (end.x - start.x) * 0.6, side.y * fabs (end.y - start.y) * 0.6 };

  return (TdadCurve){
    start, { start.x + pull.x, start.y + pull.y }, { end.x - pull.x, end.y - pull.y }, end
  };
}

/* Leaves and enters by the same side, arching over whatever lies between. */
static TdadCurve
route_around (TdadRect from, TdadRect to, Side side)
{
  TdadPoint start = middle_of (from, side), end = middle_of (to, side);
  TdadPoint lift = { side.x * TDAD_ROUTE_REACH * 0.75, side.y * TDAD_ROUTE_REACH * 0.75 };
  TdadPoint along = { end.x - start.x, end.y - start.y };
  double length = MAX (hypot (along.x, along.y), 1);
  TdadPoint step = { along.x / length * 28, along.y / length * 28 };

  /* Off the middle, which the direct edges use. */
  start = (TdadPoint){ start.x + (side.x ? 0 : step.x), start.y + (side.y ? 0 : step.y) };
  end = (TdadPoint){ end.x - (side.x ? 0 : step.x), end.y - (side.y ? 0 : step.y) };
  return (TdadCurve){ start,
                      { start.x + lift.x + step.x, start.y + lift.y + step.y },
                      { end.x + lift.x - step.x, end.y + lift.y - step.y },
                      end };
}

static guint
count_hidden_samples (const TdadCurve *curve, const TdadOccupancy *cards)
{
  guint n_hidden = 0;

  for (guint i = 1; i < N_SAMPLES; i++) {
    TdadPoint point = tdad_curve_at (curve, (double)i / N_SAMPLES);

    if (cards && tdad_occupancy_find (cards, (TdadRect){ point.x, point.y, 0, 0 }))
      n_hidden++;
  }
  return n_hidden;
}

TdadCurve
tdad_route_find (TdadRect from, TdadRect to, const TdadOccupancy *cards)
{
  Side sideways = { to.x >= from.x ? 1 : -1, 0 }, upright = { 0, to.y >= from.y ? 1 : -1 };
  gboolean is_beside = fabs (to.x - from.x) >= (sideways.x > 0 ? from : to).width + LEAST_GAP;
  gboolean is_stacked = fabs (to.y - from.y) >= (upright.y > 0 ? from : to).height + LEAST_GAP;
  TdadCurve choices[] = {
    route_across (from, to, is_beside || !is_stacked ? sideways : upright),
    route_across (from, to, is_stacked ? upright : sideways),
    route_around (from, to, is_beside ? (Side){ 0, -1 } : (Side){ -1, 0 }),
    route_around (from, to, is_beside ? (Side){ 0, 1 } : (Side){ 1, 0 }),
  };
  guint best = 0, fewest = G_MAXUINT;

  for (guint i = 0; i < G_N_ELEMENTS (choices) && fewest > 0; i++) {
    guint n_hidden = count_hidden_samples (&choices[i], cards);

    if (n_hidden < fewest) {
      fewest = n_hidden;
      best = i;
    }
  }
  return choices[best];
}
