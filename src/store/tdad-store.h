#pragma once
#include "project/tdad-project.h"
#include "runner/tdad-result.h"
#include "store/tdad-notes.h"
#include "store/tdad-state.h"
#include "store/tdad-store-files.h"

/* The store: the SQLite database in the user's checkout that has the features' states, seals and
 * jobs.
 *
 * Every call opens the database anew and blocks, so any thread or process may use it. Reading makes
 * no file. A call fails with a GError if the database cannot be read or written; see
 * tdad-database.h. */

/* What TDAD itself has seen of a feature, on this machine. Times are seconds since 1970, or 0. */
typedef struct {
  TdadState state; /* of its last run */
  char *reason;
  char *fingerprint; /* of the files that ran */
  guint n_tests;
  guint n_passed;
  gint64 ran_at;
  gboolean seen_red;
  gint64 seen_red_at; /* 0 if only its proof file says so */
  gboolean is_proven; /* it has been green under its present seal */
  char *commit;       /* in which Auto-Pilot landed it */
  GStrv flags; /* what a reviewer should know of that commit, or of a change that waits to land */

  GPtrArray *notes; /* TdadNote, from its last job that left any */
  gint64 landed_at; /* in milliseconds, to tell the order */

  char *change;     /* that the user has asked for, until a job takes it up; else NULL */
  char *built_from; /* its description when it was built, or NULL */

  guint n_fixes;
  TdadActivity activity;
  char *activity_detail;
  TdadDecision decision;
  TdadReply reply;
  char *reply_note;
  gboolean has_job;
  char *job_id; /* NULL without one */
  char
      *draft_spec; /* what its job has written so far, where the user's checkout does not show it */
  gboolean has_draft_tests;
} TdadRecord;

/* Feature key → TdadRecord. */
GHashTable *tdad_store_read_records (const char *root, GError **error);

/* Never NULL without an error: a feature that nothing is known of is pending. */
TdadRecord *tdad_store_read_record (const char *root, const char *key, GError **error);
void tdad_record_free (TdadRecord *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRecord, tdad_record_free)

typedef struct {
  const char *key;
  const TdadVerdict *verdict;
  const TdadResult *result;
  const char *fingerprint;
  gboolean seen_red; /* by this run, or as the seal says */
} TdadStoredRun;

gboolean tdad_store_write_runs (const char *root, const TdadStoredRun *runs, guint count,
                                GError **error);

/* NULL without an error if the feature has never run. */
TdadResult *tdad_store_read_result (const char *root, const char *key, GError **error);

/* For a state that changes without a run. A feature that is not green is no longer proven. */
gboolean tdad_store_write_state (const char *root, const char *key, TdadState state,
                                 const char *reason, GError **error);

gboolean tdad_store_write_landing (const char *root, const char *key, const char *commit,
                                   const char *remarks, GError **error);

/* The paths that test runs have been seen to write, as a set. */
GHashTable *tdad_store_read_byproducts (const char *root, GError **error);
gboolean tdad_store_add_byproducts (const char *root, GPtrArray *paths, GError **error);
gboolean tdad_store_remove_byproducts (const char *root, GPtrArray *paths, GError **error);

/* For a moved feature. Replaces what is stored under the key @to with a copy of what is stored
 * under @from. */
gboolean tdad_store_copy (const char *root, const char *from, const char *to, GError **error);

gboolean tdad_store_forget (const char *root, GPtrArray *keys, GError **error);
