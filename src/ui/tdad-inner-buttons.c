#include "ui/tdad-inner-buttons.h"

void
tdad_name_inner_buttons (GtkWidget *widget, const char *style, const char *name)
{
  if (GTK_IS_BUTTON (widget) && gtk_widget_has_css_class (widget, style))
    gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                    -1);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    tdad_name_inner_buttons (child, style, name);
}
