#pragma once
#include "project/tdad-project.h"
#include "proof/tdad-verdict.h"

#define TDAD_STORE_FILE TDAD_STATE_FOLDER "/tdad.db"
#define TDAD_AUTOPILOT_LOCK TDAD_STATE_FOLDER "/autopilot.lock"

/* What TDAD itself has seen of a feature, on this machine. */
typedef struct {
  TdadState state; /* of its last run */
  char *reason;
  guint n_tests;
  guint n_passed;
  gboolean seen_red;
  TdadActivity activity;
  char *activity_detail;
} TdadRecord;

/* The project's SQLite database. Every call opens it anew and blocks, so any thread or process may
 * use it. Reading makes no file. */

/* Feature key → TdadRecord. */
GHashTable *tdad_store_read_records (const char *root, GError **error);

gboolean tdad_store_write_run (const char *root, const char *key, const TdadVerdict *verdict,
                               const TdadResult *result, GError **error);

/* NULL without an error if the feature has never run. */
TdadResult *tdad_store_read_result (const char *root, const char *key, GError **error);

gboolean tdad_store_write_activity (const char *root, const char *key, TdadActivity activity,
                                    const char *detail, GError **error);

/* Makes @keys the queued features, and ends all other activities but needs-you. */
gboolean tdad_store_write_queue (const char *root, GPtrArray *keys, GError **error);

/* What Auto-Pilot keeps about a feature between its runs. NULL is nothing, both ways. */
JsonObject *tdad_store_read_job (const char *root, const char *key, GError **error);
gboolean tdad_store_write_job (const char *root, const char *key, JsonObject *job, GError **error);

gboolean tdad_store_forget (const char *root, GPtrArray *keys, GError **error);
