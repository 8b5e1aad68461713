#pragma once
#include "runner/tdad-result.h"

/* What a runner reported of one test file. */
typedef struct {
  TdadResult *result; /* its tests, not yet judged */
  gboolean is_whole;
  char *error;        /* the first outside any test; empty if only the console has its text */
  char *stray_module; /* one that Python imported from another checkout */
} TdadFileReport;

/* From resources/runners. @text may be NULL or cut off. */
TdadFileReport *tdad_file_report_parse_events (const char *text);

/* JUnit XML, from a run of @test_file. @xml may be NULL or cut off. */
TdadFileReport *tdad_file_report_parse_junit (GBytes *xml, const char *test_file);

TdadFileReport *tdad_file_report_new (void);
void tdad_file_report_free (TdadFileReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFileReport, tdad_file_report_free)

/* Adds the statements that ran, from Istanbul's coverage-final.json. */
void tdad_file_report_add_coverage (TdadCapture *capture, JsonObject *coverage);
