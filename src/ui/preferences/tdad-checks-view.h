#pragma once

#include "ui/model/tdad-navigator.h"

#include <adwaita.h>

/* Keeps @list showing the project's checks, for as long as the list lives. */
void tdad_checks_view_bind (GtkListBox *list, TdadNavigator *navigator);
