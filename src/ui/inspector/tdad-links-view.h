#pragma once
#include "ui/editing/tdad-editor.h"
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* A node's prerequisites and linked documents. */
#define TDAD_TYPE_LINKS_VIEW (tdad_links_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadLinksView, tdad_links_view, TDAD, LINKS_VIEW, AdwBin)

void tdad_links_view_bind (TdadLinksView *self, TdadSubject *subject, TdadEditor *editor);
