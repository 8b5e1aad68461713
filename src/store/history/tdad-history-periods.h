#pragma once
#include "store/tdad-database.h"

/* Private to history/. Adds `periodSeconds`, and the `periods` of that length in which anything
 * happened, with what ran in each and how things stood at its end. */
void tdad_history_add_periods (JsonObject *report, TdadDatabase *db, guint n_features);
