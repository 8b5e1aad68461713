#pragma once
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

/* A row of buttons, one for each folder from the project's root down to the open folder. */
#define TDAD_TYPE_BREADCRUMBS (tdad_breadcrumbs_get_type ())
G_DECLARE_FINAL_TYPE (TdadBreadcrumbs, tdad_breadcrumbs, TDAD, BREADCRUMBS, GtkBox)

void tdad_breadcrumbs_bind (TdadBreadcrumbs *self, TdadNavigator *navigator);
