#pragma once
#include "agent/tdad-preset.h"
#include <gtk/gtk.h>

/* Finding the agents searches PATH and waits for the login shell, so it is done in a thread. */

/* @presets are TdadPresets. */
typedef void (*TdadAgentsFunc) (GtkWidget *widget, GPtrArray *presets);

/* Calls @found, unless @widget's window has closed. */
void tdad_agent_search_start (GtkWidget *widget, TdadProject *project, TdadAgentsFunc found);

/* The whole of a GtkMenuButtonCreatePopupFunc: the menu opens once @fill has set its model. */
void tdad_agent_search_open_menu (GtkMenuButton *button, TdadProject *project, TdadAgentsFunc fill);
