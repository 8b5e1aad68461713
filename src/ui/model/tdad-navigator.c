#include "ui/model/tdad-navigator.h"

struct _TdadNavigator {
  GObject parent_instance;
  TdadStatus *status;
  const TdadNode *folder;
  const TdadNode *selected;
};

G_DEFINE_FINAL_TYPE (TdadNavigator, tdad_navigator, G_TYPE_OBJECT)

static guint changed_signal;

const TdadNode *
tdad_status_find_same (const TdadStatus *status, const TdadNode *node)
{
  const TdadGraph *graph = status->project->graph;

  if (!node)
    return NULL;
  if (!node->parent)
    return graph->root;
  if (node->kind == TDAD_NODE_FOLDER)
    return tdad_graph_get_folder (graph, node->key);
  return tdad_graph_get_feature (graph, node->key);
}

static gboolean
is_inside (const TdadNode *node, const TdadNode *folder)
{
  return node != folder && tdad_node_is_within (node, folder);
}

void
tdad_navigator_set_status (TdadNavigator *self, TdadStatus *status)
{
  /* Lives until every listener has let go of its nodes. */
  g_autoptr (TdadStatus) old = g_steal_pointer (&self->status);
  const TdadNode *selected = tdad_status_find_same (status, self->selected);
  const TdadNode *folder = self->folder;
  guint change = TDAD_CHANGE_STATUS;

  for (; !tdad_status_find_same (status, folder); folder = folder->parent)
    change |= TDAD_CHANGE_FOLDER;
  self->status = tdad_status_ref (status);
  self->folder = tdad_status_find_same (status, folder);
  if (self->selected && (!selected || !is_inside (selected, self->folder))) {
    selected = NULL;
    change |= TDAD_CHANGE_SELECTION;
  }
  self->selected = selected;
  g_signal_emit (self, changed_signal, 0, change);
}

TdadStatus *
tdad_navigator_get_status (TdadNavigator *self)
{
  return self->status;
}

const TdadNode *
tdad_navigator_get_folder (TdadNavigator *self)
{
  return self->folder;
}

const TdadNode *
tdad_navigator_get_selected (TdadNavigator *self)
{
  return self->selected;
}

static void
move_to (TdadNavigator *self, const TdadNode *folder, const TdadNode *selected)
{
  guint change = (folder != self->folder ? TDAD_CHANGE_FOLDER : 0)
                 | (selected != self->selected ? TDAD_CHANGE_SELECTION : 0);

  self->folder = folder;
  self->selected = selected;
  if (change)
    g_signal_emit (self, changed_signal, 0, change);
}

void
tdad_navigator_open (TdadNavigator *self, const TdadNode *folder)
{
  const TdadNode *left = self->folder;

  while (left && left->parent != folder)
    left = left->parent;
  move_to (self, folder, left);
}

void
tdad_navigator_select (TdadNavigator *self, const TdadNode *node)
{
  const TdadNode *folder = self->folder;

  if (node && !node->parent) {
    move_to (self, node, NULL);
    return;
  }
  while (node && !is_inside (node, folder))
    folder = folder->parent;
  move_to (self, folder, node);
}

static void
tdad_navigator_finalize (GObject *object)
{
  tdad_status_unref (TDAD_NAVIGATOR (object)->status);
  G_OBJECT_CLASS (tdad_navigator_parent_class)->finalize (object);
}

static void
tdad_navigator_class_init (TdadNavigatorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_navigator_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
tdad_navigator_init (TdadNavigator *self)
{
}

TdadNavigator *
tdad_navigator_new (TdadStatus *status)
{
  TdadNavigator *self = g_object_new (TDAD_TYPE_NAVIGATOR, NULL);

  self->status = tdad_status_ref (status);
  self->folder = status->project->graph->root;
  return self;
}
