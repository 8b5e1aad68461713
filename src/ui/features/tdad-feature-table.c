#include "ui/features/tdad-feature-table.h"
#include "base/tdad-text.h"
#include "ui/model/tdad-background-call.h"

/* A busy Auto-Pilot changes the status many times a second, and the history is read less often. */
#define REST_MS 1000

struct _TdadFeatureTable {
  GObject parent_instance;
  TdadNavigator *navigator;
  gboolean is_active;
  TdadStatus *status;
  TdadFeatureFacts facts;
  TdadFeatureQuery *query;
  TdadFeatureField sort;
  gboolean is_reversed;
  GPtrArray *all, *shown;
  GHashTable *selected; /* keys */
  char *followed;       /* the key of the navigator's feature when we last looked, or NULL */
  gboolean is_reading;  /* the history, or resting after that */
  gboolean are_efforts_outdated;
  guint rest_id;
};

G_DEFINE_FINAL_TYPE (TdadFeatureTable, tdad_feature_table, G_TYPE_OBJECT)

static guint changed_signal, selection_changed_signal, navigated_signal;

static void read_efforts_if_due (TdadFeatureTable *self);

static const char *
get_navigators_key (TdadFeatureTable *self)
{
  const TdadNode *node = tdad_navigator_get_selected (self->navigator);

  return node && node->kind == TDAD_NODE_FEATURE ? node->key : NULL;
}

/* Remembers the navigator's selected feature. Returns whether that has changed. */
static gboolean
note_navigators_key (TdadFeatureTable *self)
{
  g_autofree char *before = self->followed;

  self->followed = g_strdup (get_navigators_key (self));
  return g_strcmp0 (before, self->followed) != 0;
}

/* Unselects features that the filter hides, so that no action applies to a feature that the user
 * cannot see. The inspector's feature is selected whenever it is in the list. */
static void
fit_selection (TdadFeatureTable *self)
{
  g_autoptr (GHashTable) wanted = g_steal_pointer (&self->selected);

  self->selected = tdad_text_set_new ();
  if (self->followed)
    g_hash_table_add (wanted, g_strdup (self->followed));
  for (guint i = 0; g_hash_table_size (wanted) > 0 && i < self->shown->len; i++) {
    const TdadNode *feature = self->shown->pdata[i];

    if (g_hash_table_remove (wanted, feature->key))
      g_hash_table_add (self->selected, g_strdup (feature->key));
  }
}

static void
filter (TdadFeatureTable *self, gboolean is_rearranged)
{
  g_autoptr (GPtrArray) found = tdad_feature_query_filter (self->query, self->facts.index);
  g_autofree guint8 *is_found = g_new0 (guint8, self->status->project->graph->nodes->len);

  for (guint i = 0; i < found->len; i++)
    is_found[((TdadNode *)found->pdata[i])->index] = TRUE;
  g_ptr_array_set_size (self->shown, 0);
  for (guint i = 0; i < self->all->len; i++)
    if (is_found[((TdadNode *)self->all->pdata[i])->index])
      g_ptr_array_add (self->shown, self->all->pdata[i]);
  fit_selection (self);
  g_signal_emit (self, changed_signal, 0, is_rearranged);
  g_signal_emit (self, selection_changed_signal, 0);
}

static void
sort (TdadFeatureTable *self, gboolean is_rearranged)
{
  g_clear_pointer (&self->all, g_ptr_array_unref);
  self->all = tdad_features_sort (&self->facts, self->sort, self->is_reversed);
  filter (self, is_rearranged);
}

static void
on_rested (gpointer data)
{
  TdadFeatureTable *self = data;

  self->rest_id = 0;
  self->is_reading = FALSE;
  read_efforts_if_due (self);
}

static gpointer
read_efforts (const TdadBackgroundCall *call, GError **error)
{
  return tdad_history_read_efforts (call->root, error);
}

/* A history that cannot be read is among the status's problems. */
static void
on_efforts_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadFeatureTable *self = owner;
  g_autoptr (GHashTable) before = self->facts.efforts;
  gboolean is_first = !before;

  self->rest_id = g_timeout_add_once (REST_MS, on_rested, self);
  self->facts.efforts = g_steal_pointer (&call->result);
  if (self->sort >= TDAD_FIELD_CHANGED)
    sort (self, is_first);
  else
    g_signal_emit (self, changed_signal, 0, FALSE);
}

static void
read_efforts_if_due (TdadFeatureTable *self)
{
  if (self->is_reading || !self->are_efforts_outdated || !self->is_active)
    return;
  self->is_reading = TRUE;
  self->are_efforts_outdated = FALSE;
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = read_efforts,
                                   .done = on_efforts_read,
                                   .free_result = (GDestroyNotify)g_hash_table_unref,
                                   .root = self->status->project->root });
}

static void
take_status (TdadFeatureTable *self)
{
  /* These live until every listener has let go of their nodes. */
  g_autoptr (TdadStatus) old = self->status;
  g_autoptr (TdadFeatureIndex) old_index = self->facts.index;

  self->status = tdad_status_ref (tdad_navigator_get_status (self->navigator));
  self->facts.index = tdad_feature_index_new (self->status);
  self->are_efforts_outdated = TRUE;
  sort (self, FALSE);
}

