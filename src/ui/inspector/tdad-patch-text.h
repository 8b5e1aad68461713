#pragma once
#include <gtk/gtk.h>

/* Fills @buffer with these TdadPatches, under a heading each, in colours for light and dark. */
void tdad_patch_text_write (GtkTextBuffer *buffer, GPtrArray *patches);
