#pragma once
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* What to turn to next in a folder: the features that need the user, that fail, and that are ready
 * to build. Hidden for a feature. */
#define TDAD_TYPE_AGENDA (tdad_agenda_get_type ())
G_DECLARE_FINAL_TYPE (TdadAgenda, tdad_agenda, TDAD, AGENDA, GtkBox)

void tdad_agenda_bind (TdadAgenda *self, TdadSubject *subject);
