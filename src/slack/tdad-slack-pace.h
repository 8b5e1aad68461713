#pragma once
#include <glib.h>

/* How long to wait, to stay within Slack's rate limits and to back off. Times are milliseconds.
 * TDAD_SLACK_PACE scales the waits that we choose ourselves, for tests. */

/* A clock that keeps running while the computer sleeps, because Slack's timeouts do too. */
gint64 tdad_slack_now (void);

guint tdad_slack_scale_wait (guint wait);

/* The wait before a retry. It grows from one second after the first failure to a minute. */
guint tdad_slack_back_off (guint n_failures);

/* The calls of one method so far. Initialise it with zeros. */
typedef struct {
  gint64 paid_until; /* when they would have been made at a steady rate */
  gint64 held_until; /* by a 429 */
} TdadSlackRate;

/* Counts one more call of @method, and returns when it may be made. */
gint64 tdad_slack_rate_book (TdadSlackRate *self, const char *method);
