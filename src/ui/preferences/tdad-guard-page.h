#pragma once
#include <adwaita.h>

/* A switch for each agent's guard, and the states in their conversations as they change. */
#define TDAD_TYPE_GUARD_PAGE (tdad_guard_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadGuardPage, tdad_guard_page, TDAD, GUARD_PAGE, AdwPreferencesPage)

void tdad_guard_page_bind (TdadGuardPage *self, const char *root);
