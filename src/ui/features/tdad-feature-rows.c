#include "ui/features/tdad-feature-rows.h"

typedef struct {
  const TdadNode *feature;
  TdadFeatureItem *item; /* NULL until it is asked for */
} Row;

struct _TdadFeatureRows {
  GObject parent_instance;
  TdadFeatureTable *table;
  TdadTraits excluded, required;
  GArray *rows;
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TdadFeatureRows, tdad_feature_rows, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

static guint moving_signal, rearranged_signal;

static Row *
get_row (GArray *rows, guint position)
{
  return &g_array_index (rows, Row, position);
}

static void
clear_row (gpointer row)
{
  g_clear_object (&((Row *)row)->item);
}

static GArray *
list_rows (TdadFeatureRows *self)
{
  GPtrArray *shown = tdad_feature_table_get_shown (self->table);
  TdadFeatureIndex *index = tdad_feature_table_get_facts (self->table)->index;
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  g_array_set_clear_func (rows, clear_row);
  for (guint i = 0; i < shown->len; i++)
    if ((tdad_feature_index_get_traits (index, shown->pdata[i]) & (self->excluded | self->required))
        == self->required)
      g_array_append_vals (rows, &(Row){ .feature = shown->pdata[i] }, 1);
  return rows;
}

static void
hand_over (Row *from, Row *to)
{
  to->item = g_steal_pointer (&from->item);
  if (to->item)
    tdad_feature_item_set_feature (to->item, to->feature);
}

static void
keep_positions (TdadFeatureRows *self, GArray *old)
{
  guint n_kept = MIN (old->len, self->rows->len);

  for (guint i = 0; i < n_kept; i++)
    hand_over (get_row (old, i), get_row (self->rows, i));
  if (old->len != self->rows->len)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, old->len - n_kept,
                                self->rows->len - n_kept);
  g_signal_emit (self, rearranged_signal, 0);
}

static GArray *
find_new_positions (TdadFeatureRows *self, GArray *old)
{
  const TdadGraph *graph = tdad_feature_table_get_status (self->table)->project->graph;
  g_autofree guint *by_node = g_new (guint, graph->nodes->len);
  GArray *positions = g_array_sized_new (FALSE, FALSE, sizeof (guint), old->len);

  for (guint i = 0; i < graph->nodes->len; i++)
    by_node[i] = GTK_INVALID_LIST_POSITION;
  for (guint i = 0; i < self->rows->len; i++)
    by_node[get_row (self->rows, i)->feature->index] = i;
  for (guint i = 0; i < old->len; i++) {
    const TdadNode *same = tdad_graph_get_feature (graph, get_row (old, i)->feature->key);
    guint position = same ? by_node[same->index] : GTK_INVALID_LIST_POSITION;

    g_array_append_val (positions, position);
  }
  return positions;
}

/* GTK keeps the widget of an item that one change both removes and adds. */
static void
keep_features (TdadFeatureRows *self, GArray *old)
{
  g_autoptr (GArray) positions = find_new_positions (self, old);
  guint n_old = old->len, n_new = self->rows->len, head = 0, tail = 0;

  for (guint i = 0; i < n_old; i++)
    if (g_array_index (positions, guint, i) != GTK_INVALID_LIST_POSITION)
      hand_over (get_row (old, i), get_row (self->rows, g_array_index (positions, guint, i)));
  while (head < n_old && g_array_index (positions, guint, head) == head)
    head++;
  while (head + tail < MIN (n_old, n_new)
         && g_array_index (positions, guint, n_old - 1 - tail) == n_new - 1 - tail)
    tail++;
  if (head == n_old && head == n_new)
    return;
  g_signal_emit (self, moving_signal, 0, positions);
  g_list_model_items_changed (G_LIST_MODEL (self), head, n_old - head - tail, n_new - head - tail);
}

