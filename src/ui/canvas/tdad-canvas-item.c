#include "ui/canvas/tdad-canvas-item.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "ui/model/tdad-titles.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-direction.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

typedef struct {
  GtkButton *toggle, *handle;
  char *target;
  TdadMarks marks;
} TdadCanvasItemPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TdadCanvasItem, tdad_canvas_item, GTK_TYPE_WIDGET)

char *
tdad_canvas_item_dup_whereabouts (const TdadNode *node)
{
  g_autofree char *path = tdad_titles_dup_path (node);

  return g_strdup_printf (_("In %s"), path);
}

/* Arrows and frames are only drawn, so a screen reader learns of them here. */
static char *
dup_details (TdadBoard *board, const TdadNodeStatus *status)
{
  const TdadNode *node = status->node;
  const TdadScene *scene = tdad_board_get_scene (board);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (4, g_free, TRUE);

  if (node->parent != tdad_navigator_get_folder (tdad_board_get_navigator (board)))
    g_ptr_array_add (parts, tdad_canvas_item_dup_whereabouts (node));
  g_ptr_array_add (parts, tdad_wording_dup_details (status));
  if (tdad_scene_get_level (scene, node))
    /* Translators: a folder whose cards show */
    g_ptr_array_add (parts, g_strdup (_("Expanded")));
  if (tdad_board_is_ready (board, node))
    g_ptr_array_add (parts, g_strdup (_("Ready to build")));
  if (tdad_cycles_touch (scene->cycles, node))
    g_ptr_array_add (parts, g_strdup (_("In a cycle")));
  if (node->prerequisites->len > 0) {
    g_autofree char *list = tdad_titles_dup_list (node->prerequisites);

    g_ptr_array_add (parts, g_strdup_printf (_("Needs %s"), list));
  }
  return g_strjoinv ("; ", (GStrv)parts->pdata);
}

static void
show_toggle (GtkButton *toggle, const char *title, gboolean is_expanded)
{
  const char *icon = is_expanded ? "pan-down-symbolic" : "pan-end-symbolic";
  g_autofree char *name = is_expanded ? g_strdup_printf (_("Collapse %s"), title)
                                      : g_strdup_printf (_("Expand %s"), title);

  if (g_strcmp0 (gtk_button_get_icon_name (toggle), icon) != 0)
    gtk_button_set_icon_name (toggle, icon);
  gtk_accessible_update_property (GTK_ACCESSIBLE (toggle), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
tdad_canvas_item_show (TdadCanvasItem *self, TdadBoard *board, const TdadNode *node)
{
  TdadCanvasItemPrivate *priv = tdad_canvas_item_get_instance_private (self);
  GtkWidget *widget = GTK_WIDGET (self);
  const TdadScene *scene = tdad_board_get_scene (board);
  const TdadNodeStatus *status = tdad_status_get (tdad_board_get_status (board), node);
  g_autofree char *title = tdad_wording_dup_title (node);
  g_autofree char *name = g_strdup_printf ("%s, %s", title, status->word);
  g_autofree char *details = dup_details (board, status);
  g_autofree char *handle_name = g_strdup_printf (_("Connect from %s"), title);

  g_free (priv->target);
  priv->target = tdad_node_dup_target (node);
  tdad_look_set_tone (widget, status->tone);
  tdad_look_set_class (widget, "ghost", tdad_board_is_ghost (board, node));
  tdad_look_set_class (widget, "folder", node->kind == TDAD_NODE_FOLDER);
  tdad_look_set_class (widget, "in-cycle", tdad_cycles_touch (scene->cycles, node));
  gtk_widget_set_visible (GTK_WIDGET (priv->toggle), tdad_board_can_expand (board, node));
  if (node->kind == TDAD_NODE_FOLDER)
    show_toggle (priv->toggle, title, tdad_scene_get_level (scene, node) != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->handle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  handle_name, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, details, -1);
  TDAD_CANVAS_ITEM_GET_CLASS (self)->show (self, board, status);
}

TdadMarks
tdad_canvas_item_get_marks (TdadCanvasItem *self)
{
  return ((TdadCanvasItemPrivate *)tdad_canvas_item_get_instance_private (self))->marks;
}

void
tdad_canvas_item_set_marks (TdadCanvasItem *self, TdadMarks marks)
{
  TdadCanvasItemPrivate *priv = tdad_canvas_item_get_instance_private (self);
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_selected = (marks & TDAD_MARK_SELECTED) != 0;

  if (marks == priv->marks)
    return;
  priv->marks = marks;
  tdad_look_set_class (widget, "lifted", marks & TDAD_MARK_LIFTED);
  tdad_look_set_class (widget, "target", marks & TDAD_MARK_TARGET);
  tdad_look_set_class (widget, "refused", marks & TDAD_MARK_REFUSED);
  tdad_look_set_class (widget, "unrelated", marks & TDAD_MARK_DIMMED);
  if (is_selected)
    gtk_widget_set_state_flags (widget, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (widget, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, is_selected,
                               -1);
}

/* Only a screen reader clicks the handle: the canvas takes the pointer's events there. */
static void
on_clicked (TdadCanvasItem *self, GtkButton *button)
{
  TdadCanvasItemPrivate *priv = tdad_canvas_item_get_instance_private (self);

  gtk_widget_activate_action (GTK_WIDGET (self),
                              button == priv->handle ? "graph.connect-from" : "graph.toggle-folder",
                              "s", priv->target);
}

void
tdad_canvas_item_set_buttons (TdadCanvasItem *self, GtkButton *toggle, GtkButton *handle)
{
  TdadCanvasItemPrivate *priv = tdad_canvas_item_get_instance_private (self);

  priv->toggle = toggle;
  priv->handle = handle;
  g_signal_connect_swapped (toggle, "clicked", G_CALLBACK (on_clicked), self);
  g_signal_connect_swapped (handle, "clicked", G_CALLBACK (on_clicked), self);
  /* Arrows leave a card on its right. */
  tdad_keep_left_to_right (GTK_WIDGET (handle));
}

static void
tdad_canvas_item_finalize (GObject *object)
{
  TdadCanvasItemPrivate *priv = tdad_canvas_item_get_instance_private (TDAD_CANVAS_ITEM (object));

  g_free (priv->target);
  G_OBJECT_CLASS (tdad_canvas_item_parent_class)->finalize (object);
}

static void
tdad_canvas_item_class_init (TdadCanvasItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_canvas_item_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
}

static void
tdad_canvas_item_init (TdadCanvasItem *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