static void
follow (TdadFeatureTable *self)
{
  if (!self->is_active)
    return;

  gboolean has_moved = note_navigators_key (self);
  if (has_moved)
    g_hash_table_remove_all (self->selected);
  if (self->status != tdad_navigator_get_status (self->navigator)) {
    take_status (self);
  } else if (has_moved) {
    fit_selection (self);
    g_signal_emit (self, selection_changed_signal, 0);
  }
  if (has_moved && self->followed)
    g_signal_emit (self, navigated_signal, 0);
  read_efforts_if_due (self);
}

void
tdad_feature_table_set_active (TdadFeatureTable *self, gboolean is_active)
{
  self->is_active = is_active;
  follow (self);
}

void
tdad_feature_table_set_query (TdadFeatureTable *self, const char *text)
{
  tdad_feature_query_free (self->query);
  self->query = tdad_feature_query_new (text);
  filter (self, TRUE);
}

const TdadFeatureQuery *
tdad_feature_table_get_query (TdadFeatureTable *self)
{
  return self->query;
}

void
tdad_feature_table_set_order (TdadFeatureTable *self, TdadFeatureField field, gboolean is_reversed)
{
  if (field == self->sort && is_reversed == self->is_reversed)
    return;
  self->sort = field;
  self->is_reversed = is_reversed;
  sort (self, TRUE);
}

TdadFeatureField
tdad_feature_table_get_order (TdadFeatureTable *self, gboolean *is_reversed)
{
  *is_reversed = self->is_reversed;
  return self->sort;
}

TdadStatus *
tdad_feature_table_get_status (TdadFeatureTable *self)
{
  return self->status;
}

const TdadFeatureFacts *
tdad_feature_table_get_facts (TdadFeatureTable *self)
{
  return &self->facts;
}

GPtrArray *
tdad_feature_table_get_all (TdadFeatureTable *self)
{
  return self->all;
}

GPtrArray *
tdad_feature_table_get_shown (TdadFeatureTable *self)
{
  return self->shown;
}

gboolean
tdad_feature_table_is_selected (TdadFeatureTable *self, const TdadNode *feature)
{
  return g_hash_table_contains (self->selected, feature->key);
}

guint
tdad_feature_table_count_selected (TdadFeatureTable *self)
{
  return g_hash_table_size (self->selected);
}

GPtrArray *
tdad_feature_table_list_selected (TdadFeatureTable *self)
{
  GPtrArray *features = g_ptr_array_new ();

  for (guint i = 0; features->len < g_hash_table_size (self->selected); i++)
    if (tdad_feature_table_is_selected (self, self->shown->pdata[i]))
      g_ptr_array_add (features, self->shown->pdata[i]);
  return features;
}

void
tdad_feature_table_select (TdadFeatureTable *self, GPtrArray *added, GPtrArray *removed)
{
  if (!removed)
    g_hash_table_remove_all (self->selected);
  for (guint i = 0; removed && i < removed->len; i++)
    g_hash_table_remove (self->selected, ((TdadNode *)removed->pdata[i])->key);
  for (guint i = 0; added && i < added->len; i++)
    g_hash_table_add (self->selected, g_strdup (((TdadNode *)added->pdata[i])->key));

  g_autoptr (GPtrArray) features = tdad_feature_table_list_selected (self);
  const TdadNode *alone = features->len == 1 ? features->pdata[0] : NULL;
  g_signal_handlers_block_by_func (self->navigator, follow, self);
  /* Unless exactly one feature is selected, the inspector shows the open folder. This view lists
   * the whole project, so that folder must be the root. */
  if (!alone)
    tdad_navigator_open (self->navigator,
                         tdad_navigator_get_status (self->navigator)->project->graph->root);
  tdad_navigator_select (
      self->navigator, tdad_status_find_same (tdad_navigator_get_status (self->navigator), alone));
  g_signal_handlers_unblock_by_func (self->navigator, follow, self);
  note_navigators_key (self);
  g_signal_emit (self, selection_changed_signal, 0);
}

TdadFeatureTable *
tdad_feature_table_new (TdadNavigator *navigator, TdadFeatureField field, gboolean is_reversed)
{
  TdadFeatureTable *self = g_object_new (TDAD_TYPE_FEATURE_TABLE, NULL);

  self->navigator = g_object_ref (navigator);
  self->sort = field;
  self->is_reversed = is_reversed;
  g_signal_connect_object (navigator, "changed", G_CALLBACK (follow), self, G_CONNECT_SWAPPED);
  note_navigators_key (self);
  take_status (self);
  return self;
}

static void
tdad_feature_table_finalize (GObject *object)
{
  TdadFeatureTable *self = TDAD_FEATURE_TABLE (object);

  g_clear_handle_id (&self->rest_id, g_source_remove);
  g_clear_pointer (&self->facts.efforts, g_hash_table_unref);
  tdad_feature_index_free (self->facts.index);
  tdad_feature_query_free (self->query);
  g_ptr_array_unref (self->all);
  g_ptr_array_unref (self->shown);
  g_hash_table_unref (self->selected);
  g_free (self->followed);
  tdad_status_unref (self->status);
  g_object_unref (self->navigator);
  G_OBJECT_CLASS (tdad_feature_table_parent_class)->finalize (object);
}

static void
tdad_feature_table_class_init (TdadFeatureTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_feature_table_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_FEATURE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  selection_changed_signal = g_signal_new ("selection-changed", TDAD_TYPE_FEATURE_TABLE,
                                           G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  navigated_signal = g_signal_new ("navigated", TDAD_TYPE_FEATURE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_feature_table_init (TdadFeatureTable *self)
{
  self->query = tdad_feature_query_new ("");
  self->shown = g_ptr_array_new ();
  self->selected = tdad_text_set_new ();
}
