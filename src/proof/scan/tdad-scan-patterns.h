#pragma once
#include <glib.h>

/* The patterns in resources/scan/patterns.ini, compiled at first use. They match bytes, and any
 * thread may use them. */

const GRegex *tdad_scan_patterns_get (const char *group, const char *name);

/* The GRegexes of a group. */
const GPtrArray *tdad_scan_patterns_list (const char *group);
