#pragma once
#include <glib.h>

/* Decides when the next full run starts. With one full run for each feature, a plan of N features
 * would cost N²/2 runs of test files. */

typedef struct {
  guint n_staged;
  guint n_landed;   /* the other features that a full run has to run */
  gboolean is_idle; /* no job is working, so nothing more is about to be staged */
  gint64 duration;  /* of the last full run; 0 before the first */
  gint64 rest;      /* the time since it ended, in the same unit */
} TdadPace;

gboolean tdad_pace_is_due (const TdadPace *self);
