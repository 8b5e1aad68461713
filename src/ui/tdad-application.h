#pragma once
#include <adwaita.h>

#define TDAD_TYPE_APPLICATION (tdad_application_get_type ())
G_DECLARE_FINAL_TYPE (TdadApplication, tdad_application, TDAD, APPLICATION, AdwApplication)

GApplication *tdad_application_new (void);
