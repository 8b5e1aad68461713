#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/model/tdad-documents.h"
#include <adwaita.h>

/* The pane beside the canvas. It shows the selected node, or else the open folder. */
#define TDAD_TYPE_INSPECTOR (tdad_inspector_get_type ())
G_DECLARE_FINAL_TYPE (TdadInspector, tdad_inspector, TDAD, INSPECTOR, AdwBin)

void tdad_inspector_bind (TdadInspector *self, TdadEditor *editor, TdadDocuments *documents);

/* Hands what was typed in its fields to the editor. */
void tdad_inspector_commit (TdadInspector *self);
