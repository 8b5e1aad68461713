#pragma once
#include "review/tdad-review.h"
#include <gtk/gtk.h>

/* These open the files of what @review shows in the user's own programs, and tell the user
 * themselves what goes wrong. A change that waits on a branch opens as a copy. */

/* With a NULL @path, the file of the change that is most worth reading. */
void tdad_review_open_editor (GtkWidget *widget, TdadReview *review, const char *path, guint line);
void tdad_review_open_terminal (GtkWidget *widget, TdadReview *review);
