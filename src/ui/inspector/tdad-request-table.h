#pragma once
#include "runner/evidence/tdad-capture.h"
#include <gtk/gtk.h>

/* A row for each TdadApiCall, which opens to show its bodies. */
GtkWidget *tdad_request_table_new (GPtrArray *calls);
