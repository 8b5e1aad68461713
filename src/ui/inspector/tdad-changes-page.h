#pragma once
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* Lists the files of the feature's diff (review/tdad-feature-diff.h). Each row opens that file in
 * Review. */
#define TDAD_TYPE_CHANGES_PAGE (tdad_changes_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadChangesPage, tdad_changes_page, TDAD, CHANGES_PAGE, AdwBin)

GtkWidget *tdad_changes_page_new (TdadSubject *subject);
