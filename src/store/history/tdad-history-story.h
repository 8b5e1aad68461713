#pragma once
#include <glib.h>

/* A step or an event of one feature, as it is stored. Texts that do not apply are NULL. */
typedef struct {
  const char *kind;    /* `step`, or as tdad_history_kind_get_id() */
  gint64 at;           /* when it began, in milliseconds since 1970 */
  const char *subject; /* a step's id, or that of a decision */
  const char *text;    /* a step's result, or an event's text; a reason */
  const char *log_file;
  const char *commit;

  /* Steps only; see TdadHistoryStep */
  const char *outcome;
  const char *agent;
  const char *phase;
  const char *notes;
  const char *files; /* one on each line */
  guint attempt;
  double seconds;
  double cost_usd;
} TdadHistoryRow;

typedef void (*TdadHistoryRowFunc) (gpointer data, const TdadHistoryRow *row);

/* Blocks. Calls @func for each, oldest first. */
gboolean tdad_history_read_story (const char *home, const char *key, TdadHistoryRowFunc func,
                                  gpointer data, GError **error);
