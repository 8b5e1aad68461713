#include "ui/canvas/tdad-board.h"
#include "status/tdad-readiness.h"

struct _TdadBoard {
  GObject parent_instance;
  TdadEditor *editor;
  TdadNavigator *navigator; /* the editor holds it */
  TdadLayout *layout;
  TdadStatus *status;
  gboolean *is_ready; /* by the node's index */
  guint8 *reach;
  GHashTable *selection;
  const TdadNode *cursor;
  const TdadNode *link_from, *link_to;
  gboolean is_held;
  gboolean is_publishing;
};

G_DEFINE_FINAL_TYPE (TdadBoard, tdad_board, G_TYPE_OBJECT)

static guint changed_signal;

TdadEditor *
tdad_board_get_editor (TdadBoard *self)
{
  return self->editor;
}

TdadNavigator *
tdad_board_get_navigator (TdadBoard *self)
{
  return self->navigator;
}

TdadLayout *
tdad_board_get_layout (TdadBoard *self)
{
  return self->layout;
}

TdadScene *
tdad_board_get_scene (TdadBoard *self)
{
  return tdad_layout_get_scene (self->layout);
}

TdadStatus *
tdad_board_get_status (TdadBoard *self)
{
  return self->status;
}

gboolean
tdad_board_is_ghost (TdadBoard *self, const TdadNode *node)
{
  return !tdad_node_is_within (node, tdad_navigator_get_folder (self->navigator));
}

gboolean
tdad_board_is_ready (TdadBoard *self, const TdadNode *node)
{
  return self->is_ready[node->index];
}

gboolean
tdad_board_can_expand (TdadBoard *self, const TdadNode *node)
{
  return node->kind == TDAD_NODE_FOLDER && !node->is_unreadable
         && !tdad_board_is_ghost (self, node);
}

const guint8 *
tdad_board_get_reach (TdadBoard *self)
{
  return self->reach;
}

GHashTable *
tdad_board_get_selection (TdadBoard *self)
{
  return self->selection;
}

GPtrArray *
tdad_board_list_selected (TdadBoard *self, gboolean with_ghosts)
{
  const TdadScene *scene = tdad_board_get_scene (self);
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; i < (with_ghosts ? scene->nodes->len : scene->n_own); i++) {
    const TdadNode *node = scene->nodes->pdata[i];
    gboolean is_in_last = scene->frames[i] >= 0 && nodes->len > 0
                          && tdad_node_is_within (node, nodes->pdata[nodes->len - 1]);

    if (!is_in_last && g_hash_table_contains (self->selection, node))
      g_ptr_array_add (nodes, (gpointer)node);
  }
  return nodes;
}

const TdadNode *
tdad_board_get_cursor (TdadBoard *self)
{
  return self->cursor;
}

gboolean
tdad_board_get_link (TdadBoard *self, const TdadNode **from, const TdadNode **to)
{
  if (from)
    *from = self->link_from;
  if (to)
    *to = self->link_to;
  return self->link_from != NULL;
}

static void
tell_navigator (TdadBoard *self)
{
  gboolean is_own = self->cursor && !tdad_board_is_ghost (self, self->cursor);

  if (self->is_held)
    return;
  self->is_publishing = TRUE;
  tdad_navigator_select (self->navigator, is_own ? self->cursor : NULL);
  self->is_publishing = FALSE;
}

static void
emit_changed (TdadBoard *self, TdadBoardChange change)
{
  g_clear_pointer (&self->reach, g_free);
  if (g_hash_table_size (self->selection) == 1)
    self->reach = tdad_graph_find_reach (self->status->project->graph, self->cursor);
  g_signal_emit (self, changed_signal, 0, change);
}

static void
publish (TdadBoard *self)
{
  tell_navigator (self);
  emit_changed (self, TDAD_BOARD_SELECTION);
}

void
tdad_board_set_held (TdadBoard *self, gboolean is_held)
{
  self->is_held = is_held;
  tell_navigator (self);
}

static void
add (TdadBoard *self, const TdadNode *node)
{
  self->link_from = self->link_to = NULL;
  self->cursor = node;
  if (node)
    g_hash_table_add (self->selection, (gpointer)node);
}

static void
replace (TdadBoard *self, const TdadNode *node)
{
  g_hash_table_remove_all (self->selection);
  add (self, node);
}

static const TdadNode *
find_any_selected (TdadBoard *self)
{
  g_autoptr (GPtrArray) nodes = tdad_board_list_selected (self, TRUE);

  return nodes->len > 0 ? nodes->pdata[0] : NULL;
}

void
tdad_board_select (TdadBoard *self, const TdadNode *node)
{
  replace (self, node);
  publish (self);
}

void
tdad_board_select_also (TdadBoard *self, const TdadNode *node)
{
  add (self, node);
  publish (self);
}

void
tdad_board_toggle (TdadBoard *self, const TdadNode *node)
{
  add (self, g_hash_table_remove (self->selection, node) ? find_any_selected (self) : node);
  publish (self);
}

