#include "ui/features/tdad-feature-list.h"
#include "ui/features/tdad-feature-row.h"
#include "ui/features/tdad-feature-scroller.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

typedef struct {
  TdadFeatureField field;
  int width; /* the least, for text of the usual size */
  int share; /* of the room that is left over */
} ColumnKind;

/* In a narrow list, the last of these is hidden first. Columns are shown in the order of
 * TdadFeatureField. */
static const ColumnKind kinds[TDAD_N_FIELDS] = {
  { TDAD_FIELD_TITLE, 220, .share = 4 },  { TDAD_FIELD_STATE, .width = 116 },
  { TDAD_FIELD_FOLDER, 120, .share = 2 }, { TDAD_FIELD_TESTS, .width = 76 },
  { TDAD_FIELD_WAIT, 170, .share = 3 },   { TDAD_FIELD_CHANGED, .width = 108 },
  { TDAD_FIELD_COST, .width = 72 },       { TDAD_FIELD_FLAGS, 130, .share = 3 },
};

struct _TdadFeatureList {
  AdwBin parent_instance;
  TdadFeatureTable *table;
  GtkColumnView *view;
  TdadFeatureScroller *scroller;
  /* NULL until a feature has that field. Then it stays, or a run would shift the others about. */
  GtkColumnViewColumn *columns[TDAD_N_FIELDS];
  gboolean is_showing_order;
};

G_DEFINE_FINAL_TYPE (TdadFeatureList, tdad_feature_list, ADW_TYPE_BIN)

/* Cells. GTK keeps 200 rows of them, which are made several times as fast in C as from a template.
 */

static GtkWidget *
new_text (void)
{
  return g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER,
                       "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
}

static GtkWidget *
new_icon (const char *name, const char *style)
{
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", name, "valign", GTK_ALIGN_CENTER,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (icon, style);
  return icon;
}

/* On GTK 4.8 a cell would handle a click as well as its row, so Ctrl+click would toggle twice. */
static void
set_cell (GtkListItem *list_item, GtkWidget *child)
{
  gtk_list_item_set_selectable (list_item, FALSE);
  gtk_list_item_set_activatable (list_item, FALSE);
  gtk_list_item_set_child (list_item, child);
}

static void
set_up_title (gpointer data, GtkListItem *list_item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);

  gtk_box_append (GTK_BOX (box), new_icon (NULL, "badge"));
  gtk_box_append (GTK_BOX (box), new_text ());
  gtk_box_append (GTK_BOX (box), new_icon ("tdad-flag-symbolic", "flag"));
  set_cell (list_item, box);
}

static void
show_title (GtkListItem *list_item, TdadFeatureItem *item)
{
  GtkWidget *box = gtk_list_item_get_child (list_item);
  GtkWidget *badge = gtk_widget_get_first_child (box);

  tdad_look_show_condition (GTK_IMAGE (badge), tdad_feature_item_get_condition (item));
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_next_sibling (badge)),
                            tdad_feature_item_get_text (item, TDAD_FIELD_TITLE));
  gtk_widget_set_visible (gtk_widget_get_last_child (box),
                          *tdad_feature_item_get_text (item, TDAD_FIELD_FLAGS) != '\0');
  tdad_feature_row_describe (gtk_widget_get_parent (gtk_widget_get_parent (box)), list_item);
}

static void
set_up_field (gpointer field, GtkListItem *list_item)
{
  GtkWidget *text = new_text ();

  gtk_widget_add_css_class (text, GPOINTER_TO_UINT (field) == TDAD_FIELD_STATE ? "toned" : "quiet");
  g_object_set_data (G_OBJECT (list_item), "tdad-field", field);
  set_cell (list_item, text);
}

static void
show_field (GtkListItem *list_item, TdadFeatureItem *item)
{
  TdadFeatureField field
      = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (list_item), "tdad-field"));
  GtkWidget *text = gtk_list_item_get_child (list_item);

  gtk_inscription_set_text (GTK_INSCRIPTION (text), tdad_feature_item_get_text (item, field));
  if (field == TDAD_FIELD_STATE)
    tdad_look_set_tone (text, tdad_condition_get_tone (tdad_feature_item_get_condition (item)));
}

/* Columns */

static void
fit_columns (TdadFeatureList *self)
{
  double scale = tdad_look_get_text_scale (GTK_WIDGET (self));
  int room = gtk_widget_get_width (GTK_WIDGET (self)), n_shares = 0;
  int widths[TDAD_N_FIELDS] = { 0 };
  gboolean is_full = FALSE;

  if (room == 0)
    return;
  for (guint i = 0; i < TDAD_N_FIELDS && !is_full; i++) {
    int width = (int)(kinds[i].width * scale);

    if (!self->columns[kinds[i].field])
      continue;
    is_full = i > 0 && width > room;
    widths[i] = is_full ? 0 : width;
    room -= widths[i];
    n_shares += is_full ? 0 : kinds[i].share;
  }
  for (guint i = TDAD_N_FIELDS; i-- > 0;) {
    GtkColumnViewColumn *column = self->columns[kinds[i].field];
    int extra = widths[i] > 0 && kinds[i].share > 0 ? room * kinds[i].share / n_shares : 0;

    if (column)
      gtk_column_view_column_set_visible (column, widths[i] > 0);
    if (widths[i] == 0)
      continue;
    gtk_column_view_column_set_fixed_width (column, widths[i] + extra);
    room -= extra;
    n_shares -= kinds[i].share;
  }
}

