#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/model/tdad-control.h"
#include <gtk/gtk.h>

/* Gives @widget the actions for what follows a first green. `feature.change`, `feature.preview`,
 * `feature.commit` and `feature.revert` are for the selected feature; `feature.preview-app` and
 * `feature.replan` are for the project. It also offers to revert the code of features that @editor
 * deletes. */
void tdad_feature_actions_install (GtkWidget *widget, TdadEditor *editor, TdadControl *control);
