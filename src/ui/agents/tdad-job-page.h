#pragma once
#include "status/tdad-status.h"
#include "ui/agents/tdad-job-item.h"
#include <adwaita.h>

/* A job that is not running: its feature's story, beside one of its logs. It activates
 * `agents.stop` and `agents.resume` with the job's key. */
#define TDAD_TYPE_JOB_PAGE (tdad_job_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadJobPage, tdad_job_page, TDAD, JOB_PAGE, AdwBin)

/* Call this after each change. */
void tdad_job_page_show (TdadJobPage *self, TdadStatus *status, TdadJobItem *job);
