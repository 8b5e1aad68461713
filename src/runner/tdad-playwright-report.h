#pragma once
#include "runner/tdad-result.h"

/* What resources/playwright/reporter.cjs wrote. */
typedef struct {
  GHashTable *results; /* absolute path of a test file → TdadResult with its tests */
  GPtrArray *errors;   /* JsonObject: outside any test */
  gboolean is_whole;   /* the reporter reached its end */
} TdadPlaywrightReport;

/* @text may be NULL or cut off. */
TdadPlaywrightReport *tdad_playwright_report_parse (const char *text);
void tdad_playwright_report_free (TdadPlaywrightReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPlaywrightReport, tdad_playwright_report_free)

/* The tests of one file, of which there may be none. */
TdadResult *tdad_playwright_report_dup_result (const TdadPlaywrightReport *self, const char *file);

/* In all files. */
guint tdad_playwright_report_count (const TdadPlaywrightReport *self, TdadTestOutcome outcome);
guint tdad_playwright_report_count_all (const TdadPlaywrightReport *self);

/* Whether an error names something in @folder, which is relative to the root. */
gboolean tdad_playwright_report_mentions (const TdadPlaywrightReport *self, const char *folder);

/* These two need a report that has errors. */

/* Whether an error is one of the whole run, which no choice of files would avoid. */
gboolean tdad_playwright_report_blames_setup (const TdadPlaywrightReport *self);

/* Ends @result with the first error. */
void tdad_playwright_report_explain (const TdadPlaywrightReport *self, TdadResult *result);
