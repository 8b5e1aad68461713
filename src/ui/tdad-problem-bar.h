#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* A bar above the views that names the project's worst problem, with a button that lists them
 * all. It also says when app_spec.md has changed. It is hidden when it has nothing to say. */
#define TDAD_TYPE_PROBLEM_BAR (tdad_problem_bar_get_type ())
G_DECLARE_FINAL_TYPE (TdadProblemBar, tdad_problem_bar, TDAD, PROBLEM_BAR, AdwBin)

void tdad_problem_bar_bind (TdadProblemBar *self, TdadNavigator *navigator);
