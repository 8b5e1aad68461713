#include "ui/tdad-meter.h"
#include "ui/tdad-look.h"

struct _TdadMeter {
  GtkWidget parent_instance;
  TdadTally tally;
};

G_DEFINE_FINAL_TYPE (TdadMeter, tdad_meter, GTK_TYPE_WIDGET)

void
tdad_meter_show (TdadMeter *self, const TdadNodeStatus *folder)
{
  self->tally = folder->tally;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Features that are yet to be built are the part that stays empty. */
static void
tdad_meter_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TdadMeter *self = TDAD_METER (widget);
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  const TdadTally *tally = &self->tally;
  const struct {
    TdadTone tone;
    guint count;
  } parts[] = {
    { TDAD_TONE_GREEN, tally->in_tone[TDAD_TONE_GREEN] },
    { TDAD_TONE_BLUE, tally->in_tone[TDAD_TONE_BLUE] },
    { TDAD_TONE_AMBER, tally->in_tone[TDAD_TONE_AMBER] },
    { TDAD_TONE_RED, tally->in_tone[TDAD_TONE_RED] },
    { TDAD_TONE_GREY, tally->in_condition[TDAD_CONDITION_STALE] },
  };
  float done = 0;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i].count > 0) {
      GdkRGBA color = tdad_look_get_tone_color (widget, parts[i].tone);
      float width = (float)gtk_widget_get_width (widget) * parts[i].count / tally->total;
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