static void
on_changed (TdadFeatureRows *self, gboolean is_rearranged)
{
  g_autoptr (GArray) old = self->rows;

  self->rows = list_rows (self);
  if (is_rearranged)
    keep_positions (self, old);
  else
    keep_features (self, old);
}

static void
on_selection_changed (TdadFeatureRows *self)
{
  if (self->rows->len > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->rows->len);
}

TdadFeatureRows *
tdad_feature_rows_new (TdadFeatureTable *table, TdadTraits excluded, TdadTraits required)
{
  TdadFeatureRows *self = g_object_new (TDAD_TYPE_FEATURE_ROWS, NULL);

  self->table = g_object_ref (table);
  self->excluded = excluded;
  self->required = required;
  self->rows = list_rows (self);
  g_signal_connect_object (table, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (table, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

TdadFeatureTable *
tdad_feature_rows_get_table (TdadFeatureRows *self)
{
  return self->table;
}

/* GListModel */

static GType
get_item_type (GListModel *model)
{
  return TDAD_TYPE_FEATURE_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return TDAD_FEATURE_ROWS (model)->rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  TdadFeatureRows *self = TDAD_FEATURE_ROWS (model);

  if (position >= self->rows->len)
    return NULL;

  Row *row = get_row (self->rows, position);
  if (!row->item)
    row->item = tdad_feature_item_new (tdad_feature_table_get_facts (self->table), row->feature);
  return g_object_ref (row->item);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

/* GtkSelectionModel */

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  TdadFeatureRows *self = TDAD_FEATURE_ROWS (model);

  return position < self->rows->len
         && tdad_feature_table_is_selected (self->table, get_row (self->rows, position)->feature);
}

guint
tdad_feature_rows_find_selected (TdadFeatureRows *self)
{
  for (guint i = 0; tdad_feature_table_count_selected (self->table) > 0 && i < self->rows->len; i++)
    if (is_selected (GTK_SELECTION_MODEL (self), i))
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  TdadFeatureRows *self = TDAD_FEATURE_ROWS (model);
  g_autoptr (GPtrArray) added = g_ptr_array_new (), removed = g_ptr_array_new ();

  for (guint i = 0; i < self->rows->len; i++)
    if (gtk_bitset_contains (mask, i))
      g_ptr_array_add (gtk_bitset_contains (selected, i) ? added : removed,
                       (gpointer)get_row (self->rows, i)->feature);
  tdad_feature_table_select (self->table, added, removed);
  return TRUE;
}

/* The rest includes the table's features that are in other rows than these. */
static gboolean
select_range (GtkSelectionModel *model, guint first, guint count, gboolean unselects_rest)
{
  TdadFeatureRows *self = TDAD_FEATURE_ROWS (model);
  g_autoptr (GPtrArray) added = g_ptr_array_new (), none = g_ptr_array_new ();

  for (guint i = first; i < self->rows->len && i - first < count; i++)
    g_ptr_array_add (added, (gpointer)get_row (self->rows, i)->feature);
  tdad_feature_table_select (self->table, added, unselects_rest ? NULL : none);
  return TRUE;
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselects_rest)
{
  return select_range (model, position, 1, unselects_rest);
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
  iface->select_range = select_range;
  iface->select_item = select_item;
}

static void
tdad_feature_rows_finalize (GObject *object)
{
  g_array_unref (TDAD_FEATURE_ROWS (object)->rows);
  g_object_unref (TDAD_FEATURE_ROWS (object)->table);
  G_OBJECT_CLASS (tdad_feature_rows_parent_class)->finalize (object);
}

static void
tdad_feature_rows_class_init (TdadFeatureRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_feature_rows_finalize;
  moving_signal = g_signal_new ("moving", TDAD_TYPE_FEATURE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  rearranged_signal = g_signal_new ("rearranged", TDAD_TYPE_FEATURE_ROWS, G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_feature_rows_init (TdadFeatureRows *self)
{
}
