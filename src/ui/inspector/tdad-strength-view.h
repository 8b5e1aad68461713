#pragma once
#include "ui/model/tdad-navigator.h"
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* A feature's strength, with a button that tries its mutants. Hidden for a folder, and for a
 * feature that is not built yet. */
#define TDAD_TYPE_STRENGTH_VIEW (tdad_strength_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadStrengthView, tdad_strength_view, TDAD, STRENGTH_VIEW, AdwBin)

void tdad_strength_view_bind (TdadStrengthView *self, TdadSubject *subject,
                              TdadNavigator *navigator);
