#pragma once
#include "store/tdad-store.h"

/* Auto-Pilot's part of the store: what each feature is doing, and what it waits for. */

gboolean tdad_store_write_activity (const char *root, const char *key, TdadActivity activity,
                                    const char *detail, GError **error);

/* Makes @keys the queued features, and ends all other activities but needs-you. */
gboolean tdad_store_write_queue (const char *root, GPtrArray *keys, GError **error);

typedef struct {
  JsonObject *job; /* NULL ends the job */
  TdadActivity activity;
  const char *activity_detail;
  TdadDecision decision;
  const char *draft_spec;
  gboolean has_draft_tests;
  guint n_fixes;
  const GPtrArray *notes; /* TdadNote; with none, or NULL, the feature keeps those that it has */
} TdadStoredJob;

/* Writes all of it at once, and drops the reply to the last decision. */
gboolean tdad_store_write_job (const char *root, const char *key, const TdadStoredJob *job,
                               GError **error);

/* The keys of the features that have one, sorted. */
GPtrArray *tdad_store_list_jobs (const char *root, GError **error);

/* NULL without an error if the feature has none. */
JsonObject *tdad_store_read_job (const char *root, const char *key, GError **error);

/* Fails unless @decision is still open, so that an old button answers nothing. */
gboolean tdad_store_write_reply (const char *root, const char *key, TdadDecision decision,
                                 TdadReply reply, const char *note, GError **error);

/* Call this when the user's checkout lacks a feature's spec or tests. If they are on its job's
 * branch, it fails with a message that says how to get them. */
gboolean tdad_store_check_not_drafted (const char *root, const char *key, GError **error);

/* Changes only the job itself, and leaves what it is doing and asking. */
gboolean tdad_store_update_job (const char *root, const char *key, JsonObject *job, GError **error);

/* For a spec that the user has edited while its job waits. */
gboolean tdad_store_write_draft_spec (const char *root, const char *key, const char *spec,
                                      GError **error);
