#include "ui/features/tdad-filter-chips.h"
#include "status/tdad-node-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-wrap-layout.h"
#include <glib/gi18n.h>

typedef struct {
  TdadTraits trait; /* 0 for all */
  char *title;
  GtkToggleButton *button; /* NULL until a feature has had the trait */
  GtkLabel *count;
} Chip;

struct _TdadFilterChips {
  GtkBox parent_instance;
  TdadFeatureTable *table;
  Chip chips[1 + TDAD_N_TRAITS];
};

G_DEFINE_FINAL_TYPE (TdadFilterChips, tdad_filter_chips, GTK_TYPE_BOX)

static void
on_clicked (GtkWidget *button, const Chip *chip)
{
  TdadFilterChips *self = TDAD_FILTER_CHIPS (gtk_widget_get_parent (button));
  const TdadFeatureQuery *query = tdad_feature_table_get_query (self->table);
  g_autofree char *text = tdad_feature_query_dup_with_traits (
      query, tdad_feature_query_get_traits (query) == chip->trait ? 0 : chip->trait);

  gtk_widget_activate_action (button, "features.filter", "s", text);
  /* The query may be the same as before. */
  gtk_toggle_button_set_active (
      chip->button,
      tdad_feature_query_get_traits (tdad_feature_table_get_query (self->table)) == chip->trait);
}

static void
add_button (TdadFilterChips *self, Chip *chip, GtkWidget *previous)
{
  int bit = g_bit_nth_lsf (chip->trait, -1);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  chip->title = chip->trait ? tdad_wording_dup_capitalized (tdad_trait_get_label (chip->trait))
                            : g_strdup (C_("features", "All"));
  if (chip->trait && bit < TDAD_N_CONDITIONS) {
    GtkWidget *dot = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);

    gtk_widget_add_css_class (dot, "tone-dot");
    tdad_look_set_tone (dot, tdad_condition_get_tone (bit));
    gtk_box_append (box, dot);
  }
  gtk_box_append (box, gtk_label_new (chip->title));
  chip->count = GTK_LABEL (gtk_label_new (NULL));
  gtk_widget_add_css_class (GTK_WIDGET (chip->count), "count");
  gtk_box_append (box, GTK_WIDGET (chip->count));
  chip->button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "focus-on-click", FALSE, NULL);
  g_signal_connect_after (chip->button, "clicked", G_CALLBACK (on_clicked), chip);
  gtk_box_insert_child_after (GTK_BOX (self), GTK_WIDGET (chip->button), previous);
}

static void
show_count (Chip *chip, guint count)
{
  g_autofree char *number = g_strdup_printf ("%'u", count);
  g_autofree char *name = g_strdup_printf ("%s: %s", chip->title, number);

  if (g_str_equal (gtk_label_get_text (chip->count), number))
    return;
  gtk_label_set_text (chip->count, number);
  tdad_look_set_class (GTK_WIDGET (chip->button), "none", count == 0);
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

/* By chip. Returns the traits that occur. */
static TdadTraits
count_traits (TdadFeatureIndex *index, GPtrArray *features, guint *counts)
{
  TdadTraits occurring = 0;

  counts[0] = features->len;
  for (guint i = 0; i < features->len; i++) {
    TdadTraits traits = tdad_feature_index_get_traits (index, features->pdata[i]);

    occurring |= traits;
    for (int bit = g_bit_nth_lsf (traits, -1); bit >= 0; bit = g_bit_nth_lsf (traits, bit))
      counts[1 + bit]++;
  }
  return occurring;
}

/* While they show, chips only come and never go, so that none moves from under the pointer. */
static void
update (TdadFilterChips *self)
{
  const TdadFeatureQuery *query = tdad_feature_table_get_query (self->table);
  TdadFeatureIndex *index = tdad_feature_table_get_facts (self->table)->index;
  TdadTraits chosen = tdad_feature_query_get_traits (query);
  g_autofree char *text = tdad_feature_query_dup_with_traits (query, 0);
  g_autoptr (TdadFeatureQuery) rest = tdad_feature_query_new (text);
  g_autoptr (GPtrArray) counted = tdad_feature_query_filter (rest, index);
  guint counts[G_N_ELEMENTS (self->chips)] = { 0 }, unused[G_N_ELEMENTS (self->chips)] = { 0 };
  TdadTraits occurring = count_traits (index, tdad_feature_table_get_all (self->table), unused);
  GtkWidget *previous = NULL;

  count_traits (index, counted, counts);
  for (guint i = 0; i < G_N_ELEMENTS (self->chips); i++) {
    Chip *chip = &self->chips[i];
    gboolean is_wanted = !chip->trait || (chip->trait & occurring);

    if (!chip->button && !is_wanted)
      continue;
    if (!chip->button)
      add_button (self, chip, previous);
    previous = GTK_WIDGET (chip->button);
    if (is_wanted || !gtk_widget_get_mapped (GTK_WIDGET (self)))
      gtk_widget_set_visible (previous, is_wanted);
    show_count (chip, counts[i]);
    gtk_toggle_button_set_active (chip->button,
                                  chip->trait ? (chip->trait & chosen) != 0 : !chosen);
  }
}

void
tdad_filter_chips_bind (TdadFilterChips *self, TdadFeatureTable *table)
{
  self->table = g_object_ref (table);
  g_signal_connect_object (table, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
tdad_filter_chips_map (GtkWidget *widget)
{
  update (TDAD_FILTER_CHIPS (widget));
  GTK_WIDGET_CLASS (tdad_filter_chips_parent_class)->map (widget);
}

static void
tdad_filter_chips_finalize (GObject *object)
{
  TdadFilterChips *self = TDAD_FILTER_CHIPS (object);

  for (guint i = 0; i < G_N_ELEMENTS (self->chips); i++)
    g_free (self->chips[i].title);
  g_clear_object (&self->table);
  G_OBJECT_CLASS (tdad_filter_chips_parent_class)->finalize (object);
}

static void
tdad_filter_chips_class_init (TdadFilterChipsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_filter_chips_finalize;
  widget_class->map = tdad_filter_chips_map;
  gtk_widget_class_set_css_name (widget_class, "tdad-filter-chips");
}

static void
tdad_filter_chips_init (TdadFilterChips *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), tdad_wrap_layout_new (6, 0));
  for (guint bit = 0; bit < TDAD_N_TRAITS; bit++)
    self->chips[1 + bit].trait = TDAD_TRAIT_OF (bit);
}
