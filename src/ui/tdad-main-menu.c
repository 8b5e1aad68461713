#include "ui/tdad-main-menu.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

void
tdad_main_menu_attach (GtkMenuButton *button, gboolean has_project)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("main-menu"));
  GMenu *menu = G_MENU (gtk_builder_get_object (builder, "menu"));

  if (has_project)
    g_menu_insert_section (menu, 1, NULL,
                           G_MENU_MODEL (gtk_builder_get_object (builder, "project")));
  g_object_set (button, "menu-model", menu, "icon-name", "open-menu-symbolic", "primary", TRUE,
                "tooltip-text", _("Main Menu"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Main Menu"), -1);
}
