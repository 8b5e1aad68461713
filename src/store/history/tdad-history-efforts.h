#pragma once
#include <glib.h>

/* What the history adds up to for one feature. */
typedef struct {
  gint64 changed_at; /* its last new state or step, in seconds since 1970 */
  double cost_usd;   /* of all its agents' steps */
} TdadEffort;

/* Blocks. Feature key → TdadEffort, for those that have a history. */
GHashTable *tdad_history_read_efforts (const char *home, GError **error);
