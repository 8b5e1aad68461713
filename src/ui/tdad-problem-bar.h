#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Names the project's worst problem, with all of them behind a button. Hidden if it has none. */
#define TDAD_TYPE_PROBLEM_BAR (tdad_problem_bar_get_type ())
G_DECLARE_FINAL_TYPE (TdadProblemBar, tdad_problem_bar, TDAD, PROBLEM_BAR, AdwBin)

void tdad_problem_bar_bind (TdadProblemBar *self, TdadNavigator *navigator);
