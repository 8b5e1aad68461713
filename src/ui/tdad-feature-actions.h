#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/model/tdad-control.h"
#include <gtk/gtk.h>

/* Gives @widget the actions for features that have been built. `feature.change`,
 * `feature.preview`, `feature.commit` and `feature.revert` apply to the selected feature.
 * `feature.take-over` takes a feature's key. `feature.preview-app` and `feature.replan` apply to
 * the project.
 *
 * When @editor deletes a feature whose code has landed, this also offers to revert that code. */
void tdad_feature_actions_install (GtkWidget *widget, TdadEditor *editor, TdadControl *control);
