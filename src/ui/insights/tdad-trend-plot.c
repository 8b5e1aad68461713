#include "ui/insights/tdad-trend-plot.h"
#include "base/tdad-json.h"
#include "ui/insights/tdad-axis.h"
#include "ui/tdad-look.h"
#include <math.h>

/* The margins and the room for labels grow with the text. */
#define LEFT_MARGIN 34
#define TOP_MARGIN 8
#define BOTTOM_MARGIN 22
#define MAX_GRID_STEPS 4
#define LABEL_ROOM 96
#define WIDEST_COLUMN 22

typedef struct {
  const TdadTrend *trend;
  GtkWidget *widget;
  graphene_rect_t area; /* within the axes */
  guint n_periods;
  guint n_series;
  double step; /* between grid lines */
  double top;
} Plot;

static Plot
lay_out (const TdadTrend *trend, GtkWidget *widget, const graphene_rect_t *box)
{
  double scale = tdad_look_get_text_scale (widget);
  float left = round (LEFT_MARGIN * scale), top = round (TOP_MARGIN * scale);
  Plot plot
      = { trend,
          widget,
          GRAPHENE_RECT_INIT (box->origin.x + left, box->origin.y + top, box->size.width - left,
                              box->size.height - top - round (BOTTOM_MARGIN * scale)),
          tdad_json_length (trend->periods),
          tdad_trend_count_series (trend),
          .top = 1 };

  for (guint i = 0; i < plot.n_periods; i++)
    plot.top = MAX (plot.top, tdad_trend_get_height (trend, i, plot.n_series));
  plot.step = tdad_axis_find_step (plot.top, MAX_GRID_STEPS);
  plot.top = ceil (plot.top / plot.step) * plot.step;
  return plot;
}

static double
get_pitch (const Plot *plot)
{
  return (double)plot->area.size.width / plot->n_periods;
}

static double
get_x (const Plot *plot, guint period)
{
  return plot->area.origin.x + (period + 0.5) * get_pitch (plot);
}

static double
get_y (const Plot *plot, double value)
{
  return round (plot->area.origin.y + plot->area.size.height * (1 - value / plot->top));
}

/* Of the upper edge of the first @n_series. */
static double
get_edge (const Plot *plot, guint period, guint n_series)
{
  return get_y (plot, tdad_trend_get_height (plot->trend, period, n_series));
}

static void
set_color (const Plot *plot, cairo_t *cr, guint series, double opacity)
{
  GdkRGBA color = tdad_look_get_color (plot->widget, plot->trend->kind->series[series].color);

  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha * opacity);
}

static void
draw_axes (const Plot *plot, GtkSnapshot *snapshot)
{
  const graphene_rect_t *area = &plot->area;
  double scale = tdad_look_get_text_scale (plot->widget);
  guint stride = (guint)ceil (LABEL_ROOM * scale / get_pitch (plot));

  for (guint i = 0; i * plot->step <= plot->top; i++) {
    double value = i * plot->step;
    g_autofree char *text = value >= 1e6    ? g_strdup_printf ("%gM", value / 1e6)
                            : value >= 1000 ? g_strdup_printf ("%gk", value / 1000)
                                            : g_strdup_printf ("%g", value);

    tdad_axis_draw_tint (
        plot->widget, snapshot,
        &GRAPHENE_RECT_INIT (area->origin.x, get_y (plot, value), area->size.width, 1),
        i == 0 ? 0.2F : 0.07F);
    tdad_axis_draw_label (plot->widget, snapshot, text, area->origin.x - 8, get_y (plot, value), 1);
  }
  for (guint i = (plot->n_periods - 1) % stride; i < plot->n_periods; i += stride) {
    g_autofree char *time = tdad_trend_dup_time (plot->trend, i, TRUE);
    g_autofree char *before
        = i >= stride ? tdad_trend_dup_time (plot->trend, i - stride, TRUE) : NULL;

    if (g_strcmp0 (time, before) != 0)
      tdad_axis_draw_label (plot->widget, snapshot, time, get_x (plot, i),
                            get_y (plot, 0) + 14 * scale, 0.5F);
  }
}