static void
show_order (TdadFeatureList *self)
{
  gboolean is_reversed;
  TdadFeatureField field = tdad_feature_table_get_order (self->table, &is_reversed);

  self->is_showing_order = TRUE;
  /* GTK 4.8 would leave the arrow on the column before. */
  gtk_column_view_sort_by_column (self->view, NULL, GTK_SORT_ASCENDING);
  gtk_column_view_sort_by_column (self->view, self->columns[field],
                                  is_reversed ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  self->is_showing_order = FALSE;
}

static int
tell_field (gconstpointer a, gconstpointer b, gpointer field)
{
  g_object_set_data (G_OBJECT (a), "tdad-field", field);
  return -1;
}

/* GTK 4.8 does not say which heading was clicked, but one comparison shows it. */
static void
on_heading_clicked (TdadFeatureList *self, GtkSorterChange change, GtkSorter *sorter)
{
  if (self->is_showing_order)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));

  GtkOrdering ordering = gtk_sorter_compare (sorter, self, self->view);
  if (ordering != GTK_ORDERING_EQUAL)
    tdad_feature_table_set_order (
        self->table, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (self), "tdad-field")),
        ordering == GTK_ORDERING_LARGER);
}

static void
add_column (TdadFeatureList *self, TdadFeatureField field)
{
  g_autoptr (GtkSorter) sorter
      = GTK_SORTER (gtk_custom_sorter_new (tell_field, GUINT_TO_POINTER (field), NULL));
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (
      tdad_feature_field_get_title (field),
      field == TDAD_FIELD_TITLE
          ? tdad_feature_factory_new (set_up_title, show_title, NULL)
          : tdad_feature_factory_new (set_up_field, show_field, GUINT_TO_POINTER (field)));
  guint position = 0;

  gtk_column_view_column_set_sorter (column, sorter);
  gtk_column_view_column_set_fixed_width (column, kinds[0].width);
  gtk_column_view_column_set_visible (column, field == TDAD_FIELD_TITLE);
  for (TdadFeatureField each = 0; each < field; each++)
    position += self->columns[each] != NULL;
  /* GTK 4.8 puts widgets in order only for a column that it has already. */
  gtk_column_view_append_column (self->view, column);
  gtk_column_view_insert_column (self->view, position, column);
  self->columns[field] = column;
  show_order (self);
}

static void
add_used_columns (TdadFeatureList *self)
{
  const TdadFeatureFacts *facts = tdad_feature_table_get_facts (self->table);
  GPtrArray *all = tdad_feature_table_get_all (self->table);

  for (TdadFeatureField field = 0; field < TDAD_N_FIELDS; field++)
    for (guint i = 0; !self->columns[field] && i < all->len; i++)
      if (tdad_feature_field_is_set (field, facts, all->pdata[i]))
        add_column (self, field);
  fit_columns (self);
}

static void
on_changed (TdadFeatureList *self, gboolean is_rearranged)
{
  if (is_rearranged)
    show_order (self);
  add_used_columns (self);
}

static void
on_activated (GtkWidget *view)
{
  gtk_widget_activate_action (view, "features.open", NULL);
}

GtkWidget *
tdad_feature_list_new (TdadFeatureTable *table)
{
  TdadFeatureList *self = g_object_new (TDAD_TYPE_FEATURE_LIST, NULL);
  g_autoptr (TdadFeatureRows) rows = tdad_feature_rows_new (table, 0, 0);

  self->table = table;
  self->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("List of Features"), -1);
  add_column (self, TDAD_FIELD_TITLE);
  add_used_columns (self);
  self->scroller = tdad_feature_scroller_new (GTK_WIDGET (self->view), rows);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  g_signal_connect (self->view, "activate", G_CALLBACK (on_activated), NULL);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_heading_clicked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (table, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (table, "navigated", G_CALLBACK (tdad_feature_scroller_reveal),
                           self->scroller, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static gboolean
tdad_feature_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_FEATURE_LIST (widget)->scroller));
}

/* Columns cannot change during a layout, but a frame is laid out again before it is drawn. */
static void
tdad_feature_list_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_feature_list_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout", G_CALLBACK (fit_columns),
                           widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
tdad_feature_list_class_init (TdadFeatureListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->realize = tdad_feature_list_realize;
  widget_class->grab_focus = tdad_feature_list_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "tdad-feature-list");
}

static void
tdad_feature_list_init (TdadFeatureList *self)
{
}
