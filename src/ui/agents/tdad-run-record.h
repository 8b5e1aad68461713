#pragma once
#include "autopilot/tdad-summary.h"
#include "project/tdad-project.h"
#include "store/history/tdad-history-work.h"

/* What the history has of the last run, or of the one that is going on. */
typedef struct {
  GHashTable *work;     /* key → TdadWork; NULL if the history cannot be read */
  TdadLastRun totals;   /* all 0 if Auto-Pilot has done no step */
  TdadSummary *summary; /* NULL unless the run has ended normally */
  gint64 summary_at;
} TdadRunRecord;

/* Blocks. */
TdadRunRecord *tdad_run_record_read (const TdadProject *project);
void tdad_run_record_free (TdadRunRecord *self);
