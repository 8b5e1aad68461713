#pragma once
#include "job/tdad-job-state.h"
#include "status/tdad-tone.h"

/* The summary of a run, and its wording. The engine builds it, and sends it to each client when the
 * run ends. */

typedef struct {
  char *key;
  TdadEnding ending;
  char *note;          /* one line; never NULL */
  gboolean is_flagged; /* it landed with flags for a reviewer, which the note contains */
  gboolean has_landed; /* in this run */
  GStrv agent_notes;   /* on that work, or on what is unfinished; one line each. Never NULL */
} TdadSummaryEntry;

/* How a run of Auto-Pilot ended for each of its features. */
typedef struct {
  GPtrArray *entries;   /* TdadSummaryEntry, in the order of the run */
  GPtrArray *refactors; /* the same, for those that it tried or landed */
  char *headline;       /* of a run that builds nothing, in place of the counts; else NULL */
  gboolean was_stopped;
  char *stop_reason;  /* if it stopped by itself, else NULL */
  gboolean has_fault; /* that reason is something to fix, such as a login */
  GPtrArray *notices; /* what was said of the run as a whole */

  /* As far as the agents report them */
  gint64 input_tokens;
  gint64 output_tokens;
  double cost_usd;
  GPtrArray *refused; /* commands that their permissions did not allow */
} TdadSummary;

TdadSummary *tdad_summary_new (void);
void tdad_summary_free (TdadSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSummary, tdad_summary_free)

GPtrArray *tdad_summary_new_entries (void);
TdadSummaryEntry *tdad_summary_add (GPtrArray *entries, const char *key, TdadEnding ending,
                                    const char *note, gboolean is_flagged);

/* Adds the landings since @began_at, in milliseconds, and the agents' notes. @records maps keys to
 * TdadRecords. */
void tdad_summary_take_records (TdadSummary *self, GHashTable *records, gint64 began_at);

/* Merges in the summary of @late, a later run that only landed refactors. Its entries replace those
 * in @self. */
void tdad_summary_take_late_landing (TdadSummary *self, const TdadSummary *late);

/* `7 of 8 features green, 1 needs you` */
char *tdad_summary_dup_headline (const TdadSummary *self);

/* Why it stopped, what it cost and what was refused, a line each; or NULL. */
char *tdad_summary_dup_footnotes (const TdadSummary *self);

const char *tdad_ending_get_label (TdadEnding ending);

/* The condition in which it leaves a feature, for its colour and icon. */
TdadCondition tdad_ending_get_condition (TdadEnding ending);
