#pragma once
#include <glib.h>

/* What one agent printed during one step. */
typedef struct {
  char *path;
  char *feature_key;
  char *step; /* its id */
  guint attempt;
  gint64 changed_at; /* seconds since 1970 */
} TdadLog;

/* Blocks. The newest @most TdadLogs, newest first. */
GPtrArray *tdad_logs_list (const char *root, guint most);

/* Blocks. The last @most bytes of a log. */
GBytes *tdad_logs_read_tail (const char *root, const char *path, gsize most, GError **error);
