#pragma once
#include <adwaita.h>

/* Asks for a name and a location, and makes a project there. Signals:
 *
 *   created (const char *root)
 */
#define TDAD_TYPE_PLACE_DIALOG (tdad_place_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadPlaceDialog, tdad_place_dialog, TDAD, PLACE_DIALOG, AdwWindow)

TdadPlaceDialog *tdad_place_dialog_present (GtkWidget *parent, gboolean for_example);
