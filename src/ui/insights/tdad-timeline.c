#include "ui/insights/tdad-timeline.h"
#include "base/tdad-json.h"
#include "status/report/tdad-report-wording.h"
#include "ui/insights/tdad-axis.h"
#include "ui/insights/tdad-bar.h"
#include "ui/insights/tdad-insight-links.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-direction.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>
#include <math.h>

#define NAME_WIDTH 150
#define LANE_HEIGHT 26
#define STRETCH_HEIGHT 16
#define AXIS_HEIGHT 22
#define LEAST_STRETCH 4
#define LABEL_ROOM 90

/* A name has no times, and a stretch has them in seconds from the start of the run. */
typedef struct {
  GtkWidget *button;
  guint lane;
  gboolean is_name;
  double from;
  double to;
} Place;

struct _TdadTimeline {
  GtkWidget parent_instance;
  GArray *places;
  guint n_lanes;
  double began_at;
  double seconds;
};

G_DEFINE_FINAL_TYPE (TdadTimeline, tdad_timeline, GTK_TYPE_WIDGET)

/* Returns its colour, and sets @kind to the words for that. */
static const char *
classify (JsonObject *step, char **kind)
{
  const char *id = tdad_json_get_string (step, "step");
  const char *outcome = tdad_json_get_string (step, "outcome");
  gboolean is_landing = g_strcmp0 (id, "land") == 0;

  if (tdad_json_get_string (step, "agent")) {
    *kind = tdad_wording_dup_step (id, 1);
    return tdad_insight_get_step_color (id);
  }
  if (g_strcmp0 (outcome, "passed") == 0) {
    *kind = g_strdup (is_landing ? _("Ready to land") : _("Tests passed"));
    return is_landing ? "tdad_green" : "tdad_passed";
  }
  if (g_strcmp0 (outcome, "failed") != 0) {
    *kind = g_strdup (_("No result"));
    return "tdad_outline";
  }
  /* A job's tests are meant to fail until its fix is done, so only a landing's failure is red. */
  *kind = g_strdup (is_landing ? _("Did not land") : _("Tests failed"));
  return is_landing ? "tdad_red" : "tdad_grey";
}

static char *
describe (JsonObject *step, const char *title, double seconds)
{
  const char *agent = tdad_json_get_string (step, "agent");
  double usd = tdad_json_get_number (step, "costUsd", 0);
  g_autofree char *time = tdad_wording_dup_duration (seconds);
  g_autofree char *cost = usd > 0 ? tdad_wording_dup_cost (usd) : NULL;

  return g_strjoin (" · ", title, time, agent, cost, NULL);
}

static void
add_place (TdadTimeline *self, Place place)
{
  place.lane = self->n_lanes;
  gtk_widget_add_css_class (place.button, "flat");
  gtk_widget_add_css_class (place.button, place.is_name ? "lane-name" : "stretch");
  gtk_widget_set_parent (place.button, GTK_WIDGET (self));
  g_array_append_val (self->places, place);
}

static void
add_stretch (TdadTimeline *self, const char *feature, JsonObject *step, GHashTable *colors,
             GtkBox *legend)
{
  g_autofree char *kind = NULL;
  const char *color = classify (step, &kind);
  guint attempt = tdad_json_get_count (step, "attempt");
  g_autofree char *what = attempt > 1
                              ? tdad_wording_dup_step (tdad_json_get_string (step, "step"), attempt)
                              : g_strdup (kind);
  g_autofree char *title = g_strjoin (" · ", feature, what, NULL);
  Place place = { .from = tdad_json_get_number (step, "beganAt", 0) - self->began_at,
                  .to = tdad_json_get_number (step, "endedAt", 0) - self->began_at };
  g_autofree char *details = describe (step, title, place.to - place.from);
  GtkWidget *bar = tdad_bar_new ();

  tdad_bar_add (TDAD_BAR (bar), color, 1);
  place.button = g_object_new (GTK_TYPE_BUTTON, "child", bar, "tooltip-text", details, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (place.button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  details, -1);
  tdad_insight_link_log (place.button, step, title);
  add_place (self, place);
  if (legend && g_hash_table_add (colors, (gpointer)color))
    gtk_box_append (legend, tdad_legend_entry_new (color, kind));
}

GtkWidget *
tdad_timeline_new (const TdadProject *project, JsonObject *run, guint first, GtkBox *legend)
{
  TdadTimeline *self = g_object_new (TDAD_TYPE_TIMELINE, NULL);
  JsonArray *jobs = tdad_json_get_array (run, "jobs");
  g_autoptr (GHashTable) colors = g_hash_table_new (g_str_hash, g_str_equal);

  self->began_at = tdad_json_get_number (run, "beganAt", 0);
  self->seconds = MAX (tdad_json_get_number (run, "endedAt", 0) - self->began_at, 0.001);
  for (; first + self->n_lanes < tdad_json_length (jobs) && self->n_lanes < TDAD_TIMELINE_MAX_LANES;
       self->n_lanes++) {
    JsonObject *job = tdad_json_object_at (jobs, first + self->n_lanes);
    JsonArray *steps = tdad_json_get_array (job, "steps");
    g_autofree char *feature = tdad_insight_dup_feature (project, job);
    GtkWidget *name = gtk_button_new_with_label (feature);

    g_object_set (gtk_button_get_child (GTK_BUTTON (name)), "xalign", 0.0, "ellipsize",
                  PANGO_ELLIPSIZE_END, NULL);
    tdad_insight_link_feature (name, job);
    add_place (self, (Place){ name, .is_name = TRUE });
    for (guint i = 0; i < tdad_json_length (steps); i++)
      add_stretch (self, feature, tdad_json_object_at (steps, i), colors, legend);
  }
  return tdad_keep_left_to_right (self);
}

static int
grow_with_text (TdadTimeline *self, int pixels)
{
  return (int)round (pixels * tdad_look_get_text_scale (GTK_WIDGET (self)));
}

static int
get_x (TdadTimeline *self, double seconds)
{
  int left = grow_with_text (self, NAME_WIDTH);
  int room = gtk_widget_get_width (GTK_WIDGET (self)) - left - LEAST_STRETCH;

  return left + (int)round (room * seconds / self->seconds);
}

static void
tdad_timeline_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  TdadTimeline *self = TDAD_TIMELINE (widget);

  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                            ? grow_with_text (self, 2 * NAME_WIDTH)
                            : (int)self->n_lanes * grow_with_text (self, LANE_HEIGHT)
                                  + grow_with_text (self, AXIS_HEIGHT);
}

