#pragma once
#include "ui/agents/tdad-job-list.h"
#include <adwaita.h>

/* The run as a whole: how it stands or has ended, and its progress line by line. */
#define TDAD_TYPE_RUN_PAGE (tdad_run_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadRunPage, tdad_run_page, TDAD, RUN_PAGE, AdwBin)

/* Call this after each change. @record and @queue may be NULL. */
void tdad_run_page_show (TdadRunPage *self, TdadJobItem *run, const TdadRunRecord *record,
                         const TdadQueue *queue, const TdadStatus *status);
