#include "ui/canvas/tdad-layout.h"
#include "graph/tdad-lookup.h"
#include "ui/canvas/tdad-arrangement.h"
#include "ui/editing/tdad-editor-edits.h"

struct _TdadLayout {
  GObject parent_instance;
  TdadEditor *editor;
  TdadNavigator *navigator; /* the editor holds it */
  TdadViews *views;
  TdadScene *scene;
  /* All three are by folder key. */
  GHashTable *unsaved;       /* TdadPlaces */
  GHashTable *automatic;     /* TdadPlaces */
  GHashTable *automatic_for; /* the shape of the level that those are for */
  GCancellable *improvising, *arranging;
};

G_DEFINE_FINAL_TYPE (TdadLayout, tdad_layout, G_TYPE_OBJECT)

static guint changed_signal;

static void rebuild (TdadLayout *self, TdadLayoutChange change);

TdadScene *
tdad_layout_get_scene (TdadLayout *self)
{
  return self->scene;
}

TdadViews *
tdad_layout_get_views (TdadLayout *self)
{
  return self->views;
}

static GHashTable *
new_places_by_folder (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                (GDestroyNotify)g_hash_table_unref);
}

static void
copy_places (gpointer folder_key, gpointer places, gpointer by_folder)
{
  g_hash_table_insert (by_folder, g_strdup (folder_key), g_hash_table_ref (places));
}

static void
store (TdadLayout *self, GHashTable *by_folder, TdadLayoutChange change)
{
  g_hash_table_foreach (by_folder, copy_places, self->unsaved);
  tdad_editor_place (self->editor, tdad_navigator_get_folder (self->navigator), by_folder);
  rebuild (self, change);
}

static void
stop (GCancellable **work)
{
  g_cancellable_cancel (*work);
  g_clear_object (work);
}

void
tdad_layout_shift (TdadLayout *self, GPtrArray *nodes, TdadPoint shift)
{
  g_autoptr (GHashTable) by_folder = new_places_by_folder ();

  for (guint i = 0; i < nodes->len; i++) {
    const TdadLevel *level = tdad_scene_get_level_around (self->scene, nodes->pdata[i]);
    g_autofree char *target = tdad_node_dup_target (nodes->pdata[i]);

    if (!g_hash_table_contains (by_folder, level->folder->key))
      g_hash_table_insert (by_folder, g_strdup (level->folder->key),
                           tdad_level_list_places (level));

    TdadPoint *place
        = g_hash_table_lookup (g_hash_table_lookup (by_folder, level->folder->key), target);
    *place = (TdadPoint){ place->x + shift.x, place->y + shift.y };
  }
  stop (&self->arranging);
  store (self, by_folder, TDAD_LAYOUT_UPDATED);
}

/* Without a result the work was cancelled, and @data may be gone. */
static void
on_arranged (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GHashTable) by_folder = tdad_arrange_finish (result, NULL);

  if (by_folder)
    store (data, by_folder, TDAD_LAYOUT_ARRANGED);
}

static void
on_improvised (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GHashTable) by_folder = tdad_arrange_finish (result, NULL);
  TdadLayout *self = data;

  if (!by_folder)
    return;
  g_clear_object (&self->improvising);
  g_hash_table_foreach (by_folder, copy_places, self->automatic);
  rebuild (self, TDAD_LAYOUT_UPDATED);
}

void
tdad_layout_arrange (TdadLayout *self, const TdadNode *folder)
{
  g_autoptr (GPtrArray) levels = g_ptr_array_new ();

  for (guint i = 0; i < self->scene->levels->len; i++) {
    TdadLevel *level = self->scene->levels->pdata[i];

    if (level->n_own > 0 && tdad_node_is_within (level->folder, folder))
      g_ptr_array_add (levels, level);
  }
  stop (&self->arranging);
  self->arranging = g_cancellable_new ();
  tdad_arrange_async (levels, self->arranging, on_arranged, self);
}

/* Arranges, on screen only, the folders that have no usable positions. One arrangement runs at a
 * time. The rebuild that follows it picks up any later changes. */
