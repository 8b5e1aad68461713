#pragma once
#include <adwaita.h>

/* The first run in the window; setup/tdad-first-run.h has its rules. Cancel activates the action
 * `welcome.cancel`. Signals:
 *
 *   saved (const char *root, const char *action)    to activate once it is open; may be NULL
 */
#define TDAD_TYPE_FIRST_RUN_PAGE (tdad_first_run_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadFirstRunPage, tdad_first_run_page, TDAD, FIRST_RUN_PAGE, AdwBin)

GtkWidget *tdad_first_run_page_new (const char *folder);
