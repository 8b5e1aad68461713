#pragma once
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* Why a feature has its colour, or how many of a folder's features are in each condition. */
#define TDAD_TYPE_STANDING (tdad_standing_get_type ())
G_DECLARE_FINAL_TYPE (TdadStanding, tdad_standing, TDAD, STANDING, AdwBin)

void tdad_standing_bind (TdadStanding *self, TdadSubject *subject);
