#include "ui/tdad-field.h"

#define DATA_KEY "tdad-field"

struct _TdadField {
  GObject parent_instance;
  GObject *holder; /* has the "text" property: the row, or the view's buffer */
  char *stored;
  gboolean is_typed_in;
};

G_DEFINE_FINAL_TYPE (TdadField, tdad_field, G_TYPE_OBJECT)

static guint committed_signal;

static char *
dup_text (TdadField *self)
{
  char *text;

  g_object_get (self->holder, "text", &text, NULL);
  return text;
}

void
tdad_field_reset (TdadField *self, const char *stored)
{
  g_autofree char *shown = dup_text (self);

  g_free (self->stored);
  self->stored = g_strdup (stored);
  if (!g_str_equal (shown, stored))
    g_object_set (self->holder, "text", stored, NULL);
  self->is_typed_in = FALSE;
}

/* An unchanged @stored is ignored, since it may come from before the user's last edit was saved. */
void
tdad_field_follow (TdadField *self, const char *stored)
{
  if (!self->is_typed_in && g_strcmp0 (self->stored, stored) != 0)
    tdad_field_reset (self, stored);
}

void
tdad_field_commit (TdadField *self)
{
  g_autofree char *text = self->is_typed_in ? dup_text (self) : NULL;

  self->is_typed_in = FALSE;
  if (text)
    g_signal_emit (self, committed_signal, 0, text);
}

static void
on_changed (TdadField *self)
{
  self->is_typed_in = TRUE;
}

static void
tdad_field_finalize (GObject *object)
{
  g_free (TDAD_FIELD (object)->stored);
  G_OBJECT_CLASS (tdad_field_parent_class)->finalize (object);
}

static void
tdad_field_class_init (TdadFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_field_finalize;
  committed_signal = g_signal_new ("committed", TDAD_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tdad_field_init (TdadField *self)
{
}

TdadField *
tdad_field_get_for (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), DATA_KEY);
}

TdadField *
tdad_field_attach (GtkWidget *widget)
{
  TdadField *self = g_object_new (TDAD_TYPE_FIELD, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->holder = GTK_IS_TEXT_VIEW (widget)
                     ? G_OBJECT (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)))
                     : G_OBJECT (widget);
  g_signal_connect_object (self->holder, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  if (GTK_IS_EDITABLE (widget))
    g_signal_connect_object (gtk_editable_get_delegate (GTK_EDITABLE (widget)), "activate",
                             G_CALLBACK (tdad_field_commit), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "leave", G_CALLBACK (tdad_field_commit), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (widget, "unmap", G_CALLBACK (tdad_field_commit), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (widget, focus);
  g_object_set_data_full (G_OBJECT (widget), DATA_KEY, self, g_object_unref);
  return self;
}
