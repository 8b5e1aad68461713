#pragma once
#include "runner/evidence/tdad-capture.h"
#include <gtk/gtk.h>

/* Shows captured @text as it is. Each `file:line` in it whose file @capture knows is a link, which
 * activates `results.edit`. @capture may be NULL, and so may @tone: `fault` or `caution`. */
GtkWidget *tdad_output_label_new (const char *text, const TdadCapture *capture, const char *tone);
