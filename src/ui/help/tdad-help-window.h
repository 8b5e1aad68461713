#pragma once
#include <adwaita.h>

/* The manual, with its contents and a search. It needs no network and no other program. */
#define TDAD_TYPE_HELP_WINDOW (tdad_help_window_get_type ())
G_DECLARE_FINAL_TYPE (TdadHelpWindow, tdad_help_window, TDAD, HELP_WINDOW, AdwWindow)

/* @address is `page.md` or `page.md#anchor`. Each @parent has one such window. */
void tdad_help_window_present (GtkWindow *parent, const char *address);
