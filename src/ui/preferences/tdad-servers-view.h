#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* The project's servers, to add, change and remove. */
#define TDAD_TYPE_SERVERS_VIEW (tdad_servers_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadServersView, tdad_servers_view, TDAD, SERVERS_VIEW, AdwBin)

void tdad_servers_view_bind (TdadServersView *self, TdadNavigator *navigator);
