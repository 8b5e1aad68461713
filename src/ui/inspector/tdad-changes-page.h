#pragma once
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* How a feature's files differ from their seal, or what its agents wrote, landed or not. */
#define TDAD_TYPE_CHANGES_PAGE (tdad_changes_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadChangesPage, tdad_changes_page, TDAD, CHANGES_PAGE, AdwBin)

GtkWidget *tdad_changes_page_new (TdadSubject *subject);
