#include "ui/canvas/tdad-canvas-page.h"
#include "ui/canvas/tdad-canvas-input.h"
#include "ui/canvas/tdad-canvas-menu.h"
#include "ui/canvas/tdad-canvas-shortcuts.h"
#include "ui/canvas/tdad-graph-actions.h"
#include "ui/canvas/tdad-minimap.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

/* On a lower canvas it would hide more than it shows. */
#define LEAST_HEIGHT_FOR_MINIMAP 340

struct _TdadCanvasPage {
  AdwBin parent_instance;
  TdadCanvas *canvas;
  GtkWidget *controls;
  GtkLabel *zoom_label;
  GtkWidget *empty_page;
  GtkWidget *unreadable_page;
  TdadMinimap *minimap;
  GtkWidget *menu;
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
on_menu_closed (TdadCanvasPage *self)
{
  tdad_board_set_held (tdad_canvas_get_board (self->canvas), FALSE);
}

static void
pop_up_menu (TdadCanvasPage *self, TdadPoint view)
{
  g_autoptr (GMenuModel) model = tdad_canvas_menu_new (
      tdad_canvas_get_board (self->canvas),
      tdad_viewport_to_world (tdad_canvas_get_viewport (self->canvas), view));

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model (model);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ view.x, view.y, 1, 1 });
  g_signal_connect_object (self->menu, "closed", G_CALLBACK (on_menu_closed), self,
                           G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
show_menu_at (GtkWidget *widget, const char *action, GVariant *place)
{
  TdadPoint view;

  g_variant_get (place, "(dd)", &view.x, &view.y);
  pop_up_menu (TDAD_CANVAS_PAGE (widget), view);
}

static void
show_menu (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadCanvasPage *self = TDAD_CANVAS_PAGE (widget);
  TdadBoard *board = tdad_canvas_get_board (self->canvas);
  const TdadViewport *viewport = tdad_canvas_get_viewport (self->canvas);
  const TdadRect *card
      = tdad_scene_get_rect (tdad_board_get_scene (board), tdad_board_get_cursor (board));

  tdad_canvas_reveal_cursor (self->canvas);
  pop_up_menu (
      self, tdad_viewport_to_view (
                viewport, tdad_rect_center (card ? *card : tdad_viewport_get_visible (viewport))));
}

static gboolean
is_all_in_view (TdadCanvasPage *self)
{
  const TdadScene *scene = tdad_board_get_scene (tdad_canvas_get_board (self->canvas));
  TdadRect visible = tdad_viewport_get_visible (tdad_canvas_get_viewport (self->canvas));
  TdadRect both = tdad_rect_union (visible, scene->bounds);

  return scene->nodes->len == 0
         || (both.width < visible.width + 1 && both.height < visible.height + 1);
}

static void
on_viewport_changed (TdadCanvasPage *self)
{
  double zoom = tdad_canvas_get_viewport (self->canvas)->zoom;
  /* Translators: the zoom, such as 100% */
  g_autofree char *text = g_strdup_printf (_("%.0f%%"), zoom * 100);

  tdad_look_set_text (self->zoom_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->minimap),
                          tdad_canvas_get_viewport (self->canvas)->height
                                  >= LEAST_HEIGHT_FOR_MINIMAP
                              && !is_all_in_view (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.zoom-in", zoom < TDAD_ZOOM_MAX);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.zoom-out", zoom > TDAD_ZOOM_MIN);
}

static void
on_navigated (TdadCanvasPage *self, TdadChange change, TdadNavigator *navigator)
{
  const TdadNode *folder = tdad_navigator_get_folder (navigator);
  gboolean has_cards = folder->children->len > 0;

  gtk_widget_set_visible (self->controls, has_cards);
  gtk_widget_set_visible (self->empty_page, !has_cards && !folder->is_unreadable);
  gtk_widget_set_visible (self->unreadable_page, !has_cards && folder->is_unreadable);
}

void
tdad_canvas_page_bind (TdadCanvasPage *self, TdadNavigator *navigator, TdadEditor *editor)
{
  g_autoptr (TdadBoard) board = tdad_board_new (editor);
  g_autoptr (GSimpleActionGroup) actions = NULL;

  g_signal_connect_object (self->canvas, "viewport-changed", G_CALLBACK (on_viewport_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  tdad_canvas_bind (self->canvas, board);
  tdad_canvas_attach_pointer (self->canvas);
  tdad_canvas_attach_drags (self->canvas);
  tdad_canvas_attach_keys (self->canvas);
  tdad_minimap_bind (self->minimap, self->canvas);
  actions = tdad_graph_actions_new (self->canvas);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "graph", G_ACTION_GROUP (actions));
  tdad_canvas_shortcuts_attach (GTK_WIDGET (self));
  on_navigated (self, TDAD_CHANGE_STATUS, navigator);
}

static gboolean
tdad_canvas_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_CANVAS_PAGE (widget)->canvas));
}

static void
tdad_canvas_page_dispose (GObject *object)
{
  g_clear_pointer (&TDAD_CANVAS_PAGE (object)->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (tdad_canvas_page_parent_class)->dispose (object);
}

static void
tdad_canvas_page_class_init (TdadCanvasPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_canvas_page_dispose;
  widget_class->grab_focus = tdad_canvas_page_grab_focus;
  g_type_ensure (TDAD_TYPE_CANVAS);
  g_type_ensure (TDAD_TYPE_MINIMAP);
  gtk_widget_class_install_action (widget_class, "canvas.menu", NULL, show_menu);
  gtk_widget_class_install_action (widget_class, "canvas.menu-at", "(dd)", show_menu_at);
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
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, minimap);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, unreadable_page);
}

static void
tdad_canvas_page_init (TdadCanvasPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
