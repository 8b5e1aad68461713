#pragma once
#include "project/tdad-project.h"
#include "store/tdad-state.h"
#include "store/tdad-store-files.h"

/* The history: what has happened in a project. It is a database of its own in @home, the user's
 * checkout.
 *
 * No feature's state depends on it, so losing it or copying it to another clone makes nothing
 * green. For the same reason, work continues when the history cannot be written, and the functions
 * that add to it report no error. All calls block. Times are milliseconds since 1970. */

gint64 tdad_history_now (void);

typedef enum {
  TDAD_HISTORY_AUTOPILOT_STARTED,
  TDAD_HISTORY_AUTOPILOT_ENDED,
  TDAD_HISTORY_TAMPERING, /* an agent changed what it may not; the text lists the files */
  TDAD_HISTORY_APPROVED,
  TDAD_HISTORY_REJECTED,
  TDAD_HISTORY_LANDED,
  TDAD_HISTORY_REFACTOR_PROPOSED,
  TDAD_HISTORY_REFACTOR_REFUSED, /* by us: it did not keep everything green */
  TDAD_HISTORY_REFACTOR_ACCEPTED,
  TDAD_HISTORY_REFACTOR_REJECTED, /* by the user */
  TDAD_HISTORY_CHALLENGE_PASSED,  /* the text of these two lists the tests */
  TDAD_HISTORY_CHALLENGE_CAUGHT,  /* found a bug, which was fixed */
  TDAD_HISTORY_CHALLENGE_VOID,    /* the text says why no test was kept */

  /* Only a feature's story tells of these. */
  TDAD_HISTORY_ASKED,     /* the subject is the decision's id, or NULL */
  TDAD_HISTORY_SENT_BACK, /* by the gate, or by feedback on its pull request */
  TDAD_HISTORY_MESSAGE,   /* from the user to its agents */
  TDAD_HISTORY_CHANGE_REQUESTED,
  TDAD_HISTORY_RESET,
  TDAD_HISTORY_REVERTED,
} TdadHistoryKind;

/* As it is stored: `refactor-proposed`. */
const char *tdad_history_kind_get_id (TdadHistoryKind kind);

/* All but the kind may be NULL. */
typedef struct {
  TdadHistoryKind kind;
  const char *key;
  const char *text; /* a reason, see base/tdad-reason.h; or a note */
  const char *commit;
  const char *log_file;
  const char *subject; /* what a decision was about */
} TdadHistoryEvent;

void tdad_history_add_event (const char *home, const TdadHistoryEvent *event);
void tdad_history_add_decision (const char *home, const char *key, const char *subject,
                                TdadReply reply, const char *note);

/* One part of a job, once it has ended: an agent's step, or with no agent `run` or `land`. */
typedef struct {
  const char *key;
  const char *step;
  gint64 began_at;
  gint64 ended_at;
  const char *outcome;
  const char *log_file; /* NULL for that of the feature's last run meanwhile */
  const char *agent;
  guint attempt;
  gint64 input_tokens;
  gint64 output_tokens;
  double cost_usd;
  const char *notes;  /* the agent's answer, in its own words; or NULL */
  const char *phase;  /* without an agent: what was run, such as `mutate` */
  const char *result; /* what came of it, as a reason; or NULL */
} TdadHistoryStep;

void tdad_history_add_step (const char *home, const TdadHistoryStep *step);

/* Adds to the agent's step that wrote @log_file the files that it changed, and why it did not
 * count. @result is a reason. It and @files may be NULL. */
void tdad_history_describe_step (const char *home, const char *key, const char *log_file,
                                 const char *const *files, const char *result);

typedef struct {
  const char *key;
  TdadState state;
} TdadHistoryState;

/* Records each state that differs from its feature's last recorded state. */
void tdad_history_add_states (const char *home, const TdadHistoryState *states, guint count);

/* Notes that an agent wrote these tests, and that they were sealed. @titles may be NULL. */
void tdad_history_add_generated (const char *home, const char *key, const char *const *titles);

/* Makes the history of @from that of @to as well. */
gboolean tdad_history_share (const char *home, const char *from, const char *to, GError **error);

/* New features with these keys start with no history. */
gboolean tdad_history_forget (const char *home, GPtrArray *keys, GError **error);

/* Fails if it cannot be used, as when a newer release wrote it. */
gboolean tdad_history_check (const char *home, GError **error);
