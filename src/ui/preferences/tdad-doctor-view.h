#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Runs the same examination as `tdad doctor` in a thread, and lists the findings. That runs the
 * project's test runner, so the user must have trusted the project first. */
#define TDAD_TYPE_DOCTOR_VIEW (tdad_doctor_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadDoctorView, tdad_doctor_view, TDAD, DOCTOR_VIEW, AdwBin)

void tdad_doctor_view_bind (TdadDoctorView *self, TdadNavigator *navigator);
