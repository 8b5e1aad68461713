#include "ui/tdad-direction.h"

GtkWidget *
tdad_keep_left_to_right (gpointer widget)
{
  gtk_widget_set_direction (widget, GTK_TEXT_DIR_LTR);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    tdad_keep_left_to_right (child);
  return widget;
}
