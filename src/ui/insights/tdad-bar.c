#include "ui/insights/tdad-bar.h"
#include "ui/tdad-look.h"
#include <math.h>

#define RADIUS 4
#define GAP 2
#define LEAST_WIDTH 3

typedef struct {
  const char *color;
  double share;
} Stretch;

struct _TdadBar {
  GtkWidget parent_instance;
  GArray *stretches;
};

G_DEFINE_FINAL_TYPE (TdadBar, tdad_bar, GTK_TYPE_WIDGET)

GtkWidget *
tdad_bar_new (void)
{
  return g_object_new (TDAD_TYPE_BAR, NULL);
}

void
tdad_bar_add (TdadBar *self, const char *color, double share)
{
  Stretch stretch = { color, share };

  if (share > 0)
    g_array_append_val (self->stretches, stretch);
}

GtkWidget *
tdad_legend_entry_new (const char *color, const char *text)
{
  GtkWidget *entry = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5);
  GtkWidget *dot = tdad_bar_new ();

  tdad_bar_add (TDAD_BAR (dot), color, 1);
  gtk_widget_add_css_class (dot, "dot");
  gtk_widget_set_valign (dot, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (entry), dot);
  gtk_box_append (GTK_BOX (entry), g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize",
                                                 PANGO_ELLIPSIZE_END, NULL));
  return entry;
}

static void
tdad_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GArray *stretches = TDAD_BAR (widget)->stretches;
  int width = gtk_widget_get_width (widget);
  double done = 0;

  for (guint i = 0; i < stretches->len; i++) {
    const Stretch *stretch = &g_array_index (stretches, Stretch, i);
    GdkRGBA color = tdad_look_get_color (widget, stretch->color);
    float left = roundf (done * width);
    float right = roundf ((done += stretch->share) * width) - (i + 1 < stretches->len ? GAP : 0);
    graphene_rect_t box = GRAPHENE_RECT_INIT (left, 0, MAX (right - left, LEAST_WIDTH),
                                              gtk_widget_get_height (widget));
    GskRoundedRect outline;

    if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
      box.origin.x = width - left - box.size.width;
    gsk_rounded_rect_init_from_rect (&outline, &box, MIN (RADIUS, box.size.width / 2));
    gtk_snapshot_push_rounded_clip (snapshot, &outline);
    gtk_snapshot_append_color (snapshot, &color, &box);
    gtk_snapshot_pop (snapshot);
  }
}

static void
tdad_bar_finalize (GObject *object)
{
  g_array_unref (TDAD_BAR (object)->stretches);
  G_OBJECT_CLASS (tdad_bar_parent_class)->finalize (object);
}

static void
tdad_bar_class_init (TdadBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_bar_finalize;
  widget_class->snapshot = tdad_bar_snapshot;
  gtk_widget_class_set_css_name (widget_class, "tdad-bar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
tdad_bar_init (TdadBar *self)
{
  self->stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
}
