#pragma once
#include "store/history/tdad-history.h"
#include <json-glib/json-glib.h>

/* Blocks. Adds what the recorded events add up to, as docs/report.md lists it, to @report.
 * @features are the project's TdadNodes: tables leave out those that were removed, totals do not.
 */
gboolean tdad_history_add_figures (JsonObject *report, const char *home, GPtrArray *features,
                                   GError **error);
