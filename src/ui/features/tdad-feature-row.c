#include "ui/features/tdad-feature-row.h"

#define LIST_ITEM_KEY "tdad-list-item"

GtkListItem *
tdad_feature_row_find (GtkWidget *widget, GtkWidget **row)
{
  while (widget && !g_object_get_data (G_OBJECT (widget), LIST_ITEM_KEY))
    widget = gtk_widget_get_parent (widget);
  if (row)
    *row = widget;
  return widget ? g_object_get_data (G_OBJECT (widget), LIST_ITEM_KEY) : NULL;
}

static TdadFeatureItem *
get_item (GtkWidget *row)
{
  return gtk_list_item_get_item (tdad_feature_row_find (row, NULL));
}

static gboolean
on_query_tooltip (GtkWidget *row, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  if (by_keyboard || !get_item (row))
    return FALSE;

  g_autofree char *details = tdad_feature_item_dup_description (get_item (row), "\n");
  g_autofree char *markup = g_markup_printf_escaped (
      "<b>%s</b>%s%s", tdad_feature_item_get_text (get_item (row), TDAD_FIELD_TITLE),
      *details ? "\n" : "", details);
  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

void
tdad_feature_row_describe (GtkWidget *row, GtkListItem *list_item)
{
  TdadFeatureItem *item = gtk_list_item_get_item (list_item);
  g_autofree char *name = tdad_feature_item_dup_name (item);
  g_autofree char *description = tdad_feature_item_dup_description (item, "; ");

  g_object_set_data_full (G_OBJECT (row), LIST_ITEM_KEY, g_object_ref (list_item), g_object_unref);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  if (!gtk_widget_get_has_tooltip (row)) {
    gtk_widget_set_has_tooltip (row, TRUE);
    g_signal_connect (row, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  }
}

/* Through GTK's action, so that Shift extends the selection from here. */
void
tdad_feature_row_select (GtkWidget *row)
{
  gtk_widget_grab_focus (row);
  gtk_widget_activate_action (row, "listitem.select", "(bb)", FALSE, FALSE);
}

static void
call_show (GtkListItem *list_item)
{
  TdadFeatureShow show = (TdadFeatureShow)g_object_get_data (G_OBJECT (list_item), "tdad-show");

  show (list_item, gtk_list_item_get_item (list_item));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *list_item, gpointer show)
{
  g_object_set_data (G_OBJECT (list_item), "tdad-show", show);
  g_signal_connect_swapped (gtk_list_item_get_item (list_item), "changed", G_CALLBACK (call_show),
                            list_item);
  call_show (list_item);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *list_item)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (list_item), list_item);
}

GtkListItemFactory *
tdad_feature_factory_new (TdadFeatureSetUp set_up, TdadFeatureShow show, gpointer data)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up), data);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), (gpointer)show);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  return factory;
}
