#include "ui/canvas/tdad-canvas-page.h"
#include "ui/canvas/tdad-canvas-input.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadCanvasPage {
  AdwBin parent_instance;
  TdadCanvas *canvas;
  GtkWidget *controls;
  GtkLabel *zoom_label;
  GtkWidget *empty_page;
  GtkLabel *add_command;
  GtkWidget *unreadable_page;
};

G_DEFINE_FINAL_TYPE (TdadCanvasPage, tdad_canvas_page, ADW_TYPE_BIN)

static void
step_zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadCanvas *canvas = TDAD_CANVAS_PAGE (widget)->canvas;
  int direction = g_str_equal (action, "canvas.zoom-in") ? 1 : -1;

  tdad_canvas_zoom (canvas, tdad_zoom_step (tdad_canvas_get_viewport (canvas)->zoom, direction),
                    NULL);
}

static void
reset_zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_canvas_zoom (TDAD_CANVAS_PAGE (widget)->canvas, 1, NULL);
}

static void
fit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_canvas_fit (TDAD_CANVAS_PAGE (widget)->canvas);
}

static void
on_viewport_changed (TdadCanvasPage *self)
{
  double zoom = tdad_canvas_get_viewport (self->canvas)->zoom;
  /* Translators: the zoom, such as 100% */
  g_autofree char *text = g_strdup_printf (_("%.0f%%"), zoom * 100);

  tdad_look_set_text (self->zoom_label, text);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.zoom-in", zoom < TDAD_ZOOM_MAX);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.zoom-out", zoom > TDAD_ZOOM_MIN);
}

static char *
dup_add_command (const TdadNode *folder)
{
  g_autofree char *path = g_shell_quote (folder->key);
  g_autofree char *title = g_shell_quote (_("Sign in"));

  if (!folder->parent)
    return g_strdup_printf ("tdad add %s", title);
  return g_strdup_printf ("tdad add %s --folder %s", title, path);
}

static void
on_navigated (TdadCanvasPage *self, TdadChange change, TdadNavigator *navigator)
{
  const TdadNode *folder = tdad_navigator_get_folder (navigator);
  gboolean has_cards = folder->children->len > 0;
  g_autofree char *command = dup_add_command (folder);

  tdad_look_set_text (self->add_command, command);
  gtk_widget_set_visible (self->controls, has_cards);
  gtk_widget_set_visible (self->empty_page, !has_cards && !folder->is_unreadable);
  gtk_widget_set_visible (self->unreadable_page, !has_cards && folder->is_unreadable);
}

void
tdad_canvas_page_bind (TdadCanvasPage *self, TdadNavigator *navigator, TdadEditor *editor)
{
  g_signal_connect_object (self->canvas, "viewport-changed", G_CALLBACK (on_viewport_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  tdad_canvas_bind (self->canvas, navigator);
  tdad_canvas_input_attach (self->canvas, navigator);
  on_navigated (self, TDAD_CHANGE_STATUS, navigator);
}

static gboolean
tdad_canvas_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_CANVAS_PAGE (widget)->canvas));
}

static void
tdad_canvas_page_class_init (TdadCanvasPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = tdad_canvas_page_grab_focus;
  g_type_ensure (TDAD_TYPE_CANVAS);
  gtk_widget_class_install_action (widget_class, "canvas.zoom-in", NULL, step_zoom);
  gtk_widget_class_install_action (widget_class, "canvas.zoom-out", NULL, step_zoom);
  gtk_widget_class_install_action (widget_class, "canvas.zoom-reset", NULL, reset_zoom);
  gtk_widget_class_install_action (widget_class, "canvas.fit", NULL, fit);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("canvas-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, canvas);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, controls);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, zoom_label);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, empty_page);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, add_command);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, unreadable_page);
}

static void
tdad_canvas_page_init (TdadCanvasPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
