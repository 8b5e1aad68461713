#pragma once
#include <adwaita.h>

/* The desktop program. It opens a window for each folder on its command line, and closes the
 * windows in good order on SIGINT, SIGTERM and SIGHUP. */

#define TDAD_TYPE_APPLICATION (tdad_application_get_type ())
G_DECLARE_FINAL_TYPE (TdadApplication, tdad_application, TDAD, APPLICATION, AdwApplication)

GApplication *tdad_application_new (void);
