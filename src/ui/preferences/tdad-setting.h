#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Connects a widget to the setting in config.json that it is named after. An entry row, a combo
 * row, a spin button or a switch has a name like `test.runner`. A switch for one member of a
 * list has a name like `test.layers:ui`.
 *
 * The widget follows the file, and each change by the user is written in a thread. A wrong value
 * is not written, and `written` then has the reason.
 *
 * Signals:
 *
 *   written (const char *refusal)    NULL if the value was taken
 */
#define TDAD_TYPE_SETTING (tdad_setting_get_type ())
G_DECLARE_FINAL_TYPE (TdadSetting, tdad_setting, TDAD, SETTING, GObject)

/* It must not outlive @widget. */
TdadSetting *tdad_setting_attach (GtkWidget *widget, TdadNavigator *navigator);

/* Adds a choice to a combo row. */
void tdad_setting_offer (AdwComboRow *row, const char *value, const char *label);

/* A choice that is stored only once the user has confirmed it. The texts are marked with N_. */
typedef struct {
  const char *value;
  const char *question, *warning, *consent;
} TdadRisk;

/* Before @row is attached. @risk must be static. */
void tdad_setting_warn_of (AdwComboRow *row, const TdadRisk *risk);
