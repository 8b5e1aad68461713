#pragma once
#include "service/tdad-job-progress.h"
#include "status/tdad-tone.h"
#include "ui/model/tdad-feed.h"

typedef enum {
  TDAD_ROW_OF_JOB,
  TDAD_ROW_OF_RUN,
  TDAD_ROW_OF_HEADING, /* has only a title */
} TdadJobItemKind;

/* A row of the Agents view, in words. Its list fills it in, and others only read it. A text that
 * does not apply is NULL. Signals:
 *
 *   changed ()
 */
#define TDAD_TYPE_JOB_ITEM (tdad_job_item_get_type ())
G_DECLARE_FINAL_TYPE (TdadJobItem, tdad_job_item, TDAD, JOB_ITEM, GObject)

struct _TdadJobItem {
  GObject parent_instance;
  TdadJobItemKind kind;
  char *key; /* of a job's feature; "" for the whole project */
  TdadJobStage stage;
  TdadCondition condition;
  gboolean is_skipped; /* by the user, in the run that is going on */
  TdadFeed *feed;      /* may be NULL */

  char *title;
  char *standing; /* `Fix 2 of 3`, `Needs you` */
  char *effort;   /* `1:05 · $0.42` */
  char *action;   /* its agent's last */
  char *log_file; /* its last agent's */

  gint64 ended_at; /* its last step, in milliseconds since 1970 */
  double seconds;  /* these two of the steps that have ended */
  double cost_usd;
  GHashTable *files; /* a set: what its agents have changed */
};

/* @key may be NULL. */
TdadJobItem *tdad_job_item_new (TdadJobItemKind kind, const char *key);

/* Works out the effort and the action as they are now, and says that it has changed. */
void tdad_job_item_refresh (TdadJobItem *self);

/* NULL unless an agent is working on the job. */
TdadAgentTerminal *tdad_job_item_get_agent (TdadJobItem *self);

/* `2 files: cart.js, total.js`, or NULL. */
char *tdad_job_item_dup_files (TdadJobItem *self);
