#pragma once
#include "ui/editing/tdad-editor.h"
#include <adwaita.h>

/* The canvas with its zoom controls, and what shows in its place when a folder has no cards. */
#define TDAD_TYPE_CANVAS_PAGE (tdad_canvas_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadCanvasPage, tdad_canvas_page, TDAD, CANVAS_PAGE, AdwBin)

void tdad_canvas_page_bind (TdadCanvasPage *self, TdadEditor *editor);
