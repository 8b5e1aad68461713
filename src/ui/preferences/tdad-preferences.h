#pragma once
#include "ui/model/tdad-documents.h"
#include "ui/model/tdad-navigator.h"
#include "ui/model/tdad-slack-link.h"
#include <adwaita.h>

/* The Preferences window. A widget in preferences.ui whose name is a setting, such as
 * `test.runner`, is connected to that setting by tdad-setting.h. Each change is saved at once. */
#define TDAD_TYPE_PREFERENCES (tdad_preferences_get_type ())
G_DECLARE_FINAL_TYPE (TdadPreferences, tdad_preferences, TDAD, PREFERENCES, AdwPreferencesWindow)

/* @presets are the TdadPresets to offer. */
GtkWindow *tdad_preferences_new (GtkWindow *parent, TdadNavigator *navigator,
                                 TdadDocuments *documents, GPtrArray *presets,
                                 TdadSlackLink *slack_link);
