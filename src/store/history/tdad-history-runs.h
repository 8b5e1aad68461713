#pragma once
#include "runner/tdad-result.h"
#include "store/history/tdad-history.h"
#include "store/tdad-state.h"

/* The history of test runs. Every run is kept, but only those that count make regressions and
 * flaky marks: the ones in the user's checkout or on their branch, never an agent's draft. */

/* One start of the test runner. */
typedef struct {
  const char *commit; /* NULL without git */
  JsonObject *edits;  /* path → version, of the files that differed from it */
  const char *log_file;
} TdadHistoryCheck;

typedef struct {
  const char *key;
  const TdadResult *result;
  const TdadVerdict *verdict;
  const char *fingerprint; /* NULL if files changed while it ran */
  GPtrArray *missing;      /* the titles that should have run and did not; may be NULL */
  gint64 id;               /* is set */
} TdadHistoryRun;

void tdad_history_add_runs (const char *home, const TdadHistoryCheck *check, TdadHistoryRun *runs,
                            guint count);

typedef struct {
  gint64 id;
  gboolean breaks_seal; /* so a pass may be that of a weakened test, and is no last good */
} TdadCountedRun;

void tdad_history_count_runs (const char *home, const TdadCountedRun *runs, guint count);

/* The logs of the last run of each of these TdadNodes, and of its last run that counts. */
GPtrArray *tdad_history_list_last_logs (const char *home, GPtrArray *features);
