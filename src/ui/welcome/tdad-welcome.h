#pragma once
#include <adwaita.h>

/* What a window shows while it has no project. Signals:
 *
 *   chosen (const char *root, const char *action)    to activate once it is open; may be NULL
 */
#define TDAD_TYPE_WELCOME (tdad_welcome_get_type ())
G_DECLARE_FINAL_TYPE (TdadWelcome, tdad_welcome, TDAD, WELCOME, AdwBin)

/* For a @folder that is in no project: shows the first run, or says that the folder is missing. */
void tdad_welcome_show_no_project (TdadWelcome *self, GFile *folder);