static void
draw_column (const Plot *plot, cairo_t *cr, guint period)
{
  double width = MAX (round (MIN (get_pitch (plot) * 0.7, WIDEST_COLUMN)), 1);
  double left = round (get_x (plot, period) - width / 2);
  double radius = MIN (3, width / 2);
  double edges[TDAD_MAX_SERIES + 1] = { get_y (plot, 0) };

  /* One failure among a thousand passes must still show. */
  for (guint i = 0; i < plot->n_series; i++)
    edges[i + 1] = MIN (get_edge (plot, period, i + 1),
                        edges[i] - (tdad_trend_get_value (plot->trend, period, i) > 0 ? 2 : 0));

  double top = edges[plot->n_series];
  cairo_save (cr);
  cairo_arc (cr, left + radius, top + radius, radius, G_PI, 1.5 * G_PI);
  cairo_arc (cr, left + width - radius, top + radius, radius, 1.5 * G_PI, 0);
  cairo_line_to (cr, left + width, edges[0] + radius);
  cairo_line_to (cr, left, edges[0] + radius);
  cairo_clip (cr);
  for (guint i = 0; i < plot->n_series; i++) {
    set_color (plot, cr, i, 1);
    cairo_rectangle (cr, left, edges[i + 1], width, edges[i] - edges[i + 1]);
    cairo_fill (cr);
  }
  cairo_restore (cr);
}

/* The curve is flat at each period, so that it never overshoots the real values. */
static void
trace_edge (const Plot *plot, cairo_t *cr, guint n_series, gboolean is_backwards)
{
  double left = plot->area.origin.x, right = left + plot->area.size.width;
  double x = is_backwards ? right : left;
  double y = get_edge (plot, is_backwards ? plot->n_periods - 1 : 0, n_series);

  cairo_line_to (cr, x, y);
  for (guint i = 0; i < plot->n_periods; i++) {
    guint period = is_backwards ? plot->n_periods - 1 - i : i;
    double next_x = get_x (plot, period), next_y = get_edge (plot, period, n_series);

    cairo_curve_to (cr, (x + next_x) / 2, y, (x + next_x) / 2, next_y, next_x, next_y);
    x = next_x;
    y = next_y;
  }
  cairo_line_to (cr, is_backwards ? left : right, y);
}

/* The area's upper line is clipped to the area, so the line disappears where the value is 0. */
static void
draw_area (const Plot *plot, cairo_t *cr, guint series)
{
  cairo_save (cr);
  trace_edge (plot, cr, series + 1, FALSE);
  trace_edge (plot, cr, series, TRUE);
  cairo_clip (cr);
  set_color (plot, cr, series, 0.38);
  cairo_paint (cr);
  trace_edge (plot, cr, series + 1, FALSE);
  set_color (plot, cr, series, 1);
  cairo_set_line_width (cr, 4);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_points (const Plot *plot, cairo_t *cr, guint period)
{
  for (guint i = 0; i < plot->n_series; i++) {
    if (tdad_trend_get_value (plot->trend, period, i) > 0) {
      set_color (plot, cr, i, 1);
      cairo_arc (cr, get_x (plot, period), get_edge (plot, period, i + 1) + 1, 4, 0, 2 * G_PI);
      cairo_fill (cr);
    }
  }
}

void
tdad_trend_plot_draw (const TdadTrend *trend, GtkWidget *widget, GtkSnapshot *snapshot,
                      const graphene_rect_t *box, int marked)
{
  Plot plot = lay_out (trend, widget, box);
  gboolean is_level = trend->kind->is_level;
  double mark_width = is_level ? 1 : round (MIN (get_pitch (&plot), 2 * WIDEST_COLUMN));

  draw_axes (&plot, snapshot);
  if (marked >= 0)
    tdad_axis_draw_tint (widget, snapshot,
                         &GRAPHENE_RECT_INIT (round (get_x (&plot, marked) - mark_width / 2),
                                              plot.area.origin.y, mark_width,
                                              plot.area.size.height),
                         is_level ? 0.45F : 0.09F);

  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, box);
  for (guint i = 0; is_level && i < plot.n_series; i++)
    draw_area (&plot, cr, i);
  for (guint i = 0; !is_level && i < plot.n_periods; i++)
    draw_column (&plot, cr, i);
  if (is_level && marked >= 0)
    draw_points (&plot, cr, marked);
  cairo_destroy (cr);
}

int
tdad_trend_plot_find (const TdadTrend *trend, GtkWidget *widget, const graphene_rect_t *box,
                      double x)
{
  Plot plot = lay_out (trend, widget, box);

  return CLAMP ((int)((x - plot.area.origin.x) / get_pitch (&plot)), 0, (int)plot.n_periods - 1);
}
