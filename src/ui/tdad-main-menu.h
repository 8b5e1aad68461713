#pragma once
#include <gtk/gtk.h>

/* Gives @button the window's main menu, with or without the items for an open project. */
void tdad_main_menu_attach (GtkMenuButton *button, gboolean has_project);
