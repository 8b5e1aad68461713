#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/welcome/tdad-guide.h"

/* Gives @widget the actions of the group `ways`: from-idea, map and mend, which open @guide; and
 * import, import-found, import-issues, paste, adopt, detect, add-tests, attach-test and
 * detach-test. Files that are dropped on
 * @drop_area are imported. */
void tdad_ways_in_install (GtkWidget *widget, TdadEditor *editor, TdadGuide *guide,
                           GtkWidget *drop_area);
