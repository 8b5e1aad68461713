#pragma once
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

/* The way from the project's root to the open folder, as buttons. */
#define TDAD_TYPE_BREADCRUMBS (tdad_breadcrumbs_get_type ())
G_DECLARE_FINAL_TYPE (TdadBreadcrumbs, tdad_breadcrumbs, TDAD, BREADCRUMBS, GtkBox)

void tdad_breadcrumbs_bind (TdadBreadcrumbs *self, TdadNavigator *navigator);