static void
improvise (TdadLayout *self)
{
  g_autoptr (GPtrArray) levels = g_ptr_array_new ();

  for (guint i = 0; !self->improvising && i < self->scene->levels->len; i++) {
    TdadLevel *level = self->scene->levels->pdata[i];

    if (!level->is_improvised || level->links->len == 0)
      continue;

    gpointer shape = GUINT_TO_POINTER (tdad_level_hash_shape (level));
    if (g_hash_table_lookup (self->automatic_for, level->folder->key) != shape) {
      g_hash_table_insert (self->automatic_for, g_strdup (level->folder->key), shape);
      g_ptr_array_add (levels, level);
    }
  }
  if (levels->len == 0)
    return;
  self->improvising = g_cancellable_new ();
  tdad_arrange_async (levels, self->improvising, on_improvised, self);
}

static GHashTable *
list_expanded (TdadLayout *self)
{
  return tdad_expansion_list (tdad_views_get_expansion (self->views),
                              tdad_navigator_get_folder (self->navigator));
}

static void
build_scene (TdadLayout *self)
{
  g_autoptr (GHashTable) expanded = list_expanded (self);

  self->scene = tdad_scene_new (tdad_navigator_get_status (self->navigator)->project->graph,
                                tdad_navigator_get_folder (self->navigator),
                                &(TdadSceneRules){ expanded, self->unsaved, self->automatic });
  improvise (self);
}

static void
rebuild (TdadLayout *self, TdadLayoutChange change)
{
  g_autoptr (TdadScene) earlier = self->scene;

  build_scene (self);
  g_signal_emit (self, changed_signal, 0, change);
}

void
tdad_layout_set_expanded (TdadLayout *self, const TdadNode *folder, gboolean is_expanded)
{
  if (folder)
    tdad_expansion_set (tdad_views_get_expansion (self->views), folder, is_expanded);
  else
    tdad_expansion_set_all (tdad_views_get_expansion (self->views), is_expanded);
  rebuild (self, TDAD_LAYOUT_EXPANDED);
}

/* Returns whether a folder had to be expanded. */
static gboolean
uncover_selection (TdadLayout *self)
{
  const TdadNode *top = tdad_navigator_get_folder (self->navigator);
  const TdadNode *node = tdad_navigator_get_selected (self->navigator);

  if (!node || node->parent == top)
    return FALSE;

  g_autoptr (GHashTable) expanded = list_expanded (self);
  const TdadNode *folder = node->parent;
  for (; folder != top && !g_hash_table_contains (expanded, folder); folder = folder->parent)
    tdad_expansion_set (tdad_views_get_expansion (self->views), folder, TRUE);
  return folder != node->parent;
}

/* Only the open folder shows ghosts, so the places of one scene do not fit another folder's scene.
 */
static void
forget_folder (TdadLayout *self)
{
  stop (&self->arranging);
  stop (&self->improvising);
  g_hash_table_remove_all (self->unsaved);
  g_hash_table_remove_all (self->automatic);
  g_hash_table_remove_all (self->automatic_for);
}

static void
on_navigated (TdadLayout *self, TdadChange change)
{
  if (change & TDAD_CHANGE_FOLDER)
    forget_folder (self);
  if (uncover_selection (self) || (change & (TDAD_CHANGE_FOLDER | TDAD_CHANGE_STATUS)))
    rebuild (self, change & TDAD_CHANGE_FOLDER ? TDAD_LAYOUT_OTHER_FOLDER : TDAD_LAYOUT_UPDATED);
}

static void
on_settled (TdadLayout *self)
{
  if (g_hash_table_size (self->unsaved) == 0)
    return;
  g_hash_table_remove_all (self->unsaved);
  rebuild (self, TDAD_LAYOUT_UPDATED);
}

static void
tdad_layout_finalize (GObject *object)
{
  TdadLayout *self = TDAD_LAYOUT (object);

  forget_folder (self);
  g_hash_table_unref (self->unsaved);
  g_hash_table_unref (self->automatic);
  g_hash_table_unref (self->automatic_for);
  tdad_scene_free (self->scene);
  tdad_views_free (self->views);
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
  self->unsaved = new_places_by_folder ();
  self->automatic = new_places_by_folder ();
  self->automatic_for = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

TdadLayout *
tdad_layout_new (TdadEditor *editor)
{
  TdadLayout *self = g_object_new (TDAD_TYPE_LAYOUT, NULL);

  self->editor = g_object_ref (editor);
  self->navigator = tdad_editor_get_navigator (editor);
  self->views = tdad_views_new (tdad_navigator_get_status (self->navigator)->project->root);
  uncover_selection (self);
  build_scene (self);
  g_signal_connect_object (self->navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "settled", G_CALLBACK (on_settled), self, G_CONNECT_SWAPPED);
  return self;
}
