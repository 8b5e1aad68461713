#pragma once
#include "ui/tdad-view-context.h"
#include "ui/tdad-view-switcher.h"

/* Switches between the window's views. The canvas is in the stack already; each other view is made
 * when it is first shown. It gives the workbench these actions:
 *
 *   view.show (s)   the view with that name
 *   view.go (ss)    a view, and in it a target
 *   view.find       the search of the view that is shown
 *   view.recount    the numbers on the views' buttons, which also follow the status and the control
 */
typedef struct {
  GtkStack *stack;
  TdadViewSwitcher *switcher;
  GtkWidget *inspector;        /* which the user shows and hides */
  GtkWidget *inspector_toggle; /* with this */
  GtkWidget *inspector_pane;   /* around it; also hidden beside most views */
  GtkWidget *step_pane;
} TdadViewParts;

void tdad_view_choice_install (GtkWidget *workbench, const TdadViewParts *parts,
                               const TdadViewContext *context);

/* Gives the focus to the view that @stack shows. */
gboolean tdad_view_choice_grab_focus (GtkStack *stack);
