#pragma once
#include <gtk/gtk.h>

/* Makes the rows of a list view of TdadJobItems. */
GtkListItemFactory *tdad_job_row_factory_new (void);
