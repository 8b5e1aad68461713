#pragma once
#include <gtksourceview/gtksource.h>

/* A source view in the window's colours, light or dark. */
#define TDAD_TYPE_SOURCE_VIEW (tdad_source_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadSourceView, tdad_source_view, TDAD, SOURCE_VIEW, GtkSourceView)

/* For a view that only shows. Leaves it alone if it has this text. */
void tdad_source_view_show (TdadSourceView *self, const char *language, const char *text);
