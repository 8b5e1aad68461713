#pragma once
#include "ui/agents/tdad-job-item.h"
#include "ui/agents/tdad-run-record.h"
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"

/* The rows of the Agents view: the run, then under a heading each the jobs that are running,
 * staged, queued and ended. It joins the status, the run's queue, the agents and the history.
 * Signals:
 *
 *   updating ()   the model is about to change
 *   updated ()
 */
#define TDAD_TYPE_JOB_LIST (tdad_job_list_get_type ())
G_DECLARE_FINAL_TYPE (TdadJobList, tdad_job_list, TDAD, JOB_LIST, GObject)

TdadJobList *tdad_job_list_new (TdadNavigator *navigator, TdadControl *control);

/* Only a list that is shown reads the history, keeps time and looks for changed files. */
void tdad_job_list_set_shown (TdadJobList *self, gboolean is_shown);

/* Of TdadJobItems. A job keeps its item for as long as it is listed. */
GListModel *tdad_job_list_get_model (TdadJobList *self);

/* TdadJobItems, in the order in which they began. */
GPtrArray *tdad_job_list_get_running (TdadJobList *self);

/* Each is NULL if it is not listed. */
TdadJobItem *tdad_job_list_find (TdadJobList *self, const char *key);
TdadJobItem *tdad_job_list_get_run (TdadJobList *self);

/* NULL until it has been read. It lasts until the next update. */
const TdadRunRecord *tdad_job_list_get_record (TdadJobList *self);

/* How many jobs are running. */
guint tdad_job_list_count_running (const TdadStatus *status, TdadControl *control);
