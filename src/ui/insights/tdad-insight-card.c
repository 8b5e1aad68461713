#include "ui/insights/tdad-insight-card.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include "ui/tdad-wrap-layout.h"

struct _TdadInsightCard {
  AdwBin parent_instance;
  GtkLabel *title;
  GtkLabel *note;
  GtkLabel *hint;
  AdwBin *button;
  GtkBox *legend;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (TdadInsightCard, tdad_insight_card, ADW_TYPE_BIN)

enum { PROP_TITLE = 1, PROP_HINT, PROP_BUTTON };

gboolean
tdad_insight_card_renew (TdadInsightCard *self, JsonNode *content)
{
  g_autofree char *text = json_to_string (content, FALSE);

  if (!tdad_rows_renew (self->list, text))
    return FALSE;
  tdad_look_clear_box (self->legend);
  gtk_widget_hide (GTK_WIDGET (self->legend));
  tdad_look_show_text (self->note, NULL);
  return TRUE;
}

void
tdad_insight_card_set_note (TdadInsightCard *self, const char *note)
{
  tdad_look_show_text (self->note, note);
}

GtkBox *
tdad_insight_card_get_legend (TdadInsightCard *self)
{
  gtk_widget_show (GTK_WIDGET (self->legend));
  return self->legend;
}

GtkListBox *
tdad_insight_card_get_list (TdadInsightCard *self)
{
  return self->list;
}

static GtkWidget *
new_label (const char *text, PangoEllipsizeMode ellipsize, const char *style)
{
  GtkWidget *label
      = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", ellipsize, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

GtkWidget *
tdad_insight_card_add_bar (TdadInsightCard *self, const TdadBarRow *row, GtkWidget *bar)
{
  g_autofree char *name = g_strdup_printf ("%s: %s", row->name, row->value);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, "row-spacing", 4, NULL);
  GtkWidget *subtitle = new_label (row->subtitle, PANGO_ELLIPSIZE_END, "aside");
  GtkWidget *item = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", FALSE,
                                  "tooltip-text", row->details ? row->details : name, NULL);

  gtk_widget_set_hexpand (subtitle, TRUE);
  gtk_grid_attach (grid, new_label (row->name, PANGO_ELLIPSIZE_MIDDLE, "name"), 0, 0, 1, 1);
  gtk_grid_attach (grid, subtitle, 1, 0, 1, 1);
  gtk_grid_attach (grid, new_label (row->value, PANGO_ELLIPSIZE_NONE, "value"), 2, 0, 1, 1);
  gtk_grid_attach (grid, bar, 0, 1, 3, 1);
  gtk_widget_add_css_class (item, "bar-row");
  gtk_accessible_update_property (GTK_ACCESSIBLE (item), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  row->details ? row->details : "", -1);
  gtk_list_box_append (self->list, item);
  return item;
}

static void
tdad_insight_card_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TdadInsightCard *self = TDAD_INSIGHT_CARD (object);

  if (id == PROP_BUTTON) {
    g_object_set (self->button, "child", g_value_get_object (value), "visible", TRUE, NULL);
    return;
  }
  gtk_label_set_text (id == PROP_TITLE ? self->title : self->hint, g_value_get_string (value));
  if (id == PROP_TITLE)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    g_value_get_string (value), -1);
}

static void
tdad_insight_card_class_init (TdadInsightCardClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = tdad_insight_card_set_property;
  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, "", flags));
  g_object_class_install_property (object_class, PROP_HINT,
                                   g_param_spec_string ("hint", NULL, NULL, "", flags));
  g_object_class_install_property (
      object_class, PROP_BUTTON,
      g_param_spec_object ("button", NULL, NULL, GTK_TYPE_WIDGET, flags));
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("insight-card"));
  gtk_widget_class_bind_template_child (widget_class, TdadInsightCard, title);
  gtk_widget_class_bind_template_child (widget_class, TdadInsightCard, note);
  gtk_widget_class_bind_template_child (widget_class, TdadInsightCard, hint);
  gtk_widget_class_bind_template_child (widget_class, TdadInsightCard, button);
  gtk_widget_class_bind_template_child (widget_class, TdadInsightCard, legend);
  gtk_widget_class_bind_template_child (widget_class, TdadInsightCard, list);
}

static void
tdad_insight_card_init (TdadInsightCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self->legend), tdad_wrap_layout_new (3, 0));
}
