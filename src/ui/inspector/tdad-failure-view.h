#pragma once
#include "runner/tdad-result.h"
#include <adwaita.h>

/* All that is known of one test that failed. It activates `results.edit` and `results.view`. */
#define TDAD_TYPE_FAILURE_VIEW (tdad_failure_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadFailureView, tdad_failure_view, TDAD, FAILURE_VIEW, AdwBin)

/* @test must have an error. It is not kept. */
GtkWidget *tdad_failure_view_new (const char *root, const TdadTestResult *test);