static void
tdad_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadTimeline *self = TDAD_TIMELINE (widget);
  int lane_height = grow_with_text (self, LANE_HEIGHT);

  /* A short stretch is drawn wider than it was, and pushes the next one along. */
  for (guint i = 0, free_from = 0; i < self->places->len; i++) {
    const Place *place = &g_array_index (self->places, Place, i);
    int left = MIN (MAX (get_x (self, place->from), (int)free_from), width - LEAST_STRETCH),
        top = (int)place->lane * lane_height;
    GtkAllocation name = { 0, top, get_x (self, 0) - 8, lane_height };
    GtkAllocation stretch
        = { left, top + (lane_height - STRETCH_HEIGHT) / 2,
            MAX (get_x (self, place->to) - left - 1, LEAST_STRETCH), STRETCH_HEIGHT };
    GtkRequisition least;

    /* A tall script may need more than a lane has. */
    gtk_widget_get_preferred_size (place->button, &least, NULL);
    name.height = MAX (name.height, least.height);
    gtk_widget_size_allocate (place->button, place->is_name ? &name : &stretch, -1);
    free_from = place->is_name ? 0 : stretch.x + stretch.width + 1;
  }
}

/* Whole seconds, minutes or hours. */
static double
find_tick (double seconds, guint count)
{
  double unit = seconds / count > 1200 ? 3600 : seconds / count > 20 ? 60 : 1;

  return unit * tdad_axis_find_step (seconds / unit, count);
}

static void
tdad_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadTimeline *self = TDAD_TIMELINE (widget);
  float bottom = self->n_lanes * grow_with_text (self, LANE_HEIGHT);
  double tick = find_tick (self->seconds, (gtk_widget_get_width (widget) - get_x (self, 0))
                                              / grow_with_text (self, LABEL_ROOM));

  for (guint i = 0; i * tick <= self->seconds; i++) {
    g_autofree char *text = i > 0 ? tdad_wording_dup_duration (i * tick) : g_strdup ("0");
    float x = get_x (self, i * tick);

    tdad_axis_draw_tint (widget, snapshot, &GRAPHENE_RECT_INIT (x, 0, 1, bottom),
                         i == 0 ? 0.2F : 0.07F);
    tdad_axis_draw_label (widget, snapshot, text, x, bottom + grow_with_text (self, 14), 0.5F);
  }
  GTK_WIDGET_CLASS (tdad_timeline_parent_class)->snapshot (widget, snapshot);
}

static void
clear_place (gpointer place)
{
  gtk_widget_unparent (((Place *)place)->button);
}

static void
tdad_timeline_dispose (GObject *object)
{
  g_clear_pointer (&TDAD_TIMELINE (object)->places, g_array_unref);
  G_OBJECT_CLASS (tdad_timeline_parent_class)->dispose (object);
}

static void
tdad_timeline_class_init (TdadTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_timeline_dispose;
  widget_class->measure = tdad_timeline_measure;
  widget_class->size_allocate = tdad_timeline_size_allocate;
  widget_class->snapshot = tdad_timeline_snapshot;
  gtk_widget_class_set_css_name (widget_class, "tdad-timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tdad_timeline_init (TdadTimeline *self)
{
  self->places = g_array_new (FALSE, FALSE, sizeof (Place));
  g_array_set_clear_func (self->places, clear_place);
}
