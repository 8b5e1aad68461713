#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Joins a widget to the setting that it is named after: an entry row, a combo row or a spin button
 * named `test.runner`, or a switch for one member of a list, named `test.layers:ui`. Signals:
 *
 *   refused (const char *message)
 */
#define TDAD_TYPE_SETTING (tdad_setting_get_type ())
G_DECLARE_FINAL_TYPE (TdadSetting, tdad_setting, TDAD, SETTING, GObject)

/* It must not outlive @widget. */
TdadSetting *tdad_setting_attach (GtkWidget *widget, TdadNavigator *navigator);

/* Adds a choice to a combo row. */
void tdad_setting_offer (AdwComboRow *row, const char *value, const char *label);
