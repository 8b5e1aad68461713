#include "ui/insights/tdad-trend-chart.h"
#include "base/tdad-json.h"
#include "ui/insights/tdad-bar.h"
#include "ui/insights/tdad-trend-plot.h"
#include "ui/tdad-look.h"

struct _TdadTrendChart {
  GtkWidget parent_instance;
  GtkWidget *content;
  GtkLabel *title;
  GtkLabel *time;
  GtkWidget *legend;
  GtkWidget *plot; /* only takes up the room */
  TdadTrend trend;
  int marked; /* -1 for none */
};

G_DEFINE_FINAL_TYPE (TdadTrendChart, tdad_trend_chart, GTK_TYPE_WIDGET)

static int
count_periods (TdadTrendChart *self)
{
  return (int)tdad_json_length (self->trend.periods);
}

static void
mark (TdadTrendChart *self, int period)
{
  GtkWidget *entry = gtk_widget_get_first_child (self->legend);

  self->marked = MIN (period, count_periods (self) - 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (count_periods (self) == 0)
    return;

  guint shown = self->marked >= 0 ? self->marked : count_periods (self) - 1;
  g_autofree char *time = tdad_trend_dup_time (&self->trend, shown, FALSE);
  g_autofree char *values = tdad_trend_describe (&self->trend, shown);
  g_autofree char *name = g_strdup_printf ("%s, %s", gtk_label_get_text (self->title), values);
  tdad_look_set_text (self->time, time);
  for (guint i = 0; entry; i++, entry = gtk_widget_get_next_sibling (entry)) {
    g_autofree char *value = tdad_trend_dup_value (&self->trend, shown, i);

    tdad_look_set_text (GTK_LABEL (gtk_widget_get_last_child (entry)), value);
  }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static gboolean
find_plot (TdadTrendChart *self, graphene_rect_t *box)
{
  return count_periods (self) > 0 && gtk_widget_compute_bounds (self->plot, GTK_WIDGET (self), box);
}

static void
on_motion (TdadTrendChart *self, double x, double y)
{
  graphene_rect_t box;
  int period = find_plot (self, &box) && y >= box.origin.y
                   ? tdad_trend_plot_find (&self->trend, GTK_WIDGET (self), &box, x)
                   : -1;

  if (period != self->marked)
    mark (self, period);
}

static void
on_left (TdadTrendChart *self)
{
  mark (self, -1);
}

static gboolean
on_key (TdadTrendChart *self, guint key)
{
  int last = count_periods (self) - 1;
  int from = self->marked >= 0 ? self->marked : last;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    mark (self, MAX (from + (key == GDK_KEY_Left ? -1 : 1), 0));
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    mark (self, key == GDK_KEY_Home ? 0 : last);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

void
tdad_trend_chart_set_up (TdadTrendChart *self, const char *title, const TdadTrendKind *kind)
{
  self->trend.kind = kind;
  gtk_label_set_text (self->title, title);
  for (const TdadSeries *series = kind->series; series->label; series++)
    gtk_box_append (GTK_BOX (self->legend), tdad_legend_entry_new (series->color, ""));
}

void
tdad_trend_chart_show (TdadTrendChart *self, JsonObject *report)
{
  g_autoptr (GString) all = g_string_new (NULL);

  g_clear_pointer (&self->trend.periods, json_array_unref);
  self->trend.periods = json_array_ref (tdad_json_get_array (report, "periods"));
  self->trend.period_seconds = (gint64)tdad_json_get_number (report, "periodSeconds", 1);
  for (int i = 0; i < count_periods (self); i++) {
    g_autofree char *values = tdad_trend_describe (&self->trend, i);

    g_string_append_printf (all, "%s%s", i > 0 ? "; " : "", values);
  }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  all->str, -1);
  mark (self, self->marked);
}

static void
tdad_trend_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadTrendChart *self = TDAD_TREND_CHART (widget);
  graphene_rect_t box;

  gtk_widget_snapshot_child (widget, self->content, snapshot);
  if (find_plot (self, &box))
    tdad_trend_plot_draw (&self->trend, widget, snapshot, &box, self->marked);
}

static void
tdad_trend_chart_dispose (GObject *object)
{
  g_clear_pointer (&TDAD_TREND_CHART (object)->trend.periods, json_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (object), TDAD_TYPE_TREND_CHART);
  G_OBJECT_CLASS (tdad_trend_chart_parent_class)->dispose (object);
}

static void
tdad_trend_chart_class_init (TdadTrendChartClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_trend_chart_dispose;
  widget_class->snapshot = tdad_trend_chart_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("trend-chart"));
  gtk_widget_class_bind_template_child (widget_class, TdadTrendChart, content);
  gtk_widget_class_bind_template_child (widget_class, TdadTrendChart, title);
  gtk_widget_class_bind_template_child (widget_class, TdadTrendChart, time);
  gtk_widget_class_bind_template_child (widget_class, TdadTrendChart, legend);
  gtk_widget_class_bind_template_child (widget_class, TdadTrendChart, plot);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_left);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
}

static void
tdad_trend_chart_init (TdadTrendChart *self)
{
  self->marked = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
}
