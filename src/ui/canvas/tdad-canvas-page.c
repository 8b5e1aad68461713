#include "ui/canvas/tdad-canvas-page.h"
#include "graph/tdad-lookup.h"
#include "ui/canvas/tdad-canvas-input.h"
#include "ui/canvas/tdad-canvas-menu.h"
#include "ui/canvas/tdad-canvas-shortcuts.h"
#include "ui/canvas/tdad-graph-actions.h"
#include "ui/canvas/tdad-minimap.h"
#include "ui/canvas/tdad-selection-note.h"
#include "ui/tdad-look.h"
#include "ui/tdad-view-context.h"
#include <glib/gi18n.h>

/* On a smaller canvas it would hide more than it shows. */
#define LEAST_WIDTH_FOR_MINIMAP 540
#define LEAST_HEIGHT_FOR_MINIMAP 340

/* On a narrower canvas the note goes below the toolbar. */
#define LEAST_WIDTH_FOR_NOTE_BESIDE 600

struct _TdadCanvasPage {
  AdwBin parent_instance;
  TdadCanvas *canvas;
  GtkWidget *tools;
  GtkLabel *note;
  char *note_markup; /* about the selection */
  char *link_target;
  guint link_source;
  GtkWidget *controls;
  GtkWidget *folder_controls;
  GtkLabel *zoom_label;
  GtkWidget *empty_page;
  GtkWidget *unreadable_page;
  TdadMinimap *minimap;
  GtkWidget *menu;
};

static void view_init (TdadViewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TdadCanvasPage, tdad_canvas_page, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (TDAD_TYPE_VIEW, view_init))

static void
find (TdadView *view)
{
  gtk_widget_activate_action (GTK_WIDGET (view), "graph.search", NULL);
}

static void
view_init (TdadViewInterface *iface)
{
  iface->find = find;
}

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

  /* A frame can be larger than the view. */
  TdadRect near = card ? tdad_rect_for_card ((TdadPoint){ card->x, card->y })
                       : tdad_viewport_get_visible (viewport);
  pop_up_menu (self, tdad_viewport_to_view (viewport, tdad_rect_center (near)));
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
update_note (TdadCanvasPage *self)
{
  const TdadSketch *sketch = tdad_canvas_get_sketch (self->canvas);
  g_autofree char *hint = sketch->hint ? g_markup_escape_text (sketch->hint, -1) : NULL;
  const char *markup = sketch->kind == TDAD_SKETCH_NONE ? self->note_markup : hint;
  gboolean is_beside
      = tdad_canvas_get_viewport (self->canvas)->width >= LEAST_WIDTH_FOR_NOTE_BESIDE;
  GtkRequisition tools;

  gtk_widget_set_visible (GTK_WIDGET (self->note), markup != NULL);
  if (!markup)
    return;
  if (!g_str_equal (markup, gtk_label_get_label (self->note)))
    gtk_label_set_markup (self->note, markup);
  gtk_widget_get_preferred_size (self->tools, NULL, &tools);
  gtk_widget_set_margin_start (GTK_WIDGET (self->note), is_beside ? tools.width : 0);
  gtk_widget_set_margin_top (GTK_WIDGET (self->note), is_beside ? 0 : tools.height * 3 / 4);
}

static void
follow_link (gpointer data)
{
  TdadCanvasPage *self = data;
  TdadNavigator *navigator = tdad_board_get_navigator (tdad_canvas_get_board (self->canvas));
  const TdadGraph *graph = tdad_navigator_get_status (navigator)->project->graph;

  self->link_source = 0;
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  tdad_navigator_select (navigator, tdad_graph_find_target (graph, self->link_target, NULL));
}

/* Later, since GTK 4.8 crashes if a label's text changes while it handles a click on a link. */
static gboolean
on_link (TdadCanvasPage *self, const char *target)
{
  g_free (self->link_target);
  self->link_target = g_strdup (target);
  if (!self->link_source)
    self->link_source = g_idle_add_once (follow_link, self);
  return TRUE;
}

static void
on_board_changed (TdadCanvasPage *self, TdadBoardChange change, TdadBoard *board)
{
  const TdadNode *folder = tdad_navigator_get_folder (tdad_board_get_navigator (board));
  gboolean has_cards = folder->children->len > 0, has_folders = FALSE;

  for (guint i = 0; i < folder->children->len; i++)
    has_folders |= ((TdadNode *)folder->children->pdata[i])->kind == TDAD_NODE_FOLDER;
  gtk_widget_set_visible (self->controls, has_cards);
  gtk_widget_set_visible (self->folder_controls, has_folders);
  gtk_widget_set_visible (self->empty_page, !has_cards && !folder->is_unreadable);
  gtk_widget_set_visible (self->unreadable_page, !has_cards && folder->is_unreadable);
  g_free (self->note_markup);
  self->note_markup = tdad_selection_note_dup (board);
  update_note (self);
}

static void
on_viewport_changed (TdadCanvasPage *self)
{
  const TdadViewport *viewport = tdad_canvas_get_viewport (self->canvas);
  double zoom = viewport->zoom;
  /* Translators: the zoom, such as 100% */
  g_autofree char *text = g_strdup_printf (_("%.0f%%"), zoom * 100);

  tdad_look_set_text (self->zoom_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->minimap),
                          viewport->width >= LEAST_WIDTH_FOR_MINIMAP
                              && viewport->height >= LEAST_HEIGHT_FOR_MINIMAP
                              && !is_all_in_view (self));
  update_note (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.zoom-in", zoom < TDAD_ZOOM_MAX);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.zoom-out", zoom > TDAD_ZOOM_MIN);
}

void
tdad_canvas_page_bind (TdadCanvasPage *self, TdadEditor *editor)
{
  g_autoptr (TdadBoard) board = tdad_board_new (editor);
  g_autoptr (GSimpleActionGroup) actions = NULL;

  g_signal_connect_object (self->canvas, "viewport-changed", G_CALLBACK (on_viewport_changed), self,
                           G_CONNECT_SWAPPED);
  tdad_canvas_bind (self->canvas, board);
  g_signal_connect_object (board, "changed", G_CALLBACK (on_board_changed), self,
                           G_CONNECT_SWAPPED);
  tdad_canvas_attach_pointer (self->canvas);
  tdad_canvas_attach_drags (self->canvas);
  tdad_canvas_attach_keys (self->canvas);
  tdad_minimap_bind (self->minimap, self->canvas);
  actions = tdad_graph_actions_new (self->canvas);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "graph", G_ACTION_GROUP (actions));
  tdad_canvas_shortcuts_attach (GTK_WIDGET (self));
  on_board_changed (self, TDAD_BOARD_SCENE, board);
}

static gboolean
tdad_canvas_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_CANVAS_PAGE (widget)->canvas));
}

static void
tdad_canvas_page_dispose (GObject *object)
{
  TdadCanvasPage *self = TDAD_CANVAS_PAGE (object);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->note_markup, g_free);
  g_clear_pointer (&self->link_target, g_free);
  g_clear_handle_id (&self->link_source, g_source_remove);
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
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, folder_controls);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, tools);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, note);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, zoom_label);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, empty_page);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, minimap);
  gtk_widget_class_bind_template_child (widget_class, TdadCanvasPage, unreadable_page);
  gtk_widget_class_bind_template_callback (widget_class, on_link);
}

static void
tdad_canvas_page_init (TdadCanvasPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
