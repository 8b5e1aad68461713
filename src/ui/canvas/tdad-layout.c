#include "ui/canvas/tdad-layout.h"
#include "graph/tdad-lookup.h"
#include "ui/canvas/tdad-arrangement.h"
#include "ui/editing/tdad-editor-edits.h"

struct _TdadLayout {
  GObject parent_instance;
  TdadEditor *editor;
  TdadNavigator *navigator; /* the editor holds it */
  TdadScene *scene;
  TdadPlaces *unsaved;
  TdadPlaces *automatic;
  guint automatic_for; /* the shape of the graph that those are for */
  GCancellable *arranging;
  gboolean is_asked_to_arrange;
};

G_DEFINE_FINAL_TYPE (TdadLayout, tdad_layout, G_TYPE_OBJECT)

static guint changed_signal;

static void rebuild (TdadLayout *self, TdadLayoutChange change);

TdadScene *
tdad_layout_get_scene (TdadLayout *self)
{
  return self->scene;
}

static void
store (TdadLayout *self, TdadPlaces *places, TdadLayoutChange change)
{
  g_clear_pointer (&self->unsaved, g_hash_table_unref);
  self->unsaved = g_hash_table_ref (places);
  tdad_editor_place (self->editor, tdad_navigator_get_folder (self->navigator), places);
  rebuild (self, change);
}

static void
stop_arranging (TdadLayout *self)
{
  g_cancellable_cancel (self->arranging);
  g_clear_object (&self->arranging);
}

void
tdad_layout_shift (TdadLayout *self, GHashTable *nodes, TdadPoint shift)
{
  g_autoptr (GHashTable) places = tdad_scene_list_places (self->scene);
  GHashTableIter iter;
  gpointer node;

  g_hash_table_iter_init (&iter, nodes);
  while (g_hash_table_iter_next (&iter, &node, NULL)) {
    g_autofree char *target = tdad_node_dup_target (node);
    TdadPoint *place = g_hash_table_lookup (places, target);

    *place = (TdadPoint){ place->x + shift.x, place->y + shift.y };
  }
  stop_arranging (self);
  store (self, places, TDAD_LAYOUT_UPDATED);
}

static void
on_arranged (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GHashTable) places = tdad_arrange_finish (result, NULL);
  TdadLayout *self = data;

  /* Cancelled, and @self may be gone. */
  if (!places)
    return;
  g_clear_object (&self->arranging);
  if (self->is_asked_to_arrange) {
    store (self, places, TDAD_LAYOUT_ARRANGED);
    return;
  }
  g_clear_pointer (&self->automatic, g_hash_table_unref);
  self->automatic = g_steal_pointer (&places);
  rebuild (self, TDAD_LAYOUT_UPDATED);
}

static void
start_arranging (TdadLayout *self, const TdadScene *scene, gboolean is_asked)
{
  stop_arranging (self);
  self->arranging = g_cancellable_new ();
  self->is_asked_to_arrange = is_asked;
  tdad_arrange_async (scene, self->arranging, on_arranged, self);
}

void
tdad_layout_arrange (TdadLayout *self)
{
  start_arranging (self, self->scene, TRUE);
}

static guint
hash_shape (const TdadScene *scene)
{
  guint hash = 1;

  for (guint i = 0; i < scene->nodes->len; i++)
    hash = hash * 31 + g_str_hash (((TdadNode *)scene->nodes->pdata[i])->key);
  for (guint i = 0; i < scene->links->len; i++) {
    TdadLink link = g_array_index (scene->links, TdadLink, i);

    hash = (hash * 31 + link.from) * 31 + link.to;
  }
  return hash;
}

static TdadScene *
build_scene (TdadLayout *self)
{
  const TdadNode *folder = tdad_navigator_get_folder (self->navigator);
  g_autoptr (TdadScene) scene = tdad_scene_new (folder, self->unsaved);

  if (!scene->is_improvised || scene->links->len == 0)
    return g_steal_pointer (&scene);
  if (hash_shape (scene) != self->automatic_for
      && !(self->arranging && self->is_asked_to_arrange)) {
    self->automatic_for = hash_shape (scene);
    start_arranging (self, scene, FALSE);
  }
  return self->automatic ? tdad_scene_new (folder, self->automatic) : g_steal_pointer (&scene);
}

static void
rebuild (TdadLayout *self, TdadLayoutChange change)
{
  g_autoptr (TdadScene) earlier = self->scene;

  self->scene = build_scene (self);
  g_signal_emit (self, changed_signal, 0, change);
}

static void
forget_folder (TdadLayout *self)
{
  stop_arranging (self);
  g_clear_pointer (&self->unsaved, g_hash_table_unref);
  g_clear_pointer (&self->automatic, g_hash_table_unref);
  self->automatic_for = 0;
}

static void
on_navigated (TdadLayout *self, TdadChange change)
{
  if (change & TDAD_CHANGE_FOLDER)
    forget_folder (self);
  if (change & (TDAD_CHANGE_FOLDER | TDAD_CHANGE_STATUS))
    rebuild (self, change & TDAD_CHANGE_FOLDER ? TDAD_LAYOUT_OTHER_FOLDER : TDAD_LAYOUT_UPDATED);
}

static void
on_settled (TdadLayout *self)
{
  if (!self->unsaved)
    return;
  g_clear_pointer (&self->unsaved, g_hash_table_unref);
  rebuild (self, TDAD_LAYOUT_UPDATED);
}

static void
tdad_layout_finalize (GObject *object)
{
  TdadLayout *self = TDAD_LAYOUT (object);

  forget_folder (self);
  tdad_scene_free (self->scene);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (tdad_layout_parent_class)->finalize (object);
}

static void
tdad_layout_class_init (TdadLayoutClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_layout_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_LAYOUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
tdad_layout_init (TdadLayout *self)
{
}

TdadLayout *
tdad_layout_new (TdadEditor *editor)
{
  TdadLayout *self = g_object_new (TDAD_TYPE_LAYOUT, NULL);

  self->editor = g_object_ref (editor);
  self->navigator = tdad_editor_get_navigator (editor);
  self->scene = build_scene (self);
  g_signal_connect_object (self->navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "settled", G_CALLBACK (on_settled), self, G_CONNECT_SWAPPED);
  return self;
}
