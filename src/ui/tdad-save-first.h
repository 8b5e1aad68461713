#pragma once
#include "ui/inspector/tdad-inspector.h"

/* Saves the user's unsaved typing before an action that reads the project's files, such as
 * making a prompt or starting a run.
 *
 * Begin such an action with `if (tdad_save_first (widget, name, parameter)) return;`. The action
 * is activated again when everything is saved. */

/* For the actions of @workbench and of the widgets in it. */
void tdad_save_first_install (GtkWidget *workbench, TdadInspector *inspector, TdadEditor *editor,
                              TdadDocuments *documents);

/* TRUE if the action has to wait. It is activated again once the typing is saved and the navigator
 * shows it, unless the selection has changed by then or the saving has failed. The user is asked
 * about typing in conflict with its file. @parameter may be NULL. */
gboolean tdad_save_first (GtkWidget *widget, const char *action, GVariant *parameter);

/* Drops the action that waits, if one does. */
void tdad_save_first_cancel (GtkWidget *widget);
