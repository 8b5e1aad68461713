#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* The project's name, branch and progress, for the header bar. Its popover counts the features
 * in each condition, and each count opens the Features view with those features. */
#define TDAD_TYPE_PROJECT_BUTTON (tdad_project_button_get_type ())
G_DECLARE_FINAL_TYPE (TdadProjectButton, tdad_project_button, TDAD, PROJECT_BUTTON, AdwBin)

void tdad_project_button_bind (TdadProjectButton *self, TdadNavigator *navigator);
