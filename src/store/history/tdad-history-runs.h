#pragma once
#include "runner/tdad-result.h"
#include "store/history/tdad-history.h"
#include "store/tdad-state.h"

/* The history of test runs. tdad_history_add_runs() records every run. Once a run is known to be of
 * the user's own code, in their checkout or on their branch, pass its id to
 * tdad_history_count_runs(). Only counted runs make regressions and flaky marks. */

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
  gint64 id;               /* set by tdad_history_add_runs() */
} TdadHistoryRun;

void tdad_history_add_runs (const char *home, const TdadHistoryCheck *check, TdadHistoryRun *runs,
                            guint count);

typedef struct {
  gint64 id;
  gboolean breaks_seal; /* the test may be weakened, so a pass does not move its last good commit */
} TdadCountedRun;

void tdad_history_count_runs (const char *home, const TdadCountedRun *runs, guint count);

/* The logs of the last run of each of these TdadNodes, and of its last run that counts. */
GPtrArray *tdad_history_list_last_logs (const char *home, GPtrArray *features);
