#include "ui/features/tdad-feature-card.h"
#include "ui/features/tdad-feature-row.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadFeatureCard {
  GtkBox parent_instance;
  GtkImage *badge;
  GtkInscription *title;
  GtkWidget *flag;
  GtkInscription *folder;
  GtkInscription *note;
};

G_DEFINE_FINAL_TYPE (TdadFeatureCard, tdad_feature_card, GTK_TYPE_BOX)

/* The most useful fact about the feature that its column does not already show. */
static char *
dup_note (TdadFeatureItem *item)
{
  const char *wait = tdad_feature_item_get_text (item, TDAD_FIELD_WAIT);
  const char *tests = tdad_feature_item_get_text (item, TDAD_FIELD_TESTS);
  TdadCondition condition = tdad_feature_item_get_condition (item);

  if (*wait && condition == TDAD_CONDITION_NEEDS_YOU)
    return g_strdup (wait);
  if (*wait)
    return g_strdup_printf (_("Waits for: %s"), wait);
  if (*tests && (condition == TDAD_CONDITION_GREEN || condition == TDAD_CONDITION_RED))
    /* Translators: %s is `2 of 3`. */
    return g_strdup_printf (_("Tests passed: %s"), tests);
  return g_strdup (tdad_feature_item_get_text (item, TDAD_FIELD_STATE));
}

static void
set_up (gpointer data, GtkListItem *list_item)
{
  gtk_list_item_set_child (list_item, g_object_new (TDAD_TYPE_FEATURE_CARD, NULL));
}

static void
show (GtkListItem *list_item, TdadFeatureItem *item)
{
  TdadFeatureCard *self = TDAD_FEATURE_CARD (gtk_list_item_get_child (list_item));
  TdadCondition condition = tdad_feature_item_get_condition (item);
  const char *folder = tdad_feature_item_get_text (item, TDAD_FIELD_FOLDER);
  g_autofree char *note = dup_note (item);

  tdad_look_show_condition (self->badge, condition);
  gtk_inscription_set_text (self->title, tdad_feature_item_get_text (item, TDAD_FIELD_TITLE));
  gtk_inscription_set_text (self->note, note);
  gtk_inscription_set_text (self->folder, folder);
  tdad_look_set_tone (GTK_WIDGET (self->note), tdad_condition_get_tone (condition));
  gtk_widget_set_visible (self->flag, *tdad_feature_item_get_text (item, TDAD_FIELD_FLAGS) != '\0');
  tdad_feature_row_describe (gtk_widget_get_parent (GTK_WIDGET (self)), list_item);
}

GtkListItemFactory *
tdad_feature_card_new_factory (void)
{
  return tdad_feature_factory_new (set_up, show, NULL);
}

static void
tdad_feature_card_class_init (TdadFeatureCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("feature-card"));
  gtk_widget_class_bind_template_child (widget_class, TdadFeatureCard, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadFeatureCard, title);
  gtk_widget_class_bind_template_child (widget_class, TdadFeatureCard, flag);
  gtk_widget_class_bind_template_child (widget_class, TdadFeatureCard, folder);
  gtk_widget_class_bind_template_child (widget_class, TdadFeatureCard, note);
}

static void
tdad_feature_card_init (TdadFeatureCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
