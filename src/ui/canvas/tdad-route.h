#pragma once
#include "ui/canvas/tdad-occupancy.h"

/* Finds the curve along which an arrow is drawn between two cards. */

/* A route stays within this distance of the rectangle around its two cards. */
#define TDAD_ROUTE_REACH 48

/* A cubic Bézier curve. */
typedef struct {
  TdadPoint start, start_control, end_control, end;
} TdadCurve;

TdadPoint tdad_curve_at (const TdadCurve *self, double t);
double tdad_curve_measure_distance (const TdadCurve *self, TdadPoint point);

/* A curve from one card's border to the other's. Where it can, it passes behind no card, because
 * an edge that does looks like two. @cards may be NULL. */
TdadCurve tdad_route_find (TdadRect from, TdadRect to, const TdadOccupancy *cards);
