#include "ui/tdad-meter.h"
#include "ui/tdad-look.h"

struct _TdadMeter {
  GtkWidget parent_instance;
  guint n_features;
  guint n_in_state[TDAD_N_STATES];
};

G_DEFINE_FINAL_TYPE (TdadMeter, tdad_meter, GTK_TYPE_WIDGET)

void
tdad_meter_show (TdadMeter *self, const TdadNodeStatus *folder)
{
  self->n_features = folder->n_features;
  memcpy (self->n_in_state, folder->n_in_state, sizeof self->n_in_state);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Pending features are the part that stays empty. */
static void
tdad_meter_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadMeter *self = TDAD_METER (widget);
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  float done = 0;

  for (TdadState state = 0; state < TDAD_N_STATES; state++)
    if (state != TDAD_STATE_PENDING && self->n_in_state[state] > 0) {
      GdkRGBA color = tdad_look_get_state_color (widget, state);
      float width
          = (float)gtk_widget_get_width (widget) * self->n_in_state[state] / self->n_features;
      float x = is_mirrored ? gtk_widget_get_width (widget) - done - width : done;

      gtk_snapshot_append_color (snapshot, &color,
                                 &GRAPHENE_RECT_INIT (x, 0, width, gtk_widget_get_height (widget)));
      done += width;
    }
}

static void
tdad_meter_class_init (TdadMeterClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = tdad_meter_snapshot;
  gtk_widget_class_set_css_name (widget_class, "tdad-meter");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
tdad_meter_init (TdadMeter *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
