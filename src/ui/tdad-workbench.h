#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-documents.h"
#include <adwaita.h>

/* A window's content while a project is open: the header bar, the views, the inspector and the
 * panel. It connects the models to those widgets, and provides the `project.*` actions. */
#define TDAD_TYPE_WORKBENCH (tdad_workbench_get_type ())
G_DECLARE_FINAL_TYPE (TdadWorkbench, tdad_workbench, TDAD, WORKBENCH, AdwBin)

/* @status is the first that @live_status loaded. */
GtkWidget *tdad_workbench_new (TdadLiveStatus *live_status, TdadStatus *status,
                               TdadControl *control, TdadDocuments *documents);

/* Takes the panes' sizes from @state, and keeps them there. */
void tdad_workbench_remember (TdadWorkbench *self, GSettings *state);

TdadEditor *tdad_workbench_get_editor (TdadWorkbench *self);

/* Hands what was typed in the inspector's fields to the editor. */
void tdad_workbench_commit (TdadWorkbench *self);
