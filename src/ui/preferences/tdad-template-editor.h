#pragma once
#include "setup/tdad-templates.h"
#include "ui/model/tdad-documents.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* Edits one of the prompts' templates, beside the prompt that it gives. */
#define TDAD_TYPE_TEMPLATE_EDITOR (tdad_template_editor_get_type ())
G_DECLARE_FINAL_TYPE (TdadTemplateEditor, tdad_template_editor, TDAD, TEMPLATE_EDITOR, AdwWindow)

GtkWindow *tdad_template_editor_new (GtkWindow *parent, const TdadTemplate *template,
                                     TdadNavigator *navigator, TdadDocuments *documents);
