#pragma once
#include "status/tdad-status.h"
#include <json-glib/json-glib.h>

/* Blocks, and writes nothing. The project's regressions and what its history adds up to, as
 * `tdad report --json` prints it. The other forms and the Insights view are made from this, so that
 * all agree. */
JsonObject *tdad_report_load (const TdadStatus *status, GError **error);

/* Whether nothing has been recorded yet. */
gboolean tdad_report_is_empty (JsonObject *report);

typedef enum {
  TDAD_REPORT_TEXT,
  TDAD_REPORT_MARKDOWN, /* for a pull request or a job summary; the project's own text is in code
                           spans */
} TdadReportStyle;

char *tdad_report_format (JsonObject *report, TdadReportStyle style);
