#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Switches between the pages `canvas` and `insights` of a stack, with the action `view.show`, which
 * takes the page's name. The Insights page is an AdwBin, filled when it is first shown. Going to a
 * node brings the canvas back. */
typedef struct {
  GtkStack *stack;
  GtkWidget *inspector;      /* which the user shows and hides */
  GtkWidget *inspector_pane; /* around it; also hidden beside Insights */
  GtkWidget *step_pane;
} TdadViewParts;

void tdad_view_choice_install (GtkWidget *workbench, const TdadViewParts *parts,
                               TdadNavigator *navigator);
