#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* The inspector's first page: the state of a feature or folder, and the fields of its workflow
 * file. */
#define TDAD_TYPE_OVERVIEW_PAGE (tdad_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadOverviewPage, tdad_overview_page, TDAD, OVERVIEW_PAGE, AdwBin)

GtkWidget *tdad_overview_page_new (TdadSubject *subject, TdadEditor *editor);
