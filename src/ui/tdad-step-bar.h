#pragma once
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* The bar below the canvas. It names the selected card, and has a button for each of the four
 * steps. ui/model/tdad-step-offer.h decides which buttons are enabled. */
#define TDAD_TYPE_STEP_BAR (tdad_step_bar_get_type ())
G_DECLARE_FINAL_TYPE (TdadStepBar, tdad_step_bar, TDAD, STEP_BAR, AdwBin)

void tdad_step_bar_bind (TdadStepBar *self, TdadNavigator *navigator, TdadControl *control);
