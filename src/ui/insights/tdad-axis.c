#include "ui/insights/tdad-axis.h"
#include "ui/tdad-look.h"
#include <math.h>

double
tdad_axis_find_step (double top, guint count)
{
  double step = 1;

  for (guint i = 0; step * count < top; i++)
    step *= i % 3 == 1 ? 2.5 : 2;
  return step;
}

void
tdad_axis_draw_label (GtkWidget *widget, GtkSnapshot *snapshot, const char *text, float x, float y,
                      float xalign)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GdkRGBA color = tdad_look_get_color (widget, "tdad_quiet");
  int width, height;

  pango_attr_list_insert (attributes, pango_attr_scale_new (0.8));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);
  x = MAX (MIN (x - xalign * width, gtk_widget_get_width (widget) - width), 0);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (roundf (x), roundf (y - height / 2.0F)));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

void
tdad_axis_draw_tint (GtkWidget *widget, GtkSnapshot *snapshot, const graphene_rect_t *box,
                     float opacity)
{
  GdkRGBA color = tdad_look_get_color (widget, "window_fg_color");

  color.alpha = opacity;
  gtk_snapshot_append_color (snapshot, &color, box);
}
