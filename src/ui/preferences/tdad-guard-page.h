#pragma once
#include <adwaita.h>

/* The Guard page of Preferences. It has a switch that installs the guard for each agent, and a
 * live list of the tests that guarded conversations have run. */
#define TDAD_TYPE_GUARD_PAGE (tdad_guard_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadGuardPage, tdad_guard_page, TDAD, GUARD_PAGE, AdwPreferencesPage)

void tdad_guard_page_bind (TdadGuardPage *self, const char *root);