void
tdad_board_select_link (TdadBoard *self, guint link)
{
  const TdadScene *scene = tdad_board_get_scene (self);

  replace (self, NULL);
  self->link_from = scene->nodes->pdata[g_array_index (scene->links, TdadLink, link).from];
  self->link_to = scene->nodes->pdata[g_array_index (scene->links, TdadLink, link).to];
  publish (self);
}

void
tdad_board_select_area (TdadBoard *self, TdadRect area)
{
  const TdadScene *scene = tdad_board_get_scene (self);

  for (guint i = 0; i < scene->nodes->len; i++)
    if (tdad_scene_is_in_band (scene, i, area))
      g_hash_table_add (self->selection, scene->nodes->pdata[i]);
  add (self, self->cursor ? self->cursor : find_any_selected (self));
  publish (self);
}

static const TdadNode *
carry_over (TdadBoard *self, const TdadNode *earlier)
{
  const TdadNode *node = tdad_status_find_same (self->status, earlier);

  return tdad_scene_get_rect (tdad_board_get_scene (self), node) ? node : NULL;
}

static void
carry_link_over (TdadBoard *self)
{
  const TdadScene *scene = tdad_board_get_scene (self);
  const TdadNode *from = carry_over (self, g_steal_pointer (&self->link_from));
  const TdadNode *to = carry_over (self, g_steal_pointer (&self->link_to));

  for (guint i = 0; from && i < scene->links->len; i++) {
    TdadLink link = g_array_index (scene->links, TdadLink, i);

    if (scene->nodes->pdata[link.from] == from && scene->nodes->pdata[link.to] == to) {
      self->link_from = from;
      self->link_to = to;
    }
  }
}

static void
carry_selection_over (TdadBoard *self)
{
  g_autoptr (GList) earlier = g_hash_table_get_keys (self->selection);

  g_hash_table_remove_all (self->selection);
  for (GList *each = earlier; each; each = each->next)
    if (carry_over (self, each->data))
      g_hash_table_add (self->selection, (gpointer)carry_over (self, each->data));
  self->cursor = carry_over (self, self->cursor);
  if (!self->cursor)
    self->cursor = find_any_selected (self);
  carry_link_over (self);
}

static void
take_status (TdadBoard *self)
{
  self->status = tdad_status_ref (tdad_navigator_get_status (self->navigator));
  g_free (self->is_ready);
  self->is_ready
      = tdad_status_find_ready (self->status, tdad_navigator_get_folder (self->navigator));
}

static void
on_layout_changed (TdadBoard *self, TdadLayoutChange cause)
{
  g_autoptr (TdadStatus) earlier = self->status;
  guint change = TDAD_BOARD_SCENE | (cause == TDAD_LAYOUT_ARRANGED ? TDAD_BOARD_ARRANGED : 0);

  take_status (self);
  if (cause == TDAD_LAYOUT_OTHER_FOLDER) {
    replace (self, tdad_navigator_get_selected (self->navigator));
    change |= TDAD_BOARD_FOLDER | TDAD_BOARD_SELECTION | TDAD_BOARD_LED;
  } else if (cause == TDAD_LAYOUT_EXPANDED && self->cursor && !carry_over (self, self->cursor)) {
    replace (self, tdad_scene_find_holder (tdad_board_get_scene (self), self->cursor));
    tell_navigator (self);
    change |= TDAD_BOARD_SELECTION;
  } else {
    carry_selection_over (self);
  }
  emit_changed (self, change);
}

static void
on_navigated (TdadBoard *self, TdadChange change)
{
  if (change != TDAD_CHANGE_SELECTION || self->is_publishing)
    return;
  replace (self, tdad_navigator_get_selected (self->navigator));
  emit_changed (self, TDAD_BOARD_SELECTION | TDAD_BOARD_LED);
}

static void
tdad_board_finalize (GObject *object)
{
  TdadBoard *self = TDAD_BOARD (object);

  g_object_unref (self->layout);
  g_object_unref (self->editor);
  g_hash_table_unref (self->selection);
  g_free (self->is_ready);
  g_free (self->reach);
  tdad_status_unref (self->status);
  G_OBJECT_CLASS (tdad_board_parent_class)->finalize (object);
}

static void
tdad_board_class_init (TdadBoardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_board_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
tdad_board_init (TdadBoard *self)
{
  self->selection = g_hash_table_new (NULL, NULL);
}

TdadBoard *
tdad_board_new (TdadEditor *editor)
{
  TdadBoard *self = g_object_new (TDAD_TYPE_BOARD, NULL);

  self->editor = g_object_ref (editor);
  self->navigator = tdad_editor_get_navigator (editor);
  self->layout = tdad_layout_new (editor);
  take_status (self);
  replace (self, tdad_navigator_get_selected (self->navigator));
  g_signal_connect_object (self->layout, "changed", G_CALLBACK (on_layout_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  return self;
}
