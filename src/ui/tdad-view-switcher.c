#include "ui/tdad-view-switcher.h"
#include "ui/tdad-look.h"

/* From this width on the buttons fit beside whatever else the header bar may come to show, so they
 * stay where they are when a run starts. */
#define WIDE_WINDOW 1100

struct _TdadViewSwitcher {
  GtkWidget parent_instance;
  GtkWidget *buttons;
  GHashTable *badges; /* a GtkLabel for each name */
  AdwBin *bottom_bar;
  gboolean is_in_wide_window;
  gboolean has_room;
  guint move_source;
};

G_DEFINE_FINAL_TYPE (TdadViewSwitcher, tdad_view_switcher, GTK_TYPE_WIDGET)

enum { PROP_BOTTOM_BAR = 1 };

void
tdad_view_switcher_add (TdadViewSwitcher *self, const char *name, const char *label,
                        const char *tooltip)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *badge = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_CENTER,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "focus-on-click", FALSE,
                                    "has-frame", FALSE, "tooltip-text", tooltip, NULL);

  gtk_box_append (GTK_BOX (box), gtk_label_new (label));
  gtk_box_append (GTK_BOX (box), badge);
  gtk_widget_add_css_class (badge, "count");
  gtk_widget_set_name (button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "view.show");
  gtk_box_append (GTK_BOX (self->buttons), button);
  g_hash_table_insert (self->badges, g_strdup (name), badge);
}

void
tdad_view_switcher_set_count (TdadViewSwitcher *self, const char *name, guint count,
                              const char *description)
{
  GtkWidget *badge = g_hash_table_lookup (self->badges, name);
  g_autofree char *text = count > 0 ? g_strdup_printf ("%u", count) : NULL;

  tdad_look_show_text (GTK_LABEL (badge), text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_ancestor (badge, GTK_TYPE_BUTTON)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, count > 0 ? description : "",
                                  -1);
}

static gboolean
holds_buttons (TdadViewSwitcher *self)
{
  return gtk_widget_get_parent (self->buttons) == GTK_WIDGET (self);
}

static gboolean
move_buttons (gpointer data)
{
  TdadViewSwitcher *self = data;

  self->move_source = 0;
  gtk_widget_queue_resize (GTK_WIDGET (self));
  if (self->has_room == holds_buttons (self))
    return G_SOURCE_REMOVE;
  if (self->has_room) {
    adw_bin_set_child (self->bottom_bar, NULL);
    gtk_widget_set_parent (self->buttons, GTK_WIDGET (self));
  } else {
    gtk_widget_unparent (self->buttons);
    adw_bin_set_child (self->bottom_bar, self->buttons);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->bottom_bar), !self->has_room);
  return G_SOURCE_REMOVE;
}

static int
measure_buttons (TdadViewSwitcher *self, GtkOrientation orientation)
{
  int size;

  gtk_widget_measure (self->buttons, orientation, -1, NULL, &size, NULL, NULL);
  return size;
}

static void
tdad_view_switcher_measure (GtkWidget *widget, GtkOrientation orientation, int for_size,
                            int *minimum, int *natural, int *minimum_baseline,
                            int *natural_baseline)
{
  TdadViewSwitcher *self = TDAD_VIEW_SWITCHER (widget);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = measure_buttons (self, orientation);
  else if (self->is_in_wide_window)
    *natural = measure_buttons (self, orientation);
}

static void
tdad_view_switcher_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadViewSwitcher *self = TDAD_VIEW_SWITCHER (widget);
  int needed = measure_buttons (self, GTK_ORIENTATION_HORIZONTAL);
  int window_width = gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (widget)));
  gboolean was_wide = self->is_in_wide_window;

  self->is_in_wide_window = window_width >= WIDE_WINDOW;
  self->has_room = width >= needed && self->is_in_wide_window;
  if (holds_buttons (self))
    gtk_widget_allocate (self->buttons, MAX (width, needed), height, -1, NULL);
  /* No widget may get another parent during a layout. */
  if ((self->has_room != holds_buttons (self) || was_wide != self->is_in_wide_window)
      && !self->move_source)
    self->move_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, move_buttons, self, NULL);
}

/* A widget that only moves is not laid out again. */
static void
tdad_view_switcher_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_view_switcher_parent_class)->realize (widget);
  g_signal_connect_object (gtk_native_get_surface (gtk_widget_get_native (widget)), "notify::width",
                           G_CALLBACK (gtk_widget_queue_allocate), widget, G_CONNECT_SWAPPED);
}

static void
tdad_view_switcher_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_set_object (&TDAD_VIEW_SWITCHER (object)->bottom_bar, g_value_get_object (value));
}

static void
tdad_view_switcher_dispose (GObject *object)
{
  TdadViewSwitcher *self = TDAD_VIEW_SWITCHER (object);

  g_clear_handle_id (&self->move_source, g_source_remove);
  if (self->buttons && holds_buttons (self))
    gtk_widget_unparent (self->buttons);
  g_clear_object (&self->buttons);
  g_clear_object (&self->bottom_bar);
  g_clear_pointer (&self->badges, g_hash_table_unref);
  G_OBJECT_CLASS (tdad_view_switcher_parent_class)->dispose (object);
}

static void
tdad_view_switcher_class_init (TdadViewSwitcherClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = tdad_view_switcher_set_property;
  object_class->dispose = tdad_view_switcher_dispose;
  widget_class->realize = tdad_view_switcher_realize;
  widget_class->measure = tdad_view_switcher_measure;
  widget_class->size_allocate = tdad_view_switcher_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  g_object_class_install_property (object_class, PROP_BOTTOM_BAR,
                                   g_param_spec_object ("bottom-bar", NULL, NULL, ADW_TYPE_BIN,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
tdad_view_switcher_init (TdadViewSwitcher *self)
{
  self->is_in_wide_window = TRUE;
  self->badges = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->buttons = g_object_ref_sink (
      g_object_new (GTK_TYPE_BOX, "spacing", 3, "halign", GTK_ALIGN_CENTER, NULL));
  gtk_widget_add_css_class (self->buttons, "view-switcher");
  gtk_widget_set_parent (self->buttons, GTK_WIDGET (self));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
