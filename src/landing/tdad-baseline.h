#pragma once

#include "runner/tdad-check-command.h"

/* Compares the results of the project's checks after a change with their results before it, which
 * are the baseline. So an old failure neither blocks the change, nor hides a new failure. Nothing
 * here runs anything. */

typedef struct {
  GPtrArray *broken;  /* the TdadCheckResults with new failures; borrowed */
  GPtrArray *fresh;   /* for each of those, an array of its new failures; borrowed */
  GPtrArray *old;     /* the names of the checks that fail only as they did before */
  GPtrArray *not_run; /* the names of those that cannot run, as before */
  GPtrArray *on_ours; /* the names of those that newly object to TDAD's own files */
} TdadCheckComparison;

TdadCheckComparison *tdad_baseline_compare (GPtrArray *baseline, GPtrArray *results);
void tdad_check_comparison_free (TdadCheckComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadCheckComparison, tdad_check_comparison_free)

/* Whether a linter or formatter newly objects to one of @paths, a set. */
gboolean tdad_check_comparison_faults_style_of (const TdadCheckComparison *self, GHashTable *paths);

/* The error of each test that tdad_check_comparison_add_failures() adds contains these words. */
#define TDAD_NEW_FAILURES "has these failures with your change"

/* Adds each broken check to @result as a failed test, with its output. */
void tdad_check_comparison_add_failures (const TdadCheckComparison *self, TdadResult *result);

/* A reason about the checks that fail but block nothing, or NULL. */
char *tdad_check_comparison_dup_remarks (const TdadCheckComparison *self);

/* The names of the broken checks, as a list for people. */
char *tdad_check_comparison_list_broken (const TdadCheckComparison *self);
