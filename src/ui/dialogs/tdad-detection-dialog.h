#pragma once
#include "project/tdad-project.h"
#include <adwaita.h>

#define TDAD_TYPE_DETECTION_DIALOG (tdad_detection_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadDetectionDialog, tdad_detection_dialog, TDAD, DETECTION_DIALOG, AdwWindow)

/* Shows the servers and the runner that the project's files suggest, to change, try and save.
 * @parent must be inside a workbench. */
void tdad_detection_dialog_present (GtkWidget *parent, TdadProject *project);
