#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* The findings of `tdad doctor`. */
#define TDAD_TYPE_DOCTOR_VIEW (tdad_doctor_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadDoctorView, tdad_doctor_view, TDAD, DOCTOR_VIEW, AdwBin)

void tdad_doctor_view_bind (TdadDoctorView *self, TdadNavigator *navigator);
